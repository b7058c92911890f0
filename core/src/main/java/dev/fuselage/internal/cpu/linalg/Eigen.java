package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import java.util.List;

/** The eigenvalues and right eigenvectors of any square matrix, from its Schur form. */
final class Eigen {
  private static final int PANEL = 16;

  /** A vector is scaled down once an entry passes this, so that the next step cannot overflow. */
  private static final double LARGE = 0x1p100;

  private static final double LEAST_GAP = 0x1p-500;

  private Eigen() {}

  /** The eigenvalues of contiguous columns, which are overwritten. There is at least one. */
  static List<Scalar> values(Matrix a, Scratch scratch, CpuContext cpu) {
    Balance.apply(a, cpu);
    Hessenberg.reduce(a, scratch, cpu);
    Schur.reduce(a, null, cpu);
    return Schur.eigenvalues(a);
  }

  /** The same, after setting the complex columns of {@code vectors}, each of length 1. */
  static List<Scalar> valuesAnd(Matrix vectors, Matrix a, Scratch scratch, CpuContext cpu) {
    int n = a.rows();
    Balance balance = Balance.apply(a, cpu);
    Matrix basis = scratch.identity(n, n, a.isComplex());
    Hessenberg.reduce(a, scratch, cpu).formIn(basis.from(1, 1), cpu);
    Schur.reduce(a, basis, cpu);
    List<Scalar> values = Schur.eigenvalues(a);
    boolean hasPairs = !a.isComplex() && values.stream().anyMatch(value -> value.im() != 0);
    Matrix t = hasPairs ? complex(a, scratch) : a;
    Matrix z = hasPairs ? complex(basis, scratch) : basis;
    for (int top = 0; top < n; top++) {
      if (Schur.startsPair(t, top)) {
        Pair.at(a, top).split(t, top, z);
      }
    }
    Matrix x = scratch.zeros(n, n, t.isComplex());
    Shares.forEach(
        n,
        (double) n * n * n,
        cpu,
        j -> {
          if (!hasPairs || values.get((int) j).im() >= 0) {
            substitute(t, (int) j, x.columnAt((int) j), cpu.onOneThread());
          }
        });
    Products.set(t, z, x, cpu);
    balance.undo(t, vectors);
    for (int j = 0; j < n; j++) {
      if (hasPairs && values.get(j).im() < 0) {
        Entries.copy(vectors.columnAt(j - 1).adjoint(), vectors.columnAt(j).transposed());
      } else {
        normalise(vectors.columnAt(j), !a.isComplex() && values.get(j).im() == 0, cpu);
      }
    }
    return values;
  }

  private static Matrix complex(Matrix real, Scratch scratch) {
    Matrix copy = scratch.byColumns(real.rows(), real.columns(), true);
    Entries.copy(real, copy);
    return copy;
  }

  /** The eigenvector of a triangle for its entry j, in a column of zeros. */
  private static void substitute(Matrix t, int j, Matrix x, CpuContext cpu) {
    Scalar value = t.get(j, j);
    double leastGap = Math.max(2 * Scalar.ROUNDING * value.size(), LEAST_GAP);
    x.set(j, 0, 1);
    for (int end = j + 1; end > 0; end -= PANEL) {
      int first = Math.max(end - PANEL, 0);
      for (int i = Math.min(end, j) - 1; i >= first; i--) {
        Scalar sum = x.get(i, 0);
        for (int k = i + 1; k < end; k++) {
          sum = sum.minus(t.get(i, k).times(x.get(k, 0)));
        }
        Scalar gap = t.get(i, i).minus(value);
        x.set(i, 0, sum.over(gap.size() < leastGap ? Scalar.of(leastGap) : gap));
        if (x.get(i, 0).size() > LARGE) {
          Entries.scale(x, 1 / x.get(i, 0).size());
        }
      }
      Products.subtract(
          x.rowRange(0, first),
          t.block(0, first, first, end - first),
          x.rowRange(first, end - first),
          cpu);
    }
  }

  /** As LAPACK does, it makes the largest entry of a complex vector real. */
  private static void normalise(Matrix vector, boolean isReal, CpuContext cpu) {
    if (isReal) {
      Entries.clear(vector.imaginary());
    }
    Entries.scale(vector, 1 / Entries.length(vector, cpu));
    if (!isReal) {
      int largest = 0;
      for (int i = 1; i < vector.rows(); i++) {
        largest = vector.get(i, 0).abs() > vector.get(largest, 0).abs() ? i : largest;
      }
      Scalar entry = vector.get(largest, 0);
      Entries.scale(vector, entry.conjugate().times(1 / entry.abs()));
      vector.set(largest, 0, entry.abs());
    }
  }
}
