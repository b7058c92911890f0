package dev.fuselage.function;

/**
 * A test of two values, such as an equality of keys, that can become a kernel.
 *
 * {@snippet :
 * Predicate2<Integer, Integer> sameDecade = (a, b) -> a / 10 == b / 10;
 * assert sameDecade.test(1984, 1989);
 * }
 */
@FunctionalInterface
public interface Predicate2<A, B>
    extends java.util.function.BiPredicate<A, B>, java.io.Serializable {}
