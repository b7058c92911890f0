package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The matrix exponential, by scaling, a Padé approximant and squaring. The scale is chosen from the
 * norms of powers, which may be far below the powers of the norm (Al-Mohy and Higham, 2009).
 */
final class Exponential {
  private static final int DEGREE = 13;

  /** The size up to which the approximant's backward error is below one rounding. */
  private static final double REACH = 4.25;

  /** The first coefficient of that error's series: 13!² / (26! 27!). */
  private static final double LEADING_ERROR = 8.829961602018678e-36;

  /** A matrix is brought below this power of two first, so that its sixth power is finite. */
  private static final int LARGEST_EXPONENT = 100;

  private final int order;
  private final boolean isComplex;
  private final Scratch scratch;
  private final CpuContext cpu;

  private Exponential(Matrix a, Scratch scratch, CpuContext cpu) {
    this.order = a.rows();
    this.isComplex = a.isComplex();
    this.scratch = scratch;
    this.cpu = cpu;
  }

  /** Of contiguous columns, which are overwritten; or null if an entry makes all of it NaN. */
  static @Nullable Matrix of(Matrix a, Scratch scratch, CpuContext cpu) {
    Exponential exponential = new Exponential(a, scratch, cpu);
    if (isUpper(a) && isUpper(a.transposed())) {
      Matrix diagonal = scratch.zeros(a.rows(), a.rows(), a.isComplex());
      exponential.setDiagonal(diagonal, a, 0);
      return diagonal;
    }
    if (!Double.isFinite(Entries.largest(a))) {
      return null;
    }
    Balance balance = Balance.apply(a, cpu);
    balance.undoOnBothSides(exponential.of(a), a);
    return a;
  }

  private Matrix of(Matrix a) {
    int halvings = Math.max(Math.getExponent(Entries.largest(a)) - LARGEST_EXPONENT, 0);
    Entries.scale(a, Math.scalb(1.0, -halvings));
    Matrix second = product(a, a);
    Matrix fourth = product(second, second);
    Matrix sixth = product(fourth, second);
    double size =
        Math.max(StrictMath.pow(norm(fourth), 1 / 4.0), StrictMath.pow(norm(sixth), 1 / 6.0));
    int more =
        Math.max(
            Math.max(Math.getExponent(size / REACH) + 1, halvingsAgainstCancellation(a)),
            -halvings);
    double scale = Math.scalb(1.0, -more);
    Entries.scale(a, scale);
    List<Matrix> powers = List.of(scratch.identity(order, order, isComplex), second, fourth, sixth);
    for (int i = 1; i < powers.size(); i++) {
      for (int factors = 0; factors < 2 * i; factors++) { // their product might overflow
        Entries.scale(powers.get(i), scale);
      }
    }
    Matrix odd = product(a, evenPolynomial(powers, 1));
    Matrix numerator = evenPolynomial(powers, 0);
    Entries.copy(numerator, second);
    addMultiple(numerator, 1, odd);
    addMultiple(second, -1, odd);
    // The two commute, so the quotient's transpose is that of their transposes.
    Matrix quotient =
        Lu.of(second.transposed(), cpu).solve(numerator.transposed(), scratch, cpu).transposed();
    return squared(quotient, fourth, a, halvings + more);
  }

  private Matrix squared(Matrix start, Matrix spare, Matrix scaled, int times) {
    boolean isTriangular = isUpper(scaled) || isUpper(scaled.transposed());
    Matrix power = start;
    for (int done = 0; done <= times; done++) {
      if (done > 0) {
        Matrix next = power == start ? spare : start;
        Products.set(next, power, power, cpu);
        power = next;
      }
      // Squaring would double the error of a diagonal that is known exactly.
      if (isTriangular) {
        setDiagonal(power, scaled, done);
      }
    }
    return power;
  }

  /** To the exponentials of another diagonal, doubled some times. */
  private void setDiagonal(Matrix target, Matrix source, int doublings) {
    for (int i = 0; i < order; i++) {
      double angle = Math.scalb(source.get(i, i).im(), doublings);
      double size = StrictMath.exp(Math.scalb(source.re(i, i), doublings));
      target.set(i, i, new Scalar(StrictMath.cos(angle), StrictMath.sin(angle)).times(size));
    }
  }

  /** Every other term of the numerator, from term {@code first}, as a polynomial in A². */
  private Matrix evenPolynomial(List<Matrix> powers, int first) {
    Matrix low = scratch.zeros(order, order, isComplex);
    Matrix high = scratch.zeros(order, order, isComplex);
    int highest = powers.size() - 1;
    double coefficient = 1;
    for (int term = 0; term <= DEGREE; term++) {
      if (term % 2 == first) {
        boolean isLow = term / 2 <= highest;
        addMultiple(
            isLow ? low : high, coefficient, powers.get(isLow ? term / 2 : term / 2 - highest));
      }
      coefficient *= (double) (DEGREE - term) / ((2 * DEGREE - term) * (term + 1));
    }
    Products.add(low, powers.getLast(), high, cpu);
    return low;
  }

  /** Powers that are small only by cancellation leave rounding errors that follow |A|. */
  private int halvingsAgainstCancellation(Matrix a) {
    double norm = norm(a);
    Matrix magnitudes = scratch.byColumns(order, order, false);
    for (int j = 0; j < order; j++) {
      for (int i = 0; i < order; i++) {
        magnitudes.set(i, j, norm == 0 ? 0 : a.get(i, j).abs() / norm);
      }
    }
    Matrix sums = scratch.byColumns(order, 2, false);
    Entries.fill(sums, 1);
    for (int power = 0; power <= 2 * DEGREE; power++) {
      Products.set(
          sums.columnAt(1 - power % 2), magnitudes.transposed(), sums.columnAt(power % 2), cpu);
    }
    double excess = LEADING_ERROR / Scalar.ROUNDING * Entries.largest(sums.columnAt(1));
    return (int)
        Math.ceil(
            (StrictMath.log(norm) + StrictMath.log(excess) / (2 * DEGREE)) / StrictMath.log(2));
  }

  private Matrix product(Matrix a, Matrix b) {
    Matrix product = scratch.byColumns(order, order, isComplex);
    Products.set(product, a, b, cpu);
    return product;
  }

  private void addMultiple(Matrix sum, double factor, Matrix term) {
    for (int j = 0; j < order; j++) {
      Products.addMultiple(sum.columnAt(j), Scalar.of(factor), term.columnAt(j), cpu);
    }
  }

  private static boolean isUpper(Matrix a) {
    return IntStream.range(1, a.rows())
        .allMatch(row -> Entries.largest(a.below(row, row - 1)) == 0);
  }

  /** The largest sum of a column's magnitudes. */
  private static double norm(Matrix a) {
    double largest = 0;
    for (int j = 0; j < a.columns(); j++) {
      double sum = 0;
      for (int i = 0; i < a.rows(); i++) {
        sum += a.get(i, j).abs();
      }
      largest = Math.max(largest, sum);
    }
    return largest;
  }
}
