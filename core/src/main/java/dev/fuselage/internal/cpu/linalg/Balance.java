package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.cpu.threads.Interrupts;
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
    for (int before = end + 1; end < before; ) {
      Interrupts.check();
      before = end;
      for (int i = end - 1; i >= 0; i--) {
        if (isAlone(a, i)) {
          swap(a, i, --end);
        }
      }
    }
    for (int before = -1; first > before; ) {
      Interrupts.check();
      before = first;
      for (int j = first; j < end; j++) {
        if (isAlone(a.transposed(), j)) {
          swap(a, j, first++);
        }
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
  void undo(Matrix balanced, Matrix target) {
    for (int i = 0; i < origins.length; i++) {
      Entries.copy(balanced.row(i), target.row(origins[i]));
      if (exponents[i] != 0) {
        Entries.scale(target.row(origins[i]), Math.scalb(1.0, exponents[i]));
      }
    }
  }

  /** Turns a function of the balanced matrix into that of the original. */
  void undoOnBothSides(Matrix function, Matrix target) {
    for (int j = 0; j < origins.length; j++) {
      for (int i = 0; i < origins.length; i++) {
        target.set(
            origins[i],
            origins[j],
            function.get(i, j).times(Math.scalb(1.0, exponents[i] - exponents[j])));
      }
    }
  }

  private boolean isAlone(Matrix a, int row) {
    // Outwards from the diagonal, where a triangle or a band has its entries.
    for (int step = 1; step < end - first; step++) {
      int below = row - step;
      int above = row + step;
      if ((below >= first && !a.get(row, below).isZero())
          || (above < end && !a.get(row, above).isZero())) {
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
