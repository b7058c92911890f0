package dev.fuselage.internal.random;

/** A function drew from a generator while it was traced, to stand for many runs. */
public final class RepeatedDrawException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  public RepeatedDrawException() {
    super(
        "a Program or a loop's body cannot draw from an Rng, as every call or step would give the"
            + " same numbers; pass it a RandomKey, and in a loop split that by the step");
  }
}
