package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.graph.Factorisation.Kind;
import java.util.Arrays;
import java.util.List;

/**
 * Eliminates in many small real matrices at once. Each entry is an array with a lane for each
 * matrix, so the JIT makes vectors of the loops. A lone matrix takes the same steps.
 */
final class SmallSystems {
  static final int LANES = 64;

  private static final int LARGEST = 8;

  private final Kind kind;
  private final List<MatrixStack> operands;
  private final List<MatrixStack> results;
  private final long[] batch;
  private final int order;
  private final int width;

  /** By row and column, with any right-hand sides as further columns. */
  private final double[][][] entries;

  private final long[] offsets;
  private final boolean[] isOdd;

  /** The pivots, but 1 in place of a zero, which has only zeros below it. */
  private final double[] divisors;

  private long first;

  SmallSystems(
      Kind kind, List<MatrixStack> operands, List<MatrixStack> results, long[] batch, int lanes) {
    this.kind = kind;
    this.operands = operands;
    this.results = results;
    this.batch = batch;
    order = operands.getFirst().rows();
    width = order + (kind == Kind.SOLVE || kind == Kind.INVERSE ? results.getFirst().columns() : 0);
    entries = new double[order][width][];
    for (double[][] row : entries) {
      Arrays.setAll(row, _ -> new double[lanes]);
    }
    offsets = new long[lanes];
    divisors = new double[lanes];
    isOdd = new boolean[lanes];
  }

  static boolean suits(Factorisation work, long order, long lastColumns) {
    return switch (work.kind()) {
      case SOLVE, INVERSE, DETERMINANT, LOG_DETERMINANT, CHOLESKY ->
          work.complexOperands() == 0 && order > 0 && Math.max(order, lastColumns) <= LARGEST;
      default -> false;
    };
  }

  /** Computes as many items as there are lanes. */
  void run(long firstItem) {
    first = firstItem;
    load(operands.getFirst(), 0);
    switch (kind) {
      case CHOLESKY -> factorise();
      case SOLVE, INVERSE -> solve();
      default -> storeDeterminants();
    }
  }

  private void factorise() {
    for (int j = 0; j < order; j++) {
      for (int i = j; i < order; i++) {
        for (int k = 0; k < j; k++) {
          subtract(entries[i][j], entries[i][k], entries[j][k]);
        }
        if (i > j) {
          divide(entries[i][j], entries[j][j]);
          Arrays.fill(entries[j][i], 0);
        } else {
          takeRoots(entries[j][j]);
        }
      }
    }
    requirePivots();
    store(0);
  }

  private void solve() {
    if (kind == Kind.SOLVE) {
      load(operands.getLast(), order);
    }
    for (int i = 0; i < order && kind == Kind.INVERSE; i++) {
      for (int j = 0; j < order; j++) {
        Arrays.fill(entries[i][order + j], i == j ? 1 : 0);
      }
    }
    eliminate();
    requirePivots();
    for (int i = order - 1; i >= 0; i--) {
      for (int j = order; j < width; j++) {
        for (int k = i + 1; k < order; k++) {
          subtract(entries[i][j], entries[i][k], entries[k][j]);
        }
        divide(entries[i][j], entries[i][i]);
      }
    }
    store(order);
  }

  private void storeDeterminants() {
    Arrays.fill(isOdd, false);
    eliminate();
    for (int lane = 0; lane < isOdd.length; lane++) {
      Determinant determinant = new Determinant(isOdd[lane]);
      for (int i = 0; i < order; i++) {
        determinant.multiply(Scalar.of(entries[i][i][lane]));
      }
      determinant.write(results, first + lane);
    }
  }

  private void eliminate() {
    for (int k = 0; k + 1 < order; k++) {
      for (int lane = 0; lane < isOdd.length; lane++) {
        pivot(k, lane);
      }
      for (int i = k + 1; i < order; i++) {
        divide(entries[i][k], divisors);
        for (int j = k + 1; j < width; j++) {
          subtract(entries[i][j], entries[i][k], entries[k][j]);
        }
      }
    }
  }

  private void pivot(int k, int lane) {
    int best = k;
    long largest = -1; // magnitudes are in the order of their bits, with NaN last
    for (int i = k; i < order; i++) {
      long size = Double.doubleToRawLongBits(entries[i][k][lane]) & Long.MAX_VALUE;
      best = size > largest ? i : best;
      largest = Math.max(size, largest);
    }
    if (best != k) {
      isOdd[lane] ^= true;
      for (int j = k; j < width; j++) {
        double kept = entries[k][j][lane];
        entries[k][j][lane] = entries[best][j][lane];
        entries[best][j][lane] = kept;
      }
    }
    divisors[lane] = largest == 0 ? 1 : entries[k][k][lane];
  }

  private void requirePivots() {
    for (int lane = 0; lane < isOdd.length; lane++) {
      for (int i = 0; i < order; i++) {
        if (entries[i][i][lane] == 0) {
          throw (kind == Kind.CHOLESKY ? Unsolvable.indefinite(i) : Unsolvable.singular(i))
              .at(first + lane, batch);
        }
      }
    }
  }

  private void load(MatrixStack source, int firstColumn) {
    locate(source);
    for (int i = 0; i < order; i++) {
      for (int j = 0; j < source.columns(); j++) {
        source.gather(offsets, i, j, entries[i][firstColumn + j]);
      }
    }
  }

  private void store(int firstColumn) {
    MatrixStack target = results.getFirst();
    locate(target);
    for (int i = 0; i < order; i++) {
      for (int j = 0; j < target.columns(); j++) {
        target.scatter(entries[i][firstColumn + j], offsets, i, j);
      }
    }
  }

  private void locate(MatrixStack stack) {
    for (int lane = 0; lane < offsets.length; lane++) {
      offsets[lane] = stack.offsetOf(first + lane);
    }
  }

  private static void subtract(double[] target, double[] a, double[] b) {
    for (int lane = 0; lane < target.length; lane++) {
      target[lane] -= a[lane] * b[lane];
    }
  }

  private static void divide(double[] target, double[] by) {
    for (int lane = 0; lane < target.length; lane++) {
      target[lane] /= by[lane];
    }
  }

  /** A pivot that is not positive becomes zero. */
  private static void takeRoots(double[] pivots) {
    for (int lane = 0; lane < pivots.length; lane++) {
      pivots[lane] = Math.sqrt(Math.max(pivots[lane], 0));
    }
  }
}
