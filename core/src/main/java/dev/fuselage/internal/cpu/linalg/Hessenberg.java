package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;

/** A = QHQ*, where H is zero below its first subdiagonal. */
final class Hessenberg {
  private Hessenberg() {}

  /** Replaces contiguous columns by H, and returns Q without its first row and column. */
  static Reflectors reduce(Matrix a, Scratch scratch, CpuContext cpu) {
    int n = a.rows();
    Reflectors q = Reflectors.in(scratch.byColumns(n - 1, n - 1, a.isComplex()));
    DeferredUpdate update = new DeferredUpdate(a, scratch, cpu);
    for (int j = 0; j + 1 < n; j++) {
      int next = j + 1;
      update.settleColumn(0, j);
      Entries.copy(a.below(next, j), q.vectors().below(j, j));
      q.make(j, cpu);
      Entries.clear(a.below(next, j));
      a.set(next, j, q.vectors().re(j, j));
      Entries.clear(update.nextLeft(0));
      update.reflectRows(q, j, next, next);
      update.reflectColumns(q, j, 0, next);
      if (update.isFull()) {
        update.settle(0, next);
      }
    }
    update.settleColumn(0, n - 1);
    return q;
  }
}
