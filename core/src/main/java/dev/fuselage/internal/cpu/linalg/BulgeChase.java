package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sweeps of the QR iteration over a block of a Hessenberg matrix, with a bulge for each two shifts.
 * Several bulges move as a chain, within a window whose effect on the rest is one product (Braman,
 * Byers and Mathias, 2002).
 *
 * @param basis multiplied by every change; without one, only the block itself is kept right
 */
record BulgeChase(Matrix h, @Nullable Matrix basis, int first, int last, CpuContext cpu) {
  /** The rows from one bulge to the next. */
  private static final int SPACING = 3;

  /** Sweeps once with two shifts, which for a real matrix are real or conjugate. */
  void sweep(Scalar shift, Scalar other) {
    for (int k = first; k < last; k++) {
      Bulge bulge = advance(k, shift, other, firstRow(), endColumn());
      if (basis != null) {
        bulge.reflectColumns(basis, k, 0, basis.rows());
      }
    }
  }

  /** Sweeps with several such pairs. */
  void sweep(List<Scalar> shifts) {
    int bulges = shifts.size() / 2;
    int length = SPACING * (bulges - 1);
    for (int start = first; start < last + length; start += SPACING * bulges) {
      int end = Math.min(start + SPACING * bulges, last + length);
      int top = Math.max(first, start - length);
      int bottom = Math.min(last + 1, end + 2);
      try (Scratch scratch = new Scratch()) {
        Matrix change = scratch.identity(bottom - top, bottom - top, h.isComplex());
        for (int lead = start; lead < end; lead++) {
          for (int bulge = 0; bulge < bulges; bulge++) {
            int k = lead - SPACING * bulge;
            if (k >= first && k < last) {
              // The change is a band, which has spread only as far as the chain has moved.
              int from = Math.max(k - (lead - start) - top, 0);
              advance(k, shifts.get(2 * bulge), shifts.get(2 * bulge + 1), top, bottom)
                  .reflectColumns(change, k - top, from, Math.min(lead + SPACING, bottom) - top);
            }
          }
        }
        spread(top, change);
      }
    }
  }

  /** Applies to all else a change that has been made within a window on the diagonal. */
  void spread(int top, Matrix change) {
    int size = change.rows();
    multiply(h.block(top, top + size, size, endColumn() - top - size).adjoint(), change);
    multiply(h.block(firstRow(), top, top - firstRow(), size), change);
    if (basis != null) {
      multiply(basis.columnRange(top, size), change);
    }
  }

  /** M = MU. */
  void multiply(Matrix m, Matrix change) {
    try (Scratch scratch = new Scratch()) {
      Matrix old =
          m.runsDown()
              ? scratch.byColumns(m.rows(), m.columns(), m.isComplex())
              : scratch.byColumns(m.columns(), m.rows(), m.isComplex()).adjoint();
      Entries.copy(m, old);
      Products.set(m, old, change, cpu);
    }
  }

  private int firstRow() {
    return basis == null ? first : 0;
  }

  private int endColumn() {
    return basis == null ? last + 1 : h.columns();
  }

  /** Makes a bulge at the first row, or else moves one down from row k, within a window. */
  private Bulge advance(int k, Scalar shift, Scalar other, int top, int end) {
    int size = Math.min(3, last - k + 1);
    Bulge bulge;
    if (k == first) {
      bulge = introduce(shift, other);
    } else {
      bulge =
          Bulge.of(
              size,
              h.get(k, k - 1),
              h.get(k + 1, k - 1),
              size == 3 ? h.get(k + 2, k - 1) : Scalar.ZERO);
      h.set(k, k - 1, bulge.image());
      h.set(k + 1, k - 1, 0);
      h.set(k + size - 1, k - 1, 0);
    }
    bulge.reflectRows(h, k, k, end);
    bulge.reflectColumns(h, k, top, Math.min(k + 3, last) + 1);
    return bulge;
  }

  /** From the first column of (H - shift)(H - other), scaled. */
  private Bulge introduce(Scalar shift, Scalar other) {
    Scalar corner = h.get(first, first);
    Scalar scale =
        Scalar.of(corner.minus(other).size() + h.get(first + 1, first).size() + Double.MIN_NORMAL);
    Scalar below = h.get(first + 1, first).over(scale);
    Scalar x =
        below
            .times(h.get(first, first + 1))
            .plus(corner.minus(shift).times(corner.minus(other).over(scale)));
    Scalar y = below.times(corner.minus(shift).plus(h.get(first + 1, first + 1).minus(other)));
    Scalar z = below.times(h.get(first + 2, first + 1));
    return h.isComplex()
        ? Bulge.of(3, x, y, z)
        : Bulge.of(3, Scalar.of(x.re()), Scalar.of(y.re()), z);
  }
}
