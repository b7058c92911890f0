package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.matmul.Processor;
import dev.fuselage.internal.scalar.ScalarType;

/** Scalar chains of multiply-adds, for products too narrow for vectors. Indices count elements. */
abstract class Chains {
  private static final Chains DOUBLES = new OfDoubles();
  private static final Chains FLOATS = new OfFloats();

  static Chains of(ScalarType type) {
    return type == ScalarType.F64 ? DOUBLES : FLOATS;
  }

  /**
   * Adds to each of {@code count} sums the product of a vector and a column of a matrix, as one
   * chain from zero. Four chains run side by side, which hides their latency.
   *
   * @param down the matrix's step along a column
   * @param across its step from one column to the next
   */
  abstract void addProducts(
      Object vector,
      int at,
      int step,
      Object matrix,
      int from,
      int down,
      int across,
      int depth,
      Object sums,
      int to,
      int count);

  /** Adds to each of {@code count} sums its own term. */
  abstract void addEach(Object terms, int from, Object sums, int to, int count);

  /** Adds to each of {@code count} sums the total of its own ring, taken in pairs. */
  abstract void addRings(Object rings, int from, Object sums, int to, int count);

  private static final class OfDoubles extends Chains {
    @Override
    void addProducts(
        Object vector,
        int at,
        int step,
        Object matrix,
        int from,
        int down,
        int across,
        int depth,
        Object sums,
        int to,
        int count) {
      double[] x = (double[]) vector;
      double[] m = (double[]) matrix;
      double[] out = (double[]) sums;
      int column = 0;
      for (; column + 4 <= count; column += 4) {
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        for (int k = 0, i = at, j = from + column * across; k < depth; k++, i += step, j += down) {
          double factor = x[i];
          s0 = multiplyAdd(factor, m[j], s0);
          s1 = multiplyAdd(factor, m[j + across], s1);
          s2 = multiplyAdd(factor, m[j + 2 * across], s2);
          s3 = multiplyAdd(factor, m[j + 3 * across], s3);
        }
        out[to + column] += s0;
        out[to + column + 1] += s1;
        out[to + column + 2] += s2;
        out[to + column + 3] += s3;
      }
      for (; column < count; column++) {
        double sum = 0;
        for (int k = 0, i = at, j = from + column * across; k < depth; k++, i += step, j += down) {
          sum = multiplyAdd(x[i], m[j], sum);
        }
        out[to + column] += sum;
      }
    }

    @Override
    void addEach(Object terms, int from, Object sums, int to, int count) {
      double[] in = (double[]) terms;
      double[] out = (double[]) sums;
      for (int i = 0; i < count; i++) {
        out[to + i] += in[from + i];
      }
    }

    @Override
    void addRings(Object rings, int from, Object sums, int to, int count) {
      double[] in = (double[]) rings;
      double[] out = (double[]) sums;
      for (int i = 0, at = from; i < count; i++, at += Mode.FIXED_RING_LENGTH) {
        out[to + i] += (four(in, at) + four(in, at + 4)) + (four(in, at + 8) + four(in, at + 12));
      }
    }

    private static double four(double[] in, int at) {
      return (in[at] + in[at + 1]) + (in[at + 2] + in[at + 3]);
    }

    private static double multiplyAdd(double a, double b, double c) {
      return Processor.HAS_FMA ? Math.fma(a, b, c) : a * b + c;
    }
  }

  private static final class OfFloats extends Chains {
    @Override
    void addProducts(
        Object vector,
        int at,
        int step,
        Object matrix,
        int from,
        int down,
        int across,
        int depth,
        Object sums,
        int to,
        int count) {
      float[] x = (float[]) vector;
      float[] m = (float[]) matrix;
      float[] out = (float[]) sums;
      int column = 0;
      for (; column + 4 <= count; column += 4) {
        float s0 = 0;
        float s1 = 0;
        float s2 = 0;
        float s3 = 0;
        for (int k = 0, i = at, j = from + column * across; k < depth; k++, i += step, j += down) {
          float factor = x[i];
          s0 = multiplyAdd(factor, m[j], s0);
          s1 = multiplyAdd(factor, m[j + across], s1);
          s2 = multiplyAdd(factor, m[j + 2 * across], s2);
          s3 = multiplyAdd(factor, m[j + 3 * across], s3);
        }
        out[to + column] += s0;
        out[to + column + 1] += s1;
        out[to + column + 2] += s2;
        out[to + column + 3] += s3;
      }
      for (; column < count; column++) {
        float sum = 0;
        for (int k = 0, i = at, j = from + column * across; k < depth; k++, i += step, j += down) {
          sum = multiplyAdd(x[i], m[j], sum);
        }
        out[to + column] += sum;
      }
    }

    @Override
    void addEach(Object terms, int from, Object sums, int to, int count) {
      float[] in = (float[]) terms;
      float[] out = (float[]) sums;
      for (int i = 0; i < count; i++) {
        out[to + i] += in[from + i];
      }
    }

    @Override
    void addRings(Object rings, int from, Object sums, int to, int count) {
      float[] in = (float[]) rings;
      float[] out = (float[]) sums;
      for (int i = 0, at = from; i < count; i++, at += Mode.FIXED_RING_LENGTH) {
        out[to + i] += (four(in, at) + four(in, at + 4)) + (four(in, at + 8) + four(in, at + 12));
      }
    }

    private static float four(float[] in, int at) {
      return (in[at] + in[at + 1]) + (in[at + 2] + in[at + 3]);
    }

    private static float multiplyAdd(float a, float b, float c) {
      return Processor.HAS_FMA ? Math.fma(a, b, c) : a * b + c;
    }
  }
}
