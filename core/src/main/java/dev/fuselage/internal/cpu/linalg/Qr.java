package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;

/** A = QR by Householder reflectors, in panels within panels. */
final class Qr {
  private Qr() {}

  /** Leaves R on and above the diagonal of contiguous columns, and Q's reflectors below it. */
  static Reflectors factorise(Matrix a, CpuContext cpu) {
    Reflectors q = Reflectors.in(a);
    factorise(q, 0, a.columns(), cpu);
    return q;
  }

  /** The first rows of R, in new memory. */
  static Matrix triangle(Reflectors q, int rows, Scratch scratch) {
    Matrix r = scratch.byColumns(rows, q.vectors().columns(), q.vectors().isComplex());
    Entries.copy(q.vectors().rowRange(0, rows), r);
    Entries.keepUpper(r);
    return r;
  }

  private static void factorise(Reflectors q, int first, int end, CpuContext cpu) {
    Matrix a = q.vectors();
    int block = end - first <= Reflectors.FEW ? 1 : Reflectors.blockFor(end - first);
    int last = Math.min(end, q.factors().length);
    for (int j = first; j < last; j += block) {
      int count = Math.min(block, last - j);
      if (count == 1) {
        q.make(j, cpu);
      } else {
        factorise(q, j, j + count, cpu);
      }
      q.applyBlock(j, count, a.block(j, j + count, a.rows() - j, end - j - count), true, cpu);
    }
  }
}
