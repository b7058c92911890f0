package dev.fuselage.internal.lift;

import org.jspecify.annotations.Nullable;

/** The lambda does something that a kernel cannot. The message completes "because it ...". */
final class Unliftable extends RuntimeException {
  private @Nullable String libraryMethod;
  private @Nullable String innermost;
  private @Nullable String outermost;

  Unliftable(String reason) {
    super(reason, null, false, false);
  }

  /** Notes a line of the user's, on the way from the cause out to the lambda. */
  Unliftable at(@Nullable String sourceLine) {
    if (sourceLine != null) {
      innermost = innermost != null ? innermost : sourceLine;
      outermost = sourceLine;
    }
    return this;
  }

  /** Notes a method that is not the user's, whose insides mean nothing without its name. */
  Unliftable within(Bytecode method) {
    if (innermost == null && !method.name.startsWith("lambda$")) {
      libraryMethod = method.owner.getName() + "." + method.name;
    }
    return this;
  }

  Refusal refusal() {
    return new Refusal(
        outermost,
        (libraryMethod == null ? "" : "calls " + libraryMethod + ", which ")
            + getMessage()
            + (innermost == null || innermost.equals(outermost) ? "" : " (at " + innermost + ")"));
  }
}
