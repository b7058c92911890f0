package dev.fuselage.function;

/**
 * A function of five values that can become a kernel.
 *
 * {@snippet :
 * Function5<Double, Double, Double, Double, Double, Double> f =
 *     (up, down, left, right, here) -> up + down + left + right - 4 * here;
 * assert f.apply(1.0, 2.0, 3.0, 4.0, 2.0) == 2;
 * }
 */
@FunctionalInterface
public interface Function5<A, B, C, D, E, R> extends java.io.Serializable {
  /** Computes the result. */
  R apply(A a, B b, C c, D d, E e);
}
