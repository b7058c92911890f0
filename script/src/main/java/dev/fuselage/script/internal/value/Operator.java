package dev.fuselage.script.internal.value;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Python's binary operators. A higher precedence binds tighter. */
public enum Operator {
  LESS("<", 0),
  LESS_EQUAL("<=", 0),
  GREATER(">", 0),
  GREATER_EQUAL(">=", 0),
  EQUAL("==", 0),
  NOT_EQUAL("!=", 0),
  IS("is", 0),
  IS_NOT("is not", 0),
  IN("in", 0),
  NOT_IN("not in", 0),
  OR("|", 1),
  XOR("^", 2),
  AND("&", 3),
  LEFT_SHIFT("<<", 4),
  RIGHT_SHIFT(">>", 4),
  ADD("+", 5),
  SUBTRACT("-", 5),
  MULTIPLY("*", 6),
  DIVIDE("/", 6),
  FLOOR_DIVIDE("//", 6),
  MODULO("%", 6),
  MATMUL("@", 6),
  POWER("**", 7);

  private static final Map<String, Operator> BY_SYMBOL = new HashMap<>();

  static {
    for (Operator operator : values()) {
      BY_SYMBOL.put(operator.symbol, operator);
    }
  }

  private final String symbol;
  private final int precedence;

  Operator(String symbol, int precedence) {
    this.symbol = symbol;
    this.precedence = precedence;
  }

  /** The operator written {@code symbol}, or null. */
  public static @Nullable Operator of(String symbol) {
    return BY_SYMBOL.get(symbol);
  }

  public String symbol() {
    return symbol;
  }

  public int precedence() {
    return precedence;
  }

  public boolean isComparison() {
    return precedence == 0;
  }

  /** Whether this comparison holds between values that compare as {@code sign}. */
  boolean holdsFor(int sign) {
    return switch (this) {
      case LESS -> sign < 0;
      case LESS_EQUAL -> sign <= 0;
      case GREATER -> sign > 0;
      case GREATER_EQUAL -> sign >= 0;
      case EQUAL -> sign == 0;
      default -> sign != 0;
    };
  }
}
