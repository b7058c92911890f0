package dev.fuselage.function;

/**
 * A comparator that can become a kernel.
 *
 * {@snippet :
 * Ordering<Double> byMagnitude = (x, y) -> Double.compare(Math.abs(x), Math.abs(y));
 * assert byMagnitude.compare(-3.0, 2.0) > 0;
 * }
 */
@FunctionalInterface
public interface Ordering<T> extends java.util.Comparator<T>, java.io.Serializable {}
