package dev.fuselage.function;

/**
 * A function of three values that can become a kernel.
 *
 * {@snippet :
 * Function3<Double, Double, Double, Double> f =
 *     (a, b, t) -> a + (b - a) * t;
 * assert f.apply(2.0, 4.0, 0.5) == 3;
 * }
 */
@FunctionalInterface
public interface Function3<A, B, C, R> extends java.io.Serializable {
  /** Computes the result. */
  R apply(A a, B b, C c);
}
