package dev.fuselage.internal.cpu.linalg;

import static jdk.incubator.vector.DoubleVector.SPECIES_256;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import jdk.incubator.vector.DoubleVector;

/**
 * The column loops on vectors of four lanes. They wait for memory, so wider ones would gain little.
 * Each method is flat, since a vector that passes to a helper gets boxed.
 */
final class VectorColumnLoops extends ColumnLoops {
  static final int BITS = 256;

  private static final int LANES = 4;

  /** A vector is cast before it is stored, for the reason that {@code VectorClass.pin} gives. */
  private static final Class<? extends DoubleVector> EXACT = zero(SPECIES_256).getClass();

  @Override
  void dot(
      double[] a,
      int at,
      int pitch,
      int count,
      int length,
      double[] x,
      int xAt,
      double sign,
      double[] y,
      int yAt,
      int yStep) {
    int whole = length & -SLOTS;
    int j = 0;
    for (; j + GROUP <= count; j += GROUP) {
      int c0 = at + j * pitch;
      int c1 = c0 + pitch;
      int c2 = c1 + pitch;
      int c3 = c2 + pitch;
      DoubleVector low0 = zero(SPECIES_256);
      DoubleVector low1 = low0;
      DoubleVector low2 = low0;
      DoubleVector low3 = low0;
      DoubleVector high0 = low0;
      DoubleVector high1 = low0;
      DoubleVector high2 = low0;
      DoubleVector high3 = low0;
      for (int i = 0; i < whole; i += SLOTS) {
        DoubleVector low = fromArray(SPECIES_256, x, xAt + i);
        DoubleVector high = fromArray(SPECIES_256, x, xAt + i + LANES);
        low0 = fromArray(SPECIES_256, a, c0 + i).fma(low, low0);
        high0 = fromArray(SPECIES_256, a, c0 + i + LANES).fma(high, high0);
        low1 = fromArray(SPECIES_256, a, c1 + i).fma(low, low1);
        high1 = fromArray(SPECIES_256, a, c1 + i + LANES).fma(high, high1);
        low2 = fromArray(SPECIES_256, a, c2 + i).fma(low, low2);
        high2 = fromArray(SPECIES_256, a, c2 + i + LANES).fma(high, high2);
        low3 = fromArray(SPECIES_256, a, c3 + i).fma(low, low3);
        high3 = fromArray(SPECIES_256, a, c3 + i + LANES).fma(high, high3);
      }
      DoubleVector v0 = low0.add(high0);
      DoubleVector v1 = low1.add(high1);
      DoubleVector v2 = low2.add(high2);
      DoubleVector v3 = low3.add(high3);
      double s0 = (v0.lane(0) + v0.lane(1)) + (v0.lane(2) + v0.lane(3));
      double s1 = (v1.lane(0) + v1.lane(1)) + (v1.lane(2) + v1.lane(3));
      double s2 = (v2.lane(0) + v2.lane(1)) + (v2.lane(2) + v2.lane(3));
      double s3 = (v3.lane(0) + v3.lane(1)) + (v3.lane(2) + v3.lane(3));
      for (int i = whole; i < length; i++) {
        s0 = Math.fma(a[c0 + i], x[xAt + i], s0);
        s1 = Math.fma(a[c1 + i], x[xAt + i], s1);
        s2 = Math.fma(a[c2 + i], x[xAt + i], s2);
        s3 = Math.fma(a[c3 + i], x[xAt + i], s3);
      }
      y[yAt + j * yStep] += sign * s0;
      y[yAt + (j + 1) * yStep] += sign * s1;
      y[yAt + (j + 2) * yStep] += sign * s2;
      y[yAt + (j + 3) * yStep] += sign * s3;
    }
    for (; j < count; j++) {
      int column = at + j * pitch;
      DoubleVector low = zero(SPECIES_256);
      DoubleVector high = low;
      for (int i = 0; i < whole; i += SLOTS) {
        low = fromArray(SPECIES_256, a, column + i).fma(fromArray(SPECIES_256, x, xAt + i), low);
        high =
            fromArray(SPECIES_256, a, column + i + LANES)
                .fma(fromArray(SPECIES_256, x, xAt + i + LANES), high);
      }
      DoubleVector v = low.add(high);
      double sum = (v.lane(0) + v.lane(1)) + (v.lane(2) + v.lane(3));
      for (int i = whole; i < length; i++) {
        sum = Math.fma(a[column + i], x[xAt + i], sum);
      }
      y[yAt + j * yStep] += sign * sum;
    }
  }

  @Override
  void combine(
      double[] a,
      int at,
      int pitch,
      int count,
      int length,
      double[] x,
      int xAt,
      int xStep,
      double sign,
      double[] y,
      int yAt) {
    int whole = length & -LANES;
    int j = 0;
    for (; j + GROUP <= count; j += GROUP) {
      int c0 = at + j * pitch;
      int c1 = c0 + pitch;
      int c2 = c1 + pitch;
      int c3 = c2 + pitch;
      double f0 = sign * x[xAt + j * xStep];
      double f1 = sign * x[xAt + (j + 1) * xStep];
      double f2 = sign * x[xAt + (j + 2) * xStep];
      double f3 = sign * x[xAt + (j + 3) * xStep];
      DoubleVector v0 = broadcast(SPECIES_256, f0);
      DoubleVector v1 = broadcast(SPECIES_256, f1);
      DoubleVector v2 = broadcast(SPECIES_256, f2);
      DoubleVector v3 = broadcast(SPECIES_256, f3);
      for (int i = 0; i < whole; i += LANES) {
        DoubleVector sum = fromArray(SPECIES_256, y, yAt + i);
        sum = fromArray(SPECIES_256, a, c0 + i).fma(v0, sum);
        sum = fromArray(SPECIES_256, a, c1 + i).fma(v1, sum);
        sum = fromArray(SPECIES_256, a, c2 + i).fma(v2, sum);
        EXACT.cast(fromArray(SPECIES_256, a, c3 + i).fma(v3, sum)).intoArray(y, yAt + i);
      }
      for (int i = whole; i < length; i++) {
        double half = Math.fma(a[c1 + i], f1, Math.fma(a[c0 + i], f0, y[yAt + i]));
        y[yAt + i] = Math.fma(a[c3 + i], f3, Math.fma(a[c2 + i], f2, half));
      }
    }
    for (; j < count; j++) {
      int column = at + j * pitch;
      double factor = sign * x[xAt + j * xStep];
      DoubleVector v = broadcast(SPECIES_256, factor);
      for (int i = 0; i < whole; i += LANES) {
        DoubleVector sum = fromArray(SPECIES_256, y, yAt + i);
        EXACT.cast(fromArray(SPECIES_256, a, column + i).fma(v, sum)).intoArray(y, yAt + i);
      }
      for (int i = whole; i < length; i++) {
        y[yAt + i] = Math.fma(a[column + i], factor, y[yAt + i]);
      }
    }
  }

  @Override
  void dotAndCombine(
      double[] a,
      int at,
      int pitch,
      int length,
      double[] x,
      int xAt,
      double[] y,
      int yAt,
      double[] factors) {
    DoubleVector f0 = broadcast(SPECIES_256, factors[0]);
    DoubleVector f1 = broadcast(SPECIES_256, factors[1]);
    DoubleVector f2 = broadcast(SPECIES_256, factors[2]);
    DoubleVector f3 = broadcast(SPECIES_256, factors[3]);
    DoubleVector s0 = zero(SPECIES_256);
    DoubleVector s1 = s0;
    DoubleVector s2 = s0;
    DoubleVector s3 = s0;
    int c1 = at + pitch;
    int c2 = c1 + pitch;
    int c3 = c2 + pitch;
    for (int i = 0; i < length; i += LANES) {
      DoubleVector other = fromArray(SPECIES_256, x, xAt + i);
      DoubleVector a0 = fromArray(SPECIES_256, a, at + i);
      DoubleVector a1 = fromArray(SPECIES_256, a, c1 + i);
      DoubleVector a2 = fromArray(SPECIES_256, a, c2 + i);
      DoubleVector a3 = fromArray(SPECIES_256, a, c3 + i);
      s0 = a0.fma(other, s0);
      s1 = a1.fma(other, s1);
      s2 = a2.fma(other, s2);
      s3 = a3.fma(other, s3);
      DoubleVector half = a1.fma(f1, a0.fma(f0, fromArray(SPECIES_256, y, yAt + i)));
      EXACT.cast(a3.fma(f3, a2.fma(f2, half))).intoArray(y, yAt + i);
    }
    factors[0] = (s0.lane(0) + s0.lane(1)) + (s0.lane(2) + s0.lane(3));
    factors[1] = (s1.lane(0) + s1.lane(1)) + (s1.lane(2) + s1.lane(3));
    factors[2] = (s2.lane(0) + s2.lane(1)) + (s2.lane(2) + s2.lane(3));
    factors[3] = (s3.lane(0) + s3.lane(1)) + (s3.lane(2) + s3.lane(3));
  }
}
