package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import java.util.stream.IntStream;

/**
 * A similarity that makes eigenvalues easier to find, and rounds nothing (Parlett and Reinsch,
 * 1969). It moves rows that give an eigenvalue away to the ends, and evens out the norms of the
 * rest.
 */
final class Balance {
  private static final int MOST_SWEEPS = 100;
  private static final int LARGEST_EXPONENT = 400;

  /** The row of the original that each row is. */
  private final int[] origins;

  private final int[] exponents;
  private int first;
  private int end;

  private Balance(int order) {
    origins = IntStream.range(0, order).toArray();
    exponents = new int[order];
    end = order;
  }

  /** Balances a square matrix in place. */
  static Balance apply(Matrix a, CpuContext cpu) {
    Balance balance = new Balance(a.rows());
    balance.isolate(a);
    balance.evenOut(a, cpu);
    return balance;
  }

  private void isolate(Matrix a) {
    for (int i = end - 1; i >= 0; i--) {
      if (isAlone(a, i)) {
        swap(a, i, --end);
        i = end;
      }
    }
    for (int j = 0; j < end; j++) {
      if (isAlone(a.transposed(), j)) {
        swap(a, j, first++);
        j = first - 1;
      }
    }
  }

  private void evenOut(Matrix a, CpuContext cpu) {
    boolean changed = true;
    for (int sweep = 0; sweep < MOST_SWEEPS && changed; sweep++) {
      changed = false;
      for (int i = first; i < end; i++) {
        changed |= scale(a, i, cpu);
      }
    }
  }

  /** Turns eigenvectors of the balanced matrix into those of the original. */
  void undo(Matrix vectors, Matrix target) {
    for (int i = 0; i < origins.length; i++) {
      Entries.copy(vectors.row(i), target.row(origins[i]));
      if (exponents[i] != 0) {
        Entries.scale(target.row(origins[i]), Math.scalb(1.0, exponents[i]));
      }
    }
  }

  private boolean isAlone(Matrix a, int row) {
    for (int j = first; j < end; j++) {
      if (j != row && !a.get(row, j).isZero()) {
        return false;
      }
    }
    return true;
  }

  private void swap(Matrix a, int i, int j) {
    Entries.swapRows(a, i, j);
    Entries.swapRows(a.transposed(), i, j);
    int kept = origins[i];
    origins[i] = origins[j];
    origins[j] = kept;
  }

  private boolean scale(Matrix a, int i, CpuContext cpu) {
    double column = Entries.length(a.block(first, i, end - first, 1), cpu);
    double row = Entries.length(a.transposed().block(first, i, end - first, 1), cpu);
    if (column == 0 || row == 0) {
      return false;
    }
    int wanted = exponents[i] + (Math.getExponent(row) - Math.getExponent(column)) / 2;
    int exponent = Math.clamp(wanted, -LARGEST_EXPONENT, LARGEST_EXPONENT);
    double factor = Math.scalb(1.0, exponent - exponents[i]);
    if (column * factor + row / factor >= 0.95 * (column + row)) {
      return false;
    }
    Scalar diagonal = a.get(i, i);
    Entries.scale(a.columnAt(i), factor);
    Entries.scale(a.row(i), 1 / factor);
    a.set(i, i, diagonal);
    exponents[i] = exponent;
    return true;
  }
}
