package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.graph.Factorisation.Kind;
import java.util.Arrays;
import java.util.List;

/** Eliminates in many small matrices at once, a lane for each. A lone one takes the same steps. */
final class SmallSystems {
  static final int LANES = 64;

  private static final int LARGEST = 8;

  private final Factorisation work;
  private final Kind kind;
  private final List<MatrixStack> operands;
  private final List<MatrixStack> results;
  private final long[] batch;
  private final int order;
  private final int width;

  /** By row and column, with any right-hand sides as further columns. */
  private final Lanes[][] entries;

  private final long[] offsets;
  private final boolean[] isOdd;

  /** Of the pivots, but 1 where a pivot has no inverse, and its column is divided already. */
  private final Lanes inverses;

  private final Lanes sums;
  private long first;

  SmallSystems(
      Factorisation work,
      List<MatrixStack> operands,
      List<MatrixStack> results,
      long[] batch,
      int lanes) {
    this.work = work;
    this.kind = work.kind();
    this.operands = operands;
    this.results = results;
    this.batch = batch;
    order = operands.getFirst().rows();
    width = order + (kind == Kind.SOLVE || inverts() ? results.getFirst().columns() : 0);
    entries = new Lanes[order][width];
    boolean isComplex = operands.getFirst().isComplex();
    for (Lanes[] row : entries) {
      Arrays.setAll(row, _ -> new Lanes(lanes, isComplex));
    }
    offsets = new long[lanes];
    inverses = new Lanes(lanes, isComplex);
    sums = new Lanes(lanes, isComplex);
    isOdd = new boolean[lanes];
  }

  static boolean suits(Factorisation work, long order, long lastColumns) {
    return switch (work.kind()) {
      case SOLVE, INVERSE, INVERSE_OR_NAN, DETERMINANT, LOG_DETERMINANT, CHOLESKY ->
          order > 0 && Math.max(order, lastColumns) <= LARGEST;
      default -> false;
    };
  }

  /** Computes as many items as there are lanes. */
  void run(long firstItem) {
    first = firstItem;
    load(operands.getFirst(), 0);
    switch (kind) {
      case CHOLESKY -> factorise();
      case SOLVE, INVERSE, INVERSE_OR_NAN -> solve();
      default -> storeDeterminants();
    }
  }

  private void factorise() {
    for (int j = 0; j < order; j++) {
      for (int i = j; i < order; i++) {
        for (int k = 0; k < j; k++) {
          entries[i][j].subtract(entries[i][k], entries[j][k], -1);
        }
        if (i > j) {
          entries[i][j].divide(entries[j][j]);
          entries[j][i].fill(0);
        } else {
          entries[j][j].takeRoots();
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
    for (int i = 0; i < order && inverts(); i++) {
      for (int j = 0; j < order; j++) {
        entries[i][order + j].fill(i == j ? 1 : 0);
      }
    }
    eliminate();
    requirePivots();
    for (int i = order - 1; i >= 0; i--) {
      for (int j = order; j < width; j++) {
        for (int k = i + 1; k < order; k++) {
          entries[i][j].subtract(entries[i][k], entries[k][j], 1);
        }
        entries[i][j].divide(entries[i][i]);
      }
    }
    store(order);
  }

  private boolean inverts() {
    return kind == Kind.INVERSE || kind == Kind.INVERSE_OR_NAN;
  }

  private void storeDeterminants() {
    Arrays.fill(isOdd, false);
    eliminate();
    for (int lane = 0; lane < isOdd.length; lane++) {
      Determinant determinant = new Determinant(isOdd[lane]);
      for (int i = 0; i < order; i++) {
        determinant.multiply(entries[i][i].get(lane));
      }
      determinant.write(results, first + lane);
    }
  }

  /** In Crout's order, with OpenBLAS's roundings, so that a pivot is zero where NumPy's is. */
  private void eliminate() {
    for (int k = 0; k < order; k++) {
      for (int i = k; i < order; i++) {
        subtractEarlier(i, k, k);
      }
      for (int lane = 0; lane < isOdd.length && k + 1 < order; lane++) {
        pivot(k, lane);
      }
      for (int i = k + 1; i < order; i++) {
        entries[i][k].multiply(inverses);
      }
      for (int j = k + 1; j < width; j++) {
        subtractEarlier(k, j, k);
      }
    }
  }

  private void subtractEarlier(int row, int column, int count) {
    if (count > 0) {
      sums.fill(0);
      for (int k = 0; k < count; k++) {
        sums.subtract(entries[row][k], entries[k][column], 1);
      }
      entries[row][column].add(sums);
    }
  }

  private void pivot(int k, int lane) {
    int best = k;
    long largest = -1; // magnitudes are in the order of their bits, with NaN last
    for (int i = k; i < order; i++) {
      long size = Double.doubleToRawLongBits(entries[i][k].get(lane).size()) & Long.MAX_VALUE;
      best = size > largest ? i : best;
      largest = Math.max(size, largest);
    }
    if (best != k) {
      isOdd[lane] ^= true;
      for (int j = 0; j < width; j++) {
        entries[k][j].swap(entries[best][j], lane);
      }
    }
    Scalar pivot = entries[k][k].get(lane);
    boolean isInvertible = pivot.size() > 0x1p-1000 && pivot.size() < 0x1p1000;
    inverses.set(lane, isInvertible ? Scalar.ONE.over(pivot) : Scalar.ONE);
    for (int i = k + 1; i < order && !isInvertible && largest != 0; i++) {
      entries[i][k].set(lane, entries[i][k].get(lane).over(pivot));
    }
  }

  private void requirePivots() {
    for (int lane = 0; lane < isOdd.length; lane++) {
      for (int i = 0; i < order; i++) {
        if (kind == Kind.INVERSE_OR_NAN && entries[i][i].get(lane).isZero()) {
          // Substitution starts from the last pivot, so this reaches every entry.
          entries[order - 1][order - 1].set(lane, new Scalar(Double.NaN, Double.NaN));
        } else if (entries[i][i].get(lane).isZero()) {
          throw (kind == Kind.CHOLESKY ? Unsolvable.indefinite(i) : Unsolvable.singular(i))
              .at(first + lane, batch, work);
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
}
