package dev.fuselage.internal.cpu.matmul;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * A tile of floats in vector registers: 6 by 4 of the 32 that AVX-512 has, and otherwise 6 by 2.
 *
 * <p>The method is flat because a vector that passes to a helper that is not inlined gets boxed.
 */
final class VectorFloatKernel implements MicroKernel {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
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
      addWide(depth, (float[]) left, leftAt, (float[]) right, rightAt, (float[]) tile, tileAt);
    } else {
      addNarrow(depth, (float[]) left, leftAt, (float[]) right, rightAt, (float[]) tile, tileAt);
    }
  }

  private static void addWide(
      int depth, float[] a, int leftAt, float[] b, int rightAt, float[] c, int tileAt) {
    FloatVector c00 = FloatVector.zero(SPECIES);
    FloatVector c01 = c00;
    FloatVector c02 = c00;
    FloatVector c03 = c00;
    FloatVector c10 = c00;
    FloatVector c11 = c00;
    FloatVector c12 = c00;
    FloatVector c13 = c00;
    FloatVector c20 = c00;
    FloatVector c21 = c00;
    FloatVector c22 = c00;
    FloatVector c23 = c00;
    FloatVector c30 = c00;
    FloatVector c31 = c00;
    FloatVector c32 = c00;
    FloatVector c33 = c00;
    FloatVector c40 = c00;
    FloatVector c41 = c00;
    FloatVector c42 = c00;
    FloatVector c43 = c00;
    FloatVector c50 = c00;
    FloatVector c51 = c00;
    FloatVector c52 = c00;
    FloatVector c53 = c00;
    for (int k = 0; k < depth; k++) {
      FloatVector b0 = FloatVector.fromArray(SPECIES, b, rightAt + k * COLUMNS);
      FloatVector b1 = FloatVector.fromArray(SPECIES, b, rightAt + k * COLUMNS + LANES);
      FloatVector b2 = FloatVector.fromArray(SPECIES, b, rightAt + k * COLUMNS + 2 * LANES);
      FloatVector b3 = FloatVector.fromArray(SPECIES, b, rightAt + k * COLUMNS + 3 * LANES);
      FloatVector a0 = FloatVector.broadcast(SPECIES, a[leftAt + k]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      c02 = a0.fma(b2, c02);
      c03 = a0.fma(b3, c03);
      FloatVector a1 = FloatVector.broadcast(SPECIES, a[leftAt + k + DEPTH]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      c12 = a1.fma(b2, c12);
      c13 = a1.fma(b3, c13);
      FloatVector a2 = FloatVector.broadcast(SPECIES, a[leftAt + k + 2 * DEPTH]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      c22 = a2.fma(b2, c22);
      c23 = a2.fma(b3, c23);
      FloatVector a3 = FloatVector.broadcast(SPECIES, a[leftAt + k + 3 * DEPTH]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      c32 = a3.fma(b2, c32);
      c33 = a3.fma(b3, c33);
      FloatVector a4 = FloatVector.broadcast(SPECIES, a[leftAt + k + 4 * DEPTH]);
      c40 = a4.fma(b0, c40);
      c41 = a4.fma(b1, c41);
      c42 = a4.fma(b2, c42);
      c43 = a4.fma(b3, c43);
      FloatVector a5 = FloatVector.broadcast(SPECIES, a[leftAt + k + 5 * DEPTH]);
      c50 = a5.fma(b0, c50);
      c51 = a5.fma(b1, c51);
      c52 = a5.fma(b2, c52);
      c53 = a5.fma(b3, c53);
    }
    c00.add(FloatVector.fromArray(SPECIES, c, tileAt)).intoArray(c, tileAt);
    c01.add(FloatVector.fromArray(SPECIES, c, tileAt + LANES)).intoArray(c, tileAt + LANES);
    c02.add(FloatVector.fromArray(SPECIES, c, tileAt + 2 * LANES)).intoArray(c, tileAt + 2 * LANES);
    c03.add(FloatVector.fromArray(SPECIES, c, tileAt + 3 * LANES)).intoArray(c, tileAt + 3 * LANES);
    c10.add(FloatVector.fromArray(SPECIES, c, tileAt + 4 * LANES)).intoArray(c, tileAt + 4 * LANES);
    c11.add(FloatVector.fromArray(SPECIES, c, tileAt + 5 * LANES)).intoArray(c, tileAt + 5 * LANES);
    c12.add(FloatVector.fromArray(SPECIES, c, tileAt + 6 * LANES)).intoArray(c, tileAt + 6 * LANES);
    c13.add(FloatVector.fromArray(SPECIES, c, tileAt + 7 * LANES)).intoArray(c, tileAt + 7 * LANES);
    c20.add(FloatVector.fromArray(SPECIES, c, tileAt + 8 * LANES)).intoArray(c, tileAt + 8 * LANES);
    c21.add(FloatVector.fromArray(SPECIES, c, tileAt + 9 * LANES)).intoArray(c, tileAt + 9 * LANES);
    c22.add(FloatVector.fromArray(SPECIES, c, tileAt + 10 * LANES))
        .intoArray(c, tileAt + 10 * LANES);
    c23.add(FloatVector.fromArray(SPECIES, c, tileAt + 11 * LANES))
        .intoArray(c, tileAt + 11 * LANES);
    c30.add(FloatVector.fromArray(SPECIES, c, tileAt + 12 * LANES))
        .intoArray(c, tileAt + 12 * LANES);
    c31.add(FloatVector.fromArray(SPECIES, c, tileAt + 13 * LANES))
        .intoArray(c, tileAt + 13 * LANES);
    c32.add(FloatVector.fromArray(SPECIES, c, tileAt + 14 * LANES))
        .intoArray(c, tileAt + 14 * LANES);
    c33.add(FloatVector.fromArray(SPECIES, c, tileAt + 15 * LANES))
        .intoArray(c, tileAt + 15 * LANES);
    c40.add(FloatVector.fromArray(SPECIES, c, tileAt + 16 * LANES))
        .intoArray(c, tileAt + 16 * LANES);
    c41.add(FloatVector.fromArray(SPECIES, c, tileAt + 17 * LANES))
        .intoArray(c, tileAt + 17 * LANES);
    c42.add(FloatVector.fromArray(SPECIES, c, tileAt + 18 * LANES))
        .intoArray(c, tileAt + 18 * LANES);
    c43.add(FloatVector.fromArray(SPECIES, c, tileAt + 19 * LANES))
        .intoArray(c, tileAt + 19 * LANES);
    c50.add(FloatVector.fromArray(SPECIES, c, tileAt + 20 * LANES))
        .intoArray(c, tileAt + 20 * LANES);
    c51.add(FloatVector.fromArray(SPECIES, c, tileAt + 21 * LANES))
        .intoArray(c, tileAt + 21 * LANES);
    c52.add(FloatVector.fromArray(SPECIES, c, tileAt + 22 * LANES))
        .intoArray(c, tileAt + 22 * LANES);
    c53.add(FloatVector.fromArray(SPECIES, c, tileAt + 23 * LANES))
        .intoArray(c, tileAt + 23 * LANES);
  }

  private static void addNarrow(
      int depth, float[] a, int leftAt, float[] b, int rightAt, float[] c, int tileAt) {
    FloatVector c00 = FloatVector.zero(SPECIES);
    FloatVector c01 = c00;
    FloatVector c10 = c00;
    FloatVector c11 = c00;
    FloatVector c20 = c00;
    FloatVector c21 = c00;
    FloatVector c30 = c00;
    FloatVector c31 = c00;
    FloatVector c40 = c00;
    FloatVector c41 = c00;
    FloatVector c50 = c00;
    FloatVector c51 = c00;
    for (int k = 0; k < depth; k++) {
      FloatVector b0 = FloatVector.fromArray(SPECIES, b, rightAt + k * COLUMNS);
      FloatVector b1 = FloatVector.fromArray(SPECIES, b, rightAt + k * COLUMNS + LANES);
      FloatVector a0 = FloatVector.broadcast(SPECIES, a[leftAt + k]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      FloatVector a1 = FloatVector.broadcast(SPECIES, a[leftAt + k + DEPTH]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      FloatVector a2 = FloatVector.broadcast(SPECIES, a[leftAt + k + 2 * DEPTH]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      FloatVector a3 = FloatVector.broadcast(SPECIES, a[leftAt + k + 3 * DEPTH]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      FloatVector a4 = FloatVector.broadcast(SPECIES, a[leftAt + k + 4 * DEPTH]);
      c40 = a4.fma(b0, c40);
      c41 = a4.fma(b1, c41);
      FloatVector a5 = FloatVector.broadcast(SPECIES, a[leftAt + k + 5 * DEPTH]);
      c50 = a5.fma(b0, c50);
      c51 = a5.fma(b1, c51);
    }
    c00.add(FloatVector.fromArray(SPECIES, c, tileAt)).intoArray(c, tileAt);
    c01.add(FloatVector.fromArray(SPECIES, c, tileAt + LANES)).intoArray(c, tileAt + LANES);
    c10.add(FloatVector.fromArray(SPECIES, c, tileAt + 2 * LANES)).intoArray(c, tileAt + 2 * LANES);
    c11.add(FloatVector.fromArray(SPECIES, c, tileAt + 3 * LANES)).intoArray(c, tileAt + 3 * LANES);
    c20.add(FloatVector.fromArray(SPECIES, c, tileAt + 4 * LANES)).intoArray(c, tileAt + 4 * LANES);
    c21.add(FloatVector.fromArray(SPECIES, c, tileAt + 5 * LANES)).intoArray(c, tileAt + 5 * LANES);
    c30.add(FloatVector.fromArray(SPECIES, c, tileAt + 6 * LANES)).intoArray(c, tileAt + 6 * LANES);
    c31.add(FloatVector.fromArray(SPECIES, c, tileAt + 7 * LANES)).intoArray(c, tileAt + 7 * LANES);
    c40.add(FloatVector.fromArray(SPECIES, c, tileAt + 8 * LANES)).intoArray(c, tileAt + 8 * LANES);
    c41.add(FloatVector.fromArray(SPECIES, c, tileAt + 9 * LANES)).intoArray(c, tileAt + 9 * LANES);
    c50.add(FloatVector.fromArray(SPECIES, c, tileAt + 10 * LANES))
        .intoArray(c, tileAt + 10 * LANES);
    c51.add(FloatVector.fromArray(SPECIES, c, tileAt + 11 * LANES))
        .intoArray(c, tileAt + 11 * LANES);
  }
}
