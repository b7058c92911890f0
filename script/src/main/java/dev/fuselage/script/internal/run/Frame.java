package dev.fuselage.script.internal.run;

import static java.util.Objects.requireNonNull;

import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** The state of a script's top level, of one call of a function, or of a comprehension. */
public final class Frame {
  final @Nullable Object[] slots;
  final Globals globals;
  final Host host;

  /** The innermost loop in progress. */
  @Nullable Cursor cursor;

  /** The passes that all its loops have made. */
  long passes;

  Object returned = Singleton.NONE;

  private final @Nullable Frame outer;

  /** The frame of a script's top level, whose variables are all global. */
  Frame(Globals globals, Host host) {
    this.slots = globals.values;
    this.globals = globals;
    this.host = host;
    this.outer = null;
  }

  Frame(Frame outer, @Nullable Object[] slots, Host host) {
    this.slots = slots;
    this.globals = outer.globals;
    this.host = host;
    this.outer = outer;
  }

  public Host host() {
    return host;
  }

  /** The innermost loop in progress. */
  public Cursor cursor() {
    return requireNonNull(cursor);
  }

  /** Counts passes that compiled code has made. */
  public void addPasses(long more) {
    passes += more;
  }

  /** Takes up a loop that compiled code began, and left after so many passes. */
  public void resumeLoop(@Nullable Columns columns, long position) {
    cursor = new Cursor(this, null, columns, null);
    cursor.moveTo(position);
  }

  public boolean isTopLevel() {
    return outer == null;
  }

  /** How many scopes out from this frame another is, or -1 if it does not enclose this one. */
  public int distanceTo(Frame other) {
    int distance = 0;
    for (Frame frame = this; frame != null; frame = frame.outer) {
      if (frame == other) {
        return distance;
      }
      distance++;
    }
    return -1;
  }

  /** A term's value. An error is placed at the term, unless it has come from further in. */
  Object evaluate(Term term) {
    // Most terms are one of these two, and a test is quicker than a call that has many targets.
    if (term instanceof Variable variable && variable.find(this) instanceof Object value) {
      return value;
    }
    if (term instanceof Term.Constant constant) {
      return constant.value();
    }
    try {
      return term.compute(this);
    } catch (RuntimeException failure) {
      throw PythonError.from(failure).at(term.position());
    }
  }

  boolean test(Term condition) {
    return Values.isTrue(evaluate(condition));
  }

  Frame enclosing(int distance) {
    Frame frame = this;
    for (int i = 0; i < distance; i++) {
      frame = requireNonNull(frame.outer);
    }
    return frame;
  }

  void endLoop() {
    cursor = cursor().close();
  }
}
