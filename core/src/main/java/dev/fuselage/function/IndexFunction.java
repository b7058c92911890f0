package dev.fuselage.function;

/**
 * A function of a position that can become a kernel.
 *
 * {@snippet :
 * IndexFunction<Double> harmonic = i -> 1.0 / (i + 1);
 * assert harmonic.apply(3) == 0.25;
 * }
 */
@FunctionalInterface
public interface IndexFunction<R>
    extends java.util.function.LongFunction<R>, java.io.Serializable {}
