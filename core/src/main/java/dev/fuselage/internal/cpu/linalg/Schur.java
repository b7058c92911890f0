package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a Hessenberg matrix triangular by Francis's QR iteration. A real one keeps a block of two
 * rows for each conjugate pair. In a large one, a window at the bottom is solved first: its
 * eigenvalues have either converged early, or are the next shifts.
 */
final class Schur {
  /** Up to this order, one bulge at a time is quicker. */
  private static final int SMALL = 72;

  private static final int MOST_SWEEPS_EACH = 30;

  /** After so many sweeps in vain, an odd shift breaks whatever cycle they are in. */
  private static final int PATIENCE = 10;

  private static final double TOLERANCE = 2 * Scalar.ROUNDING;
  private static final double TINY = 0x1p-960;

  private final Matrix h;
  private final @Nullable Matrix basis;
  private final CpuContext cpu;

  private Schur(Matrix h, @Nullable Matrix basis, CpuContext cpu) {
    this.h = h;
    this.basis = basis;
    this.cpu = cpu;
  }

  /** Without a basis to multiply by the change, only the blocks on the diagonal are right. */
  static void reduce(Matrix h, @Nullable Matrix basis, CpuContext cpu) {
    new Schur(h, basis, cpu).converge();
  }

  /** The eigenvalues of a reduced matrix, down its diagonal. */
  static List<Scalar> eigenvalues(Matrix t) {
    List<Scalar> values = new ArrayList<>();
    while (values.size() < t.rows()) {
      int top = values.size();
      if (startsPair(t, top)) {
        Pair pair = Pair.at(t, top);
        values.addAll(List.of(pair.first(), pair.second()));
      } else {
        values.add(t.get(top, top));
      }
    }
    return values;
  }

  static boolean startsPair(Matrix t, int top) {
    return top >= 0 && top + 1 < t.rows() && !t.get(top + 1, top).isZero();
  }

  private void converge() {
    int sweeps = 0;
    int top = 0;
    for (int last = h.rows() - 1; last >= 0; ) {
      // Beside a zero diagonal nothing is negligible, yet a bulge may underflow there.
      double floor =
          sweeps >= 3 * PATIENCE
              ? TOLERANCE * Entries.largest(h.block(top, top, last + 1 - top, last + 1 - top))
              : TINY;
      int first = last;
      while (first > 0 && h.get(first, first - 1).size() > floor && !isNegligible(first, last)) {
        first--;
      }
      top = first;
      if (first > 0) {
        h.set(first, first - 1, 0);
      }
      if (last - first == 1 && Pair.at(h, first).splitsIn(h)) {
        Pair.at(h, first).split(h, first, basis);
      }
      if (last - first < 2) {
        last = first - 1;
        sweeps = 0;
      } else if (++sweeps > MOST_SWEEPS_EACH * Math.max(PATIENCE, h.rows())) {
        throw Unsolvable.unconverged();
      } else {
        advance(new BulgeChase(h, basis, first, last, cpu), sweeps);
      }
    }
  }

  /** The test of Ahues and Tisseur, which spares the small eigenvalues of a graded matrix. */
  private boolean isNegligible(int row, int last) {
    double below = h.get(row, row - 1).size();
    double near = h.get(row - 1, row - 1).size() + h.get(row, row).size();
    if (near == 0) {
      near =
          (row > 1 ? h.get(row - 1, row - 2).size() : 0)
              + (row < last ? h.get(row + 1, row).size() : 0);
    }
    if (below > TOLERANCE * near) {
      return false;
    }
    double above = h.get(row - 1, row).size();
    double entry = h.get(row, row).size();
    double gap = h.get(row - 1, row - 1).minus(h.get(row, row)).size();
    double scale = Math.max(below, above) + Math.max(entry, gap);
    return below * (above / scale) <= Math.max(TINY, TOLERANCE * entry * (gap / scale));
  }

  private void advance(BulgeChase chase, int sweeps) {
    int last = chase.last();
    if (sweeps % PATIENCE == 0) {
      int row = sweeps % (2 * PATIENCE) == 0 ? last - 2 : chase.first();
      double size = h.get(row + 1, row).size() + h.get(row + 2, row + 1).size();
      Scalar odd = h.get(row + 1, row + 1).plus(new Scalar(0.7 * size, 0.6 * size));
      chase.sweep(odd, odd.conjugate());
    } else if (h.rows() > SMALL) {
      advanceByWindow(chase);
    } else {
      Pair pair = Pair.at(h, last - 1);
      // The second is the nearer to the last entry.
      chase.sweep(pair.splitsIn(h) ? pair.second() : pair.first(), pair.second());
    }
  }

  private void advanceByWindow(BulgeChase chase) {
    int order = chase.last() - chase.first() + 1;
    int wanted = order < 150 ? 12 : order < 600 ? 24 : 40;
    int size = order <= SMALL / 2 ? order : wanted * 3 / 2;
    List<Scalar> values = deflateEarly(chase, size);
    int last = chase.last() - (size - values.size());
    if (values.size() > size * 5 / 6) { // or else another window is likelier to pay than a sweep
      List<Scalar> shifts = paired(values.reversed(), wanted);
      new BulgeChase(h, basis, chase.first(), last, cpu).sweep(shifts);
    }
  }

  /** Solves a window, and returns those of its eigenvalues that have not converged. */
  private List<Scalar> deflateEarly(BulgeChase chase, int size) {
    int top = chase.last() + 1 - size;
    Scalar link = top > chase.first() ? h.get(top, top - 1) : Scalar.ZERO;
    try (Scratch scratch = new Scratch()) {
      // The column before the window becomes a spike, and a converged eigenvalue has no part in it.
      Matrix spiked = scratch.zeros(size + 1, size + 1, h.isComplex());
      Matrix window = spiked.from(1, 1);
      Matrix change = scratch.identity(size, size, h.isComplex());
      Entries.copy(h.block(top, top, size, size), window);
      reduce(window, change, cpu);
      List<Scalar> values = eigenvalues(window);
      int kept = size;
      while (kept > 0) {
        int first = startsPair(window, kept - 2) ? kept - 2 : kept - 1;
        double spike = link.size() * Entries.largest(change.block(0, first, 1, kept - first));
        if (spike > Math.max(TINY, TOLERANCE * values.get(first).size())) {
          break;
        }
        kept = first;
      }
      if (kept < size) {
        Entries.copy(change.adjoint().block(0, 0, kept, 1), spiked.block(1, 0, kept, 1));
        Entries.scale(spiked.columnAt(0), link);
        Reflectors q = Hessenberg.reduce(spiked.block(0, 0, kept + 1, kept + 1), scratch, cpu);
        q.applyAdjoint(window.block(0, kept, kept, size - kept), cpu);
        chase.multiply(change.columnRange(0, kept), q.columns(kept, scratch, cpu));
        Entries.copy(window, h.block(top, top, size, size));
        if (top > chase.first()) {
          h.set(top, top - 1, spiked.get(1, 0));
        }
        chase.spread(top, change);
      }
      return values.subList(0, kept);
    }
  }

  /** The first values, in twos that a real matrix can take together. */
  private List<Scalar> paired(List<Scalar> values, int wanted) {
    List<Scalar> shifts = new ArrayList<>();
    Scalar waiting = null;
    for (int i = 0; i < values.size() && shifts.size() < wanted; i++) {
      Scalar value = values.get(i);
      if (!h.isComplex() && value.im() != 0) {
        shifts.addAll(value.im() > 0 ? List.of(value, value.conjugate()) : List.of());
      } else if (waiting == null) {
        waiting = value;
      } else {
        shifts.addAll(List.of(waiting, value));
        waiting = null;
      }
    }
    return shifts;
  }
}
