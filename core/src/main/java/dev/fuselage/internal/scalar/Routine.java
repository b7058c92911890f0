package dev.fuselage.internal.scalar;

import org.jspecify.annotations.Nullable;

/**
 * A named pure function with one result, such as float64 {@code exp}. Routines are constants and
 * compare by identity. A derivative goes by a routine's {@link Meaning}, never by its instructions,
 * which may be bit tricks.
 *
 * <p>A back end compiles a routine once and shares it among kernels, unless it is {@link #inlined}.
 * Then the call is only in a function {@link ScalarFunction#asWritten as it was written}, and what
 * runs has the routine's instructions in its place.
 */
public final class Routine {
  private final String name;
  private final @Nullable Meaning meaning;
  private final ScalarFunction function;
  private final int result;
  private final boolean isInlined;

  /** Which mathematical function a routine computes. */
  public interface Meaning {}

  /** Names {@code function}; the name is unique among routines, and is a C and Java identifier. */
  public Routine(String name, ScalarFunction function) {
    this(name, null, function);
  }

  /** The same, for a routine that may have a derivative. */
  public Routine(String name, @Nullable Meaning meaning, ScalarFunction function) {
    this(name, meaning, function, 0, false);
  }

  private Routine(
      String name,
      @Nullable Meaning meaning,
      ScalarFunction function,
      int result,
      boolean inlined) {
    if ((function.results().size() != 1 && !inlined)
        || function.hasEffect()
        || function.usesTables()) {
      throw new IllegalArgumentException("routine " + name + " must be pure, with one result");
    }
    this.name = name;
    this.meaning = meaning;
    this.function = function;
    this.result = result;
    this.isInlined = inlined;
  }

  /**
   * A routine that no back end sees, for one of the results of {@code function}. Calls for several
   * of its results share their work, as equal computations are made once.
   */
  public static Routine inlined(
      String name, @Nullable Meaning meaning, ScalarFunction function, int result) {
    return new Routine(name, meaning, function, result, true);
  }

  public String name() {
    return name;
  }

  public @Nullable Meaning meaning() {
    return meaning;
  }

  public ScalarFunction function() {
    return function;
  }

  /** Which of the function's results it gives. */
  public int result() {
    return result;
  }

  public boolean isInlined() {
    return isInlined;
  }

  @Override
  public String toString() {
    return name;
  }
}
