package dev.fuselage.internal.cpu.linalg;

import org.jspecify.annotations.Nullable;

/**
 * The eigenvalues of a block of two rows on a diagonal.
 *
 * @param first in a real block, the one whose imaginary part is not negative
 * @param lead with the entry below the diagonal, this is the first one's eigenvector
 */
record Pair(Scalar first, Scalar second, Scalar lead) {

  static Pair at(Matrix h, int top) {
    Scalar last = h.get(top + 1, top + 1);
    Scalar half = h.get(top, top).minus(last).times(0.5);
    Scalar above = h.get(top, top + 1);
    Scalar below = h.get(top + 1, top);
    double unit =
        Math.scalb(
            1.0, Math.getExponent(half.size() + Math.sqrt(above.size()) * Math.sqrt(below.size())));
    Scalar product =
        above.isZero() ? above : above.over(Scalar.of(unit)).times(below.over(Scalar.of(unit)));
    Scalar scaled = half.over(Scalar.of(unit));
    Scalar root = scaled.times(scaled).plus(product).plus(Scalar.ZERO).sqrt();
    Scalar lead = scaled.conjugate().times(root).re() < 0 ? scaled.minus(root) : scaled.plus(root);
    Scalar first = last.plus(lead.times(unit));
    Scalar second = lead.isZero() ? last : last.minus(product.over(lead).times(unit));
    boolean isConjugate = !h.isComplex() && first.im() != 0;
    return new Pair(first, isConjugate ? first.conjugate() : second, lead.times(unit));
  }

  /** Whether the block has an eigenvector that a matrix like this can hold. */
  boolean splitsIn(Matrix h) {
    return h.isComplex() || first.im() == 0;
  }

  /** Makes the block triangular, by a rotation of the whole matrix and of a basis. */
  void split(Matrix h, int top, @Nullable Matrix basis) {
    Scalar below = h.get(top + 1, top);
    double scale = Math.scalb(1.0, -Math.getExponent(lead.size() + below.size()));
    Scalar length = Scalar.of(Scalar.hypot(lead.times(scale).abs(), below.times(scale).abs()));
    Scalar cos = lead.times(scale).over(length);
    Scalar sin = below.times(scale).over(length);
    rotate(h.from(0, top).adjoint(), top, cos, sin);
    rotate(h.rowRange(0, top + 2), top, cos, sin);
    if (basis != null) {
      rotate(basis, top, cos, sin);
    }
    h.set(top, top, first);
    h.set(top + 1, top, 0);
    h.set(top + 1, top + 1, second);
  }

  private static void rotate(Matrix m, int column, Scalar cos, Scalar sin) {
    for (int i = 0; i < m.rows(); i++) {
      Scalar x = m.get(i, column);
      Scalar y = m.get(i, column + 1);
      m.set(i, column, x.times(cos).plus(y.times(sin)));
      m.set(i, column + 1, y.times(cos.conjugate()).minus(x.times(sin.conjugate())));
    }
  }
}
