package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;

/** A triangular matrix, of which only that triangle is read. Systems are solved by halves. */
record Triangle(Matrix matrix, boolean isLower, boolean hasUnitDiagonal) {
  private static final int UNSPLIT = 16;

  /** Right-hand sides are solved about this many at a time, each lot on its own. */
  private static final int LOT = 128;

  static Triangle lower(Matrix matrix) {
    return new Triangle(matrix, true, false);
  }

  static Triangle unitLower(Matrix matrix) {
    return new Triangle(matrix, true, true);
  }

  static Triangle upper(Matrix matrix) {
    return new Triangle(matrix, false, false);
  }

  /** A half that ends on a whole number of register tiles. */
  static int half(int order) {
    return order > 96 ? order / 48 * 24 : Math.ceilDiv(order, 16) * 8;
  }

  /** Throws if the diagonal has a zero. */
  Triangle requireRegular() {
    for (int i = 0; i < matrix.rows(); i++) {
      if (matrix.get(i, i).isZero()) {
        throw Unsolvable.singular(i);
      }
    }
    return this;
  }

  /** Replaces B, which is quickest with contiguous rows, by the X of TX = B. */
  void solve(Matrix b, CpuContext cpu) {
    solve(b, false, cpu);
  }

  /** The same for a lower triangle and the identity, whose zeros need no work. */
  void invert(Matrix identity, CpuContext cpu) {
    solve(identity, true, cpu);
  }

  private void solve(Matrix b, boolean isIdentity, CpuContext cpu) {
    int lots = b.columns() < LOT / 2 ? 1 : 2 * Math.ceilDiv(b.columns(), 2 * LOT);
    int width = Math.ceilDiv(b.columns(), lots * 8) * 8;
    CpuContext each = Shares.within(lots, cpu);
    Shares.forEach(
        width == 0 ? 0 : Math.ceilDiv(b.columns(), width),
        (double) b.size() * (b.rows() + UNSPLIT),
        cpu,
        lot -> {
          int first = (int) lot * width;
          int top = isIdentity ? first : 0;
          solve(
              matrix.from(top, top),
              b.block(top, first, b.rows() - top, Math.min(width, b.columns() - first)),
              each);
        });
  }

  private void solve(Matrix t, Matrix b, CpuContext cpu) {
    int n = t.rows();
    if (n <= UNSPLIT) {
      substitute(t, b, cpu);
      return;
    }
    int half = half(n);
    Matrix top = b.rowRange(0, half);
    Matrix bottom = b.from(half, 0);
    if (isLower) {
      solve(t.block(0, 0, half, half), top, cpu);
      Products.subtract(bottom, t.block(half, 0, n - half, half), top, cpu);
      solve(t.from(half, half), bottom, cpu);
    } else {
      solve(t.from(half, half), bottom, cpu);
      Products.subtract(top, t.block(0, half, half, n - half), bottom, cpu);
      solve(t.block(0, 0, half, half), top, cpu);
    }
  }

  private void substitute(Matrix t, Matrix b, CpuContext cpu) {
    for (int done = 0; done < t.rows(); done++) {
      int i = isLower ? done : t.rows() - 1 - done;
      int known = isLower ? 0 : i + 1;
      Products.subtract(b.row(i), t.block(i, known, 1, done), b.rowRange(known, done), cpu);
      if (!hasUnitDiagonal) {
        Entries.divide(b.row(i), t.get(i, i));
      }
    }
  }
}
