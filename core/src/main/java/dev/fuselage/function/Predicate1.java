package dev.fuselage.function;

/**
 * A test of one value that can become a kernel.
 *
 * {@snippet :
 * Predicate1<Long> even = n -> n % 2 == 0;
 * assert even.test(4L);
 * }
 */
@FunctionalInterface
public interface Predicate1<A> extends java.util.function.Predicate<A>, java.io.Serializable {}
