package dev.fuselage.function;

/**
 * Combines an earlier value with a later one of the same type, and can become a kernel.
 *
 * {@snippet :
 * Operator<Integer> lastNonZero = (left, right) -> right != 0 ? right : left;
 * assert lastNonZero.apply(3, 0) == 3;
 * }
 */
@FunctionalInterface
public interface Operator<T> extends Function2<T, T, T>, java.util.function.BinaryOperator<T> {}
