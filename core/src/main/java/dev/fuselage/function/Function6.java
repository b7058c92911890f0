package dev.fuselage.function;

/**
 * A function of six values that can become a kernel.
 *
 * {@snippet :
 * Function6<Double, Double, Double, Double, Double, Double, Double> f =
 *     (a, b, c, x, y, z) -> a * x + b * y + c * z;
 * assert f.apply(1.0, 2.0, 3.0, 4.0, 5.0, 6.0) == 32;
 * }
 */
@FunctionalInterface
public interface Function6<A, B, C, D, E, F, R> extends java.io.Serializable {
  /** Computes the result. */
  R apply(A a, B b, C c, D d, E e, F f);
}
