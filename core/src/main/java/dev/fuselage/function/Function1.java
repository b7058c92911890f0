package dev.fuselage.function;

/**
 * A function of one value that can become a kernel.
 *
 * {@snippet :
 * Function1<Double, Double> square = x -> x * x;
 * assert square.apply(3.0) == 9;
 * }
 */
@FunctionalInterface
public interface Function1<A, R> extends java.util.function.Function<A, R>, java.io.Serializable {}
