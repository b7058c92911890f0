package dev.fuselage.script.internal.compile;

/** Says that something cannot be compiled, and why. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;
  private int line;

  /** The reason is worded to follow "line 3", as in "calls print". */
  Refusal(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  /** Places it, unless something nearer to the cause already has. */
  Refusal at(int place) {
    if (line == 0) {
      line = place;
    }
    return this;
  }

  String explanation() {
    return (line == 0 ? "it" : "line ".concat(Integer.toString(line))).concat(" ").concat(reason);
  }
}
