package dev.fuselage.internal.lift;

import org.jspecify.annotations.Nullable;

/** The lambda does something that a kernel cannot. The message completes "because it ...". */
final class Unliftable extends RuntimeException {
  private @Nullable String place;

  Unliftable(String reason) {
    super(reason, null, false, false);
  }

  /** Says where, unless a frame nearer to the cause has. */
  Unliftable at(String sourceLine) {
    place = place != null ? place : sourceLine;
    return this;
  }

  String describe(Class<?> lambda) {
    return "the lambda "
        + (place != null ? "at " + place : "of " + lambda.getNestHost().getName())
        + " cannot be compiled, because it "
        + getMessage();
  }
}
