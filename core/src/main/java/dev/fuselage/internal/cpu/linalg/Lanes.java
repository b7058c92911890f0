package dev.fuselage.internal.cpu.linalg;

import java.util.Arrays;

/**
 * One entry of each of many matrices. The loops index all their arrays alike, so the JIT makes
 * vectors of them.
 *
 * @param im empty if the matrices are real
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Lanes(double[] re, double[] im) {
  private static final double[] NONE = {};

  Lanes(int count, boolean isComplex) {
    this(new double[count], isComplex ? new double[count] : NONE);
  }

  Scalar get(int lane) {
    return new Scalar(re[lane], im == NONE ? 0 : im[lane]);
  }

  void set(int lane, Scalar value) {
    re[lane] = value.re();
    if (im != NONE) {
      im[lane] = value.im();
    }
  }

  void fill(double value) {
    Arrays.fill(re, value);
    Arrays.fill(im, 0);
  }

  void swap(Lanes other, int lane) {
    Scalar kept = get(lane);
    set(lane, other.get(lane));
    other.set(lane, kept);
  }

  /** Subtracts ab, where {@code imagSign} is -1 to conjugate b. */
  void subtract(Lanes a, Lanes b, double imagSign) {
    subtract(re, a.re, b.re);
    if (im != NONE) {
      add(re, a.im, b.im, imagSign);
      add(im, a.re, b.im, -imagSign);
      subtract(im, a.im, b.re);
    }
  }

  void add(Lanes terms) {
    add(re, terms.re);
    add(im, terms.im);
  }

  void multiply(Lanes factors) {
    if (im == NONE) {
      for (int lane = 0; lane < re.length; lane++) {
        re[lane] *= factors.re[lane];
      }
      return;
    }
    for (int lane = 0; lane < re.length; lane++) {
      set(lane, get(lane).times(factors.get(lane)));
    }
  }

  void divide(Lanes divisors) {
    if (im == NONE) {
      divide(re, divisors.re);
      return;
    }
    for (int lane = 0; lane < re.length; lane++) {
      set(lane, get(lane).over(divisors.get(lane)));
    }
  }

  /** Takes the root of each real part, or zero if that is not positive. */
  void takeRoots() {
    for (int lane = 0; lane < re.length; lane++) {
      re[lane] = Math.sqrt(Math.max(re[lane], 0));
    }
    Arrays.fill(im, 0);
  }

  private static void subtract(double[] target, double[] a, double[] b) {
    for (int lane = 0; lane < target.length; lane++) {
      target[lane] -= a[lane] * b[lane];
    }
  }

  private static void add(double[] target, double[] terms) {
    for (int lane = 0; lane < target.length; lane++) {
      target[lane] += terms[lane];
    }
  }

  private static void add(double[] target, double[] a, double[] b, double sign) {
    for (int lane = 0; lane < target.length; lane++) {
      target[lane] += a[lane] * b[lane] * sign;
    }
  }

  private static void divide(double[] target, double[] by) {
    for (int lane = 0; lane < target.length; lane++) {
      target[lane] /= by[lane];
    }
  }
}
