package dev.fuselage.internal.scalar;

/** How an atomic operation makes an element's new value from its old one. */
public enum AtomicUpdate {
  ADD,
  MIN,
  MAX,
  AND,
  OR,
  XOR,
  EXCHANGE,
  /** Takes two values: writes the second if the element has the bits of the first. */
  COMPARE_AND_SWAP;

  /** The new bits. Only {@link #COMPARE_AND_SWAP} reads {@code second}. */
  public long apply(ScalarType type, long old, long first, long second) {
    return switch (this) {
      case EXCHANGE -> first;
      case COMPARE_AND_SWAP -> old == first ? second : old;
      case ADD -> Arithmetic.binary(Primitive.ADD, type, old, first);
      case MIN -> Arithmetic.binary(Primitive.MIN, type, old, first);
      case MAX -> Arithmetic.binary(Primitive.MAX, type, old, first);
      case AND -> old & first;
      case OR -> old | first;
      case XOR -> old ^ first;
    };
  }
}
