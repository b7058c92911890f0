package dev.fuselage.function;

/**
 * A function of four values that can become a kernel.
 *
 * {@snippet :
 * Function4<Double, Double, Double, Double, Double> f =
 *     (a, b, c, d) -> a * d - b * c;
 * assert f.apply(1.0, 2.0, 3.0, 4.0) == -2;
 * }
 */
@FunctionalInterface
public interface Function4<A, B, C, D, R> extends java.io.Serializable {
  /** Computes the result. */
  R apply(A a, B b, C c, D d);
}
