package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Transposes;
import java.util.Arrays;

/** Work on each entry of a matrix. */
final class Entries {
  /**
   * A transposing copy takes so many rows at a time, whose cache lines last for the next columns.
   */
  private static final int BAND = 64;

  private static final int TRIANGLE_BAND = 48;

  /** A copy of one entry, in multiply-adds of a product. */
  private static final int COPY_WORK = 8;

  /** Entries within this power of two of 1 can be squared and summed. */
  private static final int SAFE_EXPONENT = 300;

  private Entries() {}

  static void clear(Matrix matrix) {
    fill(matrix.real(), 0);
    if (matrix.isComplex()) {
      fill(matrix.imaginary(), 0);
    }
  }

  /** Clears what lies below the diagonal. */
  static void keepUpper(Matrix matrix) {
    if (matrix.runsDown()) {
      for (int j = 0; j < Math.min(matrix.columns(), matrix.rows() - 1); j++) {
        clear(matrix.below(j + 1, j));
      }
    } else {
      for (int i = 1; i < matrix.rows(); i++) {
        clear(matrix.block(i, 0, 1, Math.min(i, matrix.columns())));
      }
    }
  }

  static void fill(Matrix real, double value) {
    Matrix m = real.downwards();
    for (int j = 0; j < m.columns() && m.rows() > 0; j++) {
      int at = m.index(0, j);
      if (m.rowStep() == 1) {
        Arrays.fill(m.data(), at, at + m.rows(), value);
      } else {
        for (int i = 0; i < m.rows(); i++) {
          m.data()[at + i * m.rowStep()] = value;
        }
      }
    }
  }

  /** As the other {@code copy}, on several threads if there is much. */
  static void copy(Matrix source, Matrix target, CpuContext cpu) {
    Matrix from = source.rows() >= source.columns() ? source : source.transposed();
    Matrix to = source.rows() >= source.columns() ? target : target.transposed();
    Shares.run(
        from.rows(),
        (double) COPY_WORK * (double) from.size(),
        cpu,
        (first, count) -> copy(from.rowRange(first, count), to.rowRange(first, count)));
  }

  /** Copies a square matrix's lower triangle, and clears the rest of the target. */
  static void copyLower(Matrix source, Matrix target, CpuContext cpu) {
    int n = source.rows();
    Shares.forEach(
        Math.ceilDiv(n, TRIANGLE_BAND),
        COPY_WORK / 2.0 * n * n,
        cpu,
        band -> {
          int first = (int) band * TRIANGLE_BAND;
          int count = Math.min(TRIANGLE_BAND, n - first);
          copy(
              source.block(first, first, n - first, count),
              target.block(first, first, n - first, count));
          keepUpper(target.block(first, first, count, count).transposed());
          clear(target.block(0, first, first, count));
        });
  }

  /** Copies to a matrix of the same shape, which is complex if the source is. */
  static void copy(Matrix source, Matrix target) {
    copyReal(source, target);
    if (source.isComplex()) {
      copyReal(source.imaginary(), target.imaginary());
      if (source.imagSign() != target.imagSign()) {
        negate(target.imaginary());
      }
    } else if (target.isComplex()) {
      fill(target.imaginary(), 0);
    }
  }

  static void scale(Matrix matrix, double factor) {
    Matrix m = matrix.real().downwards();
    double[] data = m.data();
    for (int j = 0; j < m.columns(); j++) {
      int at = m.index(0, j);
      if (m.rowStep() == 1) {
        for (int i = at, end = at + m.rows(); i < end; i++) {
          data[i] *= factor;
        }
      } else {
        for (int i = 0; i < m.rows(); i++) {
          data[at + i * m.rowStep()] *= factor;
        }
      }
    }
    if (matrix.isComplex()) {
      scale(matrix.imaginary(), factor);
    }
  }

  static void scale(Matrix vector, Scalar factor) {
    if (factor.im() == 0) {
      scale(vector, factor.re());
      return;
    }
    Matrix v = vector.downwards();
    double[] data = v.data();
    double im = v.imagSign() * factor.im();
    for (int left = v.rows(), i = v.at(); left > 0; left--, i += v.rowStep()) {
      double real = data[i];
      data[i] = real * factor.re() - data[i + v.imagShift()] * im;
      data[i + v.imagShift()] = real * im + data[i + v.imagShift()] * factor.re();
    }
  }

  /** Divides as {@link Scalar#over} does, since a pivot's inverse might overflow. */
  static void divide(Matrix vector, Scalar divisor) {
    if (divisor.im() != 0) {
      double larger = Math.max(Math.abs(divisor.re()), Math.abs(divisor.im()));
      Scalar turn = divisor.conjugate().over(Scalar.of(larger));
      scale(vector, turn);
      divide(vector, Scalar.of(divisor.times(turn).re()));
      return;
    }
    Matrix v = vector.downwards();
    double[] data = v.data();
    double by = divisor.re();
    if (v.rowStep() == 1) {
      for (int i = v.at(), end = v.at() + v.rows(); i < end; i++) {
        data[i] /= by;
      }
    } else {
      for (int i = 0; i < v.rows(); i++) {
        data[v.index(i, 0)] /= by;
      }
    }
    if (v.isComplex()) {
      divide(v.imaginary(), divisor);
    }
  }

  static void swapRows(Matrix matrix, int first, int second) {
    if (first == second) {
      return;
    }
    double[] data = matrix.data();
    int a = matrix.index(first, 0);
    int b = matrix.index(second, 0);
    int step = matrix.columnStep();
    if (step == 1) {
      double[] kept = Arrays.copyOfRange(data, a, a + matrix.columns());
      System.arraycopy(data, b, data, a, kept.length);
      System.arraycopy(kept, 0, data, b, kept.length);
    } else {
      for (int j = 0; j < matrix.columns(); j++) {
        double kept = data[a + j * step];
        data[a + j * step] = data[b + j * step];
        data[b + j * step] = kept;
      }
    }
    if (matrix.isComplex()) {
      swapRows(matrix.imaginary(), first, second);
    }
  }

  /** The largest magnitude of a real or imaginary part, or NaN if one is that. */
  static double largest(Matrix matrix) {
    Matrix m = matrix.real().downwards();
    double[] data = m.data();
    long largest = 0; // magnitudes are in the order of their bits, with NaN last
    for (int j = 0; j < m.columns(); j++) {
      int at = m.index(0, j);
      if (m.rowStep() == 1) {
        for (int i = at, end = at + m.rows(); i < end; i++) {
          largest = Math.max(largest, Double.doubleToRawLongBits(data[i]) & Long.MAX_VALUE);
        }
      } else {
        for (int i = 0; i < m.rows(); i++) {
          largest = Math.max(largest, Double.doubleToRawLongBits(m.re(i, j)) & Long.MAX_VALUE);
        }
      }
    }
    double real = Double.longBitsToDouble(largest);
    return matrix.isComplex() ? Math.max(real, largest(matrix.imaginary())) : real;
  }

  /**
   * Multiplies a matrix by a power of two, if it is too large or too small to square.
   *
   * @return that power, or NaN if an entry is not finite
   */
  static double bringIntoRange(Matrix matrix) {
    double largest = largest(matrix);
    if (!Double.isFinite(largest)) {
      return Double.NaN;
    }
    int exponent = largest == 0 ? 0 : Math.getExponent(largest);
    double factor = Math.scalb(1.0, Math.clamp(exponent, -SAFE_EXPONENT, SAFE_EXPONENT) - exponent);
    if (factor != 1) {
      scale(matrix, factor);
    }
    return factor;
  }

  /** The Euclidean length of a column, however large or small its entries are. */
  static double length(Matrix column, CpuContext cpu) {
    double squares = Products.dot(column, column, cpu).re();
    if (Scalar.isSafe(squares)) {
      return Math.sqrt(squares);
    }
    double largest = largest(column);
    if (largest == 0 || !Double.isFinite(largest)) {
      return largest;
    }
    double factor = Math.scalb(1.0, -Math.getExponent(largest));
    double sum = 0;
    for (int i = 0; i < column.rows(); i++) {
      Scalar entry = column.get(i, 0).times(factor);
      sum += entry.re() * entry.re() + entry.im() * entry.im();
    }
    return Math.sqrt(sum) / factor;
  }

  /** Subtracts from zero, so that a zero stays positive. */
  private static void negate(Matrix real) {
    Matrix m = real.downwards();
    for (int j = 0; j < m.columns(); j++) {
      for (int i = 0; i < m.rows(); i++) {
        m.data()[m.index(i, j)] = 0 - m.re(i, j);
      }
    }
  }

  private static void copyReal(Matrix source, Matrix target) {
    Matrix from = target.runsDown() ? source : source.transposed();
    Matrix to = target.downwards();
    if (from.rowStep() == 1 && to.rowStep() == 1 && to.rows() > 0) {
      for (int j = 0; j < to.columns(); j++) {
        System.arraycopy(from.data(), from.index(0, j), to.data(), to.index(0, j), to.rows());
      }
      return;
    }
    if (from.columnStep() == 1 && to.rowStep() == 1 && Math.min(to.rows(), to.columns()) > 4) {
      Transposes.copy(
          from.data(),
          from.at(),
          from.rowStep(),
          to.data(),
          to.at(),
          to.columnStep(),
          to.rows(),
          to.columns());
    } else if (to.rows() < Math.min(to.columns(), COPY_WORK)) {
      copyInBands(from.transposed(), to.transposed());
    } else {
      copyInBands(from, to);
    }
  }

  private static void copyInBands(Matrix from, Matrix to) {
    for (int row = 0; row < to.rows(); row += BAND) {
      int count = Math.min(BAND, to.rows() - row);
      for (int j = 0; j < to.columns(); j++) {
        JavaArrays.copy(
            from.data(),
            from.index(row, j),
            from.rowStep(),
            to.data(),
            to.index(row, j),
            to.rowStep(),
            count);
      }
    }
  }
}
