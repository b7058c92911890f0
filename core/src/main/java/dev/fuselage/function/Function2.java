package dev.fuselage.function;

/**
 * A function of two values that can become a kernel.
 *
 * {@snippet :
 * Function2<Double, Integer, Double> scaled = (x, n) -> Math.scalb(x, n);
 * assert scaled.apply(3.0, 2) == 12;
 * }
 */
@FunctionalInterface
public interface Function2<A, B, R>
    extends java.util.function.BiFunction<A, B, R>, java.io.Serializable {}
