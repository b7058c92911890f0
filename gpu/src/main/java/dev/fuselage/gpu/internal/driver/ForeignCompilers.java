package dev.fuselage.gpu.internal.driver;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs calls that may start a compiler inside this process.
 *
 * <p>Such a compiler recurses deeper than a Java thread's stack allows. LLVM and PoCL also install
 * signal handlers over those with which the JVM implements null checks and division by zero, so the
 * JVM's are put back after each call.
 */
public final class ForeignCompilers {
  private static final long STACK_BYTES = 64 << 20;
  private static final int SIGNAL_COUNT = 32;

  /** More than a {@code struct sigaction} takes on any system. */
  private static final int ACTION_BYTES = 256;

  private static final @Nullable MethodHandle SIGACTION = linkSigaction();

  private ForeignCompilers() {}

  public static <T> T run(Supplier<T> call) {
    Executor roomyThread =
        task ->
            Thread.ofPlatform()
                .name("fuselage-compiler")
                .daemon()
                .stackSize(STACK_BYTES)
                .start(task);
    return Handover.to(roomyThread, () -> keepingSignalHandlers(call));
  }

  /**
   * One at a time, or a second call would take the first one's intruders for the JVM's handlers.
   */
  private static synchronized <T> T keepingSignalHandlers(Supplier<T> call) {
    try (Arena arena = Arena.ofConfined()) {
      Map<Integer, MemorySegment> saved = new HashMap<>();
      for (int signal = 1; signal < SIGNAL_COUNT; signal++) {
        MemorySegment action = arena.allocate(ACTION_BYTES, Long.BYTES);
        if (sigaction(signal, MemorySegment.NULL, action)) {
          saved.put(signal, action);
        }
      }
      try {
        return call.get();
      } finally {
        saved.forEach((signal, action) -> sigaction(signal, action, MemorySegment.NULL));
      }
    }
  }

  private static boolean sigaction(int signal, MemorySegment wanted, MemorySegment old) {
    try {
      return SIGACTION != null && (int) SIGACTION.invokeExact(signal, wanted, old) == 0;
    } catch (Throwable impossible) {
      throw new LinkageError("sigaction threw", impossible);
    }
  }

  /** Null on Windows, which has no signals. */
  @SuppressWarnings("restricted")
  private static @Nullable MethodHandle linkSigaction() {
    Linker linker = Linker.nativeLinker();
    FunctionDescriptor descriptor =
        FunctionDescriptor.of(
            ValueLayout.JAVA_INT, ValueLayout.JAVA_INT, ValueLayout.ADDRESS, ValueLayout.ADDRESS);
    return linker
        .defaultLookup()
        .find("sigaction")
        .map(address -> linker.downcallHandle(address, descriptor))
        .orElse(null);
  }
}
