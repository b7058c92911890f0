package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a running script may reach outside itself. Each thread of execution has its own. */
public final class Host {
  private final Map<Class<?>, Object> moduleStates = new HashMap<>();
  private final Appendable output;
  private final @Nullable Path baseDirectory;
  private int callDepth;
  private @Nullable PythonError handled;

  /** A host that prints to {@code output}, and refuses files if there is no base directory. */
  public Host(Appendable output, @Nullable Path baseDirectory) {
    this.output = output;
    this.baseDirectory = baseDirectory;
  }

  /** What a module keeps between calls, which no other run shares. */
  public <T> T moduleState(Class<T> type, Supplier<T> initial) {
    return type.cast(moduleStates.computeIfAbsent(type, _ -> initial.get()));
  }

  public void print(String text) {
    try {
      output.append(text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public boolean hasFileAccess() {
    return baseDirectory != null;
  }

  /** The file that a script calls {@code name}. Every path that a script opens comes from here. */
  public Path file(String name) {
    if (baseDirectory == null) {
      throw ErrorClass.PERMISSION.error(
          "cannot open '" + name + "': the script was run without Environment.withFileAccess");
    }
    return baseDirectory.resolve(name);
  }

  /** The exception that a bare {@code raise} raises again, or null. */
  public @Nullable PythonError handled() {
    return handled;
  }

  /** Runs the steps that an exception has led to, and gives the number of the next. */
  public int whileHandling(PythonError error, IntSupplier steps) {
    PythonError outer = handled;
    handled = error;
    try {
      return steps.getAsInt();
    } finally {
      handled = outer;
    }
  }

  /** Counts a call of a script function. Pair it with {@link #leaveCall}. */
  public void enterCall() {
    Limits.checkInterrupt();
    if (callDepth == Limits.CALL_DEPTH) {
      throw ErrorClass.RECURSION.error("maximum recursion depth exceeded");
    }
    callDepth++;
  }

  /** Whether so many more calls may be in progress at once. */
  public boolean hasRoomFor(int calls) {
    return callDepth + calls <= Limits.CALL_DEPTH;
  }

  public void leaveCall() {
    callDepth--;
  }
}
