package dev.fuselage.internal.random;

/** A function drew from a generator while it was traced, to stand for many runs. */
public final class RepeatedDrawException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  public RepeatedDrawException() {
    super(
        "a Program cannot draw from an Rng, as every call would give the same numbers; pass it a"
            + " RandomKey");
  }
}
