package dev.fuselage.script.internal.value;

/** Python's operators of one operand, {@code abs} among them. */
public enum PrefixOperator {
  NEGATE("unary -"),
  PLUS("unary +"),
  INVERT("unary ~"),
  ABSOLUTE("abs()");

  private final String description;

  PrefixOperator(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }
}
