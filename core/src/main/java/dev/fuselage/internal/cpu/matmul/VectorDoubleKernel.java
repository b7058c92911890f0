package dev.fuselage.internal.cpu.matmul;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * A tile of doubles in vector registers: 6 by 4 of the 32 that AVX-512 has, and otherwise 6 by 2.
 *
 * <p>The method is flat because a vector that passes to a helper that is not inlined gets boxed.
 */
final class VectorDoubleKernel implements MicroKernel {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final boolean WIDE = SPECIES.vectorBitSize() >= 512;
  private static final int COLUMNS = (WIDE ? 4 : 2) * LANES;

  @Override
  public int columns() {
    return COLUMNS;
  }

  @Override
  public void addProduct(
      int depth, Object left, int leftAt, Object right, int rightAt, Object tile, int tileAt) {
    if (WIDE) {
      addWide(depth, (double[]) left, leftAt, (double[]) right, rightAt, (double[]) tile, tileAt);
    } else {
      addNarrow(depth, (double[]) left, leftAt, (double[]) right, rightAt, (double[]) tile, tileAt);
    }
  }

  private static void addWide(
      int depth, double[] a, int leftAt, double[] b, int rightAt, double[] c, int tileAt) {
    DoubleVector c00 = DoubleVector.zero(SPECIES);
    DoubleVector c01 = c00;
    DoubleVector c02 = c00;
    DoubleVector c03 = c00;
    DoubleVector c10 = c00;
    DoubleVector c11 = c00;
    DoubleVector c12 = c00;
    DoubleVector c13 = c00;
    DoubleVector c20 = c00;
    DoubleVector c21 = c00;
    DoubleVector c22 = c00;
    DoubleVector c23 = c00;
    DoubleVector c30 = c00;
    DoubleVector c31 = c00;
    DoubleVector c32 = c00;
    DoubleVector c33 = c00;
    DoubleVector c40 = c00;
    DoubleVector c41 = c00;
    DoubleVector c42 = c00;
    DoubleVector c43 = c00;
    DoubleVector c50 = c00;
    DoubleVector c51 = c00;
    DoubleVector c52 = c00;
    DoubleVector c53 = c00;
    for (int k = 0; k < depth; k++) {
      DoubleVector b0 = DoubleVector.fromArray(SPECIES, b, rightAt + k * COLUMNS);
      DoubleVector b1 = DoubleVector.fromArray(SPECIES, b, rightAt + k * COLUMNS + LANES);
      DoubleVector b2 = DoubleVector.fromArray(SPECIES, b, rightAt + k * COLUMNS + 2 * LANES);
      DoubleVector b3 = DoubleVector.fromArray(SPECIES, b, rightAt + k * COLUMNS + 3 * LANES);
      DoubleVector a0 = DoubleVector.broadcast(SPECIES, a[leftAt + k]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      c02 = a0.fma(b2, c02);
      c03 = a0.fma(b3, c03);
      DoubleVector a1 = DoubleVector.broadcast(SPECIES, a[leftAt + k + DEPTH]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      c12 = a1.fma(b2, c12);
      c13 = a1.fma(b3, c13);
      DoubleVector a2 = DoubleVector.broadcast(SPECIES, a[leftAt + k + 2 * DEPTH]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      c22 = a2.fma(b2, c22);
      c23 = a2.fma(b3, c23);
      DoubleVector a3 = DoubleVector.broadcast(SPECIES, a[leftAt + k + 3 * DEPTH]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      c32 = a3.fma(b2, c32);
      c33 = a3.fma(b3, c33);
      DoubleVector a4 = DoubleVector.broadcast(SPECIES, a[leftAt + k + 4 * DEPTH]);
      c40 = a4.fma(b0, c40);
      c41 = a4.fma(b1, c41);
      c42 = a4.fma(b2, c42);
      c43 = a4.fma(b3, c43);
      DoubleVector a5 = DoubleVector.broadcast(SPECIES, a[leftAt + k + 5 * DEPTH]);
      c50 = a5.fma(b0, c50);
      c51 = a5.fma(b1, c51);
      c52 = a5.fma(b2, c52);
      c53 = a5.fma(b3, c53);
    }
    c00.add(DoubleVector.fromArray(SPECIES, c, tileAt)).intoArray(c, tileAt);
    c01.add(DoubleVector.fromArray(SPECIES, c, tileAt + LANES)).intoArray(c, tileAt + LANES);
    c02.add(DoubleVector.fromArray(SPECIES, c, tileAt + 2 * LANES))
        .intoArray(c, tileAt + 2 * LANES);
    c03.add(DoubleVector.fromArray(SPECIES, c, tileAt + 3 * LANES))
        .intoArray(c, tileAt + 3 * LANES);
    c10.add(DoubleVector.fromArray(SPECIES, c, tileAt + 4 * LANES))
        .intoArray(c, tileAt + 4 * LANES);
    c11.add(DoubleVector.fromArray(SPECIES, c, tileAt + 5 * LANES))
        .intoArray(c, tileAt + 5 * LANES);
    c12.add(DoubleVector.fromArray(SPECIES, c, tileAt + 6 * LANES))
        .intoArray(c, tileAt + 6 * LANES);
    c13.add(DoubleVector.fromArray(SPECIES, c, tileAt + 7 * LANES))
        .intoArray(c, tileAt + 7 * LANES);
    c20.add(DoubleVector.fromArray(SPECIES, c, tileAt + 8 * LANES))
        .intoArray(c, tileAt + 8 * LANES);
    c21.add(DoubleVector.fromArray(SPECIES, c, tileAt + 9 * LANES))
        .intoArray(c, tileAt + 9 * LANES);
    c22.add(DoubleVector.fromArray(SPECIES, c, tileAt + 10 * LANES))
        .intoArray(c, tileAt + 10 * LANES);
    c23.add(DoubleVector.fromArray(SPECIES, c, tileAt + 11 * LANES))
        .intoArray(c, tileAt + 11 * LANES);
    c30.add(DoubleVector.fromArray(SPECIES, c, tileAt + 12 * LANES))
        .intoArray(c, tileAt + 12 * LANES);
    c31.add(DoubleVector.fromArray(SPECIES, c, tileAt + 13 * LANES))
        .intoArray(c, tileAt + 13 * LANES);
    c32.add(DoubleVector.fromArray(SPECIES, c, tileAt + 14 * LANES))
        .intoArray(c, tileAt + 14 * LANES);
    c33.add(DoubleVector.fromArray(SPECIES, c, tileAt + 15 * LANES))
        .intoArray(c, tileAt + 15 * LANES);
    c40.add(DoubleVector.fromArray(SPECIES, c, tileAt + 16 * LANES))
        .intoArray(c, tileAt + 16 * LANES);
    c41.add(DoubleVector.fromArray(SPECIES, c, tileAt + 17 * LANES))
        .intoArray(c, tileAt + 17 * LANES);
    c42.add(DoubleVector.fromArray(SPECIES, c, tileAt + 18 * LANES))
        .intoArray(c, tileAt + 18 * LANES);
    c43.add(DoubleVector.fromArray(SPECIES, c, tileAt + 19 * LANES))
        .intoArray(c, tileAt + 19 * LANES);
    c50.add(DoubleVector.fromArray(SPECIES, c, tileAt + 20 * LANES))
        .intoArray(c, tileAt + 20 * LANES);
    c51.add(DoubleVector.fromArray(SPECIES, c, tileAt + 21 * LANES))
        .intoArray(c, tileAt + 21 * LANES);
    c52.add(DoubleVector.fromArray(SPECIES, c, tileAt + 22 * LANES))
        .intoArray(c, tileAt + 22 * LANES);
    c53.add(DoubleVector.fromArray(SPECIES, c, tileAt + 23 * LANES))
        .intoArray(c, tileAt + 23 * LANES);
  }

  private static void addNarrow(
      int depth, double[] a, int leftAt, double[] b, int rightAt, double[] c, int tileAt) {
    DoubleVector c00 = DoubleVector.zero(SPECIES);
    DoubleVector c01 = c00;
    DoubleVector c10 = c00;
    DoubleVector c11 = c00;
    DoubleVector c20 = c00;
    DoubleVector c21 = c00;
    DoubleVector c30 = c00;
    DoubleVector c31 = c00;
    DoubleVector c40 = c00;
    DoubleVector c41 = c00;
    DoubleVector c50 = c00;
    DoubleVector c51 = c00;
    for (int k = 0; k < depth; k++) {
      DoubleVector b0 = DoubleVector.fromArray(SPECIES, b, rightAt + k * COLUMNS);
      DoubleVector b1 = DoubleVector.fromArray(SPECIES, b, rightAt + k * COLUMNS + LANES);
      DoubleVector a0 = DoubleVector.broadcast(SPECIES, a[leftAt + k]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      DoubleVector a1 = DoubleVector.broadcast(SPECIES, a[leftAt + k + DEPTH]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      DoubleVector a2 = DoubleVector.broadcast(SPECIES, a[leftAt + k + 2 * DEPTH]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      DoubleVector a3 = DoubleVector.broadcast(SPECIES, a[leftAt + k + 3 * DEPTH]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      DoubleVector a4 = DoubleVector.broadcast(SPECIES, a[leftAt + k + 4 * DEPTH]);
      c40 = a4.fma(b0, c40);
      c41 = a4.fma(b1, c41);
      DoubleVector a5 = DoubleVector.broadcast(SPECIES, a[leftAt + k + 5 * DEPTH]);
      c50 = a5.fma(b0, c50);
      c51 = a5.fma(b1, c51);
    }
    c00.add(DoubleVector.fromArray(SPECIES, c, tileAt)).intoArray(c, tileAt);
    c01.add(DoubleVector.fromArray(SPECIES, c, tileAt + LANES)).intoArray(c, tileAt + LANES);
    c10.add(DoubleVector.fromArray(SPECIES, c, tileAt + 2 * LANES))
        .intoArray(c, tileAt + 2 * LANES);
    c11.add(DoubleVector.fromArray(SPECIES, c, tileAt + 3 * LANES))
        .intoArray(c, tileAt + 3 * LANES);
    c20.add(DoubleVector.fromArray(SPECIES, c, tileAt + 4 * LANES))
        .intoArray(c, tileAt + 4 * LANES);
    c21.add(DoubleVector.fromArray(SPECIES, c, tileAt + 5 * LANES))
        .intoArray(c, tileAt + 5 * LANES);
    c30.add(DoubleVector.fromArray(SPECIES, c, tileAt + 6 * LANES))
        .intoArray(c, tileAt + 6 * LANES);
    c31.add(DoubleVector.fromArray(SPECIES, c, tileAt + 7 * LANES))
        .intoArray(c, tileAt + 7 * LANES);
    c40.add(DoubleVector.fromArray(SPECIES, c, tileAt + 8 * LANES))
        .intoArray(c, tileAt + 8 * LANES);
    c41.add(DoubleVector.fromArray(SPECIES, c, tileAt + 9 * LANES))
        .intoArray(c, tileAt + 9 * LANES);
    c50.add(DoubleVector.fromArray(SPECIES, c, tileAt + 10 * LANES))
        .intoArray(c, tileAt + 10 * LANES);
    c51.add(DoubleVector.fromArray(SPECIES, c, tileAt + 11 * LANES))
        .intoArray(c, tileAt + 11 * LANES);
  }
}
