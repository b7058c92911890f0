package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import java.util.Arrays;

/**
 * The roots of 1 + sum(z² / (p - x)), one after each pole p. The poles are ascending values, or
 * their squares. A root is kept as its distance from the nearer pole, so that its distance from
 * every pole is accurate, which is what makes the vectors orthogonal.
 */
final class SecularEquation {
  private static final int MOST_STEPS = 200;

  /** One root's work for each pole, in multiply-adds of a product. */
  private static final int ROOT_WORK = 50;

  private final double[] values;
  private final double[] weights;
  private final boolean isSquared;

  /** The distance of two poles is that of their values, times the sum of these. */
  private final double[] addends;

  private final int[] origins;
  private final double[] offsets;
  private final CpuContext cpu;

  /** Finds the roots. No weight is zero, and no two values are equal. */
  SecularEquation(double[] values, double[] weights, boolean isSquared, CpuContext cpu) {
    this.values = values;
    this.weights = weights;
    this.isSquared = isSquared;
    this.addends = values.clone();
    if (!isSquared) {
      Arrays.fill(addends, 0.5);
    }
    this.origins = new int[values.length];
    this.offsets = new double[values.length];
    this.cpu = cpu;
    Shares.run(
        values.length,
        ROOT_WORK * (double) values.length * values.length,
        2,
        cpu,
        (first, count) -> {
          Search search = new Search();
          for (int i = first; i < first + count; i++) {
            search.find(i);
          }
        });
  }

  /** A root, or its square root if the poles are squares. */
  double value(int root) {
    double origin = values[origins[root]];
    return isSquared ? Math.sqrt(origin * origin + offsets[root]) : origin + offsets[root];
  }

  /** The weights for which the computed roots are exact (Gu and Eisenstat, 1995). */
  double[] exactWeights() {
    double[] products = new double[values.length];
    Arrays.fill(products, -1);
    Shares.run(
        values.length,
        ROOT_WORK / 5.0 * values.length * values.length,
        cpu,
        (first, count) -> {
          for (int root = 0; root < values.length; root++) {
            multiply(products, root, first, Math.min(root, first + count));
            multiply(products, root, Math.max(root + 1, first), first + count);
          }
        });
    for (int j = 0; j < values.length; j++) {
      double own = distance(j, origins[j]) - offsets[j];
      products[j] = Math.copySign(Math.sqrt(products[j] * own), weights[j]);
    }
    return products;
  }

  /** Sets each quotient to a numerator over its pole's distance from a root. */
  void divide(double[] numerators, int root, double[] quotients) {
    divide(numerators, origins[root], offsets[root], quotients);
  }

  private void divide(double[] numerators, int origin, double offset, double[] quotients) {
    double value = values[origin];
    double addend = addends[origin];
    for (int j = 0; j < quotients.length; j++) {
      quotients[j] = numerators[j] / ((values[j] - value) * (addends[j] + addend) - offset);
    }
  }

  private void multiply(double[] products, int root, int from, int to) {
    double near = values[origins[root]];
    double nearAddend = addends[origins[root]];
    double offset = offsets[root];
    double own = values[root];
    double ownAddend = addends[root];
    for (int j = from; j < to; j++) {
      products[j] *=
          ((values[j] - near) * (addends[j] + nearAddend) - offset)
              / ((values[j] - own) * (addends[j] + ownAddend));
    }
  }

  private double distance(int pole, int origin) {
    return (values[pole] - values[origin]) * (addends[pole] + addends[origin]);
  }

  /** One thread's search for roots. */
  private final class Search {
    private final int size = values.length;
    private final double[] quotients = new double[size];
    private final ColumnLoops loops = ColumnTiers.fastest((long) size * size, cpu.tier());

    /** The sum over the poles up to the root, its slope, and the same for those after it. */
    private final double[] sums = new double[4];

    void find(int root) {
      boolean isLast = root == size - 1;
      double gap = isLast ? 0 : distance(root + 1, root);
      int origin = root;
      double x = isLast ? squaredLength() : gap / 2;
      double low = 0;
      double high = isLast ? 2 * x : x;
      double residual = evaluate(root, origin, x);
      if (!isLast && residual < 0) {
        origin = root + 1;
        x = -x;
        low = x;
        high = 0;
      }
      for (int steps = 0;
          steps < MOST_STEPS && Math.abs(residual) > 4 * Scalar.ROUNDING * (1 - sums[0] + sums[2]);
          steps++) {
        low = residual < 0 ? x : low;
        high = residual < 0 ? high : x;
        double next =
            isLast
                ? stepBeyond(x, residual)
                : stepBetween(x, residual, origin == root ? 0 : -gap, gap);
        if (Math.abs(next - x) <= 4 * Scalar.ROUNDING * Math.abs(x)) {
          break;
        }
        x = next > low && next < high ? next : (low + high) / 2;
        if (high - low <= 4 * Scalar.ROUNDING * Math.abs(x)) {
          break;
        }
        residual = evaluate(root, origin, x);
      }
      origins[root] = origin;
      offsets[root] = x;
    }

    private double squaredLength() {
      sums[0] = 0;
      loops.dot(weights, 0, 0, 1, size, weights, 0, 1, sums, 0, 0);
      return sums[0];
    }

    private double evaluate(int root, int origin, double x) {
      divide(weights, origin, x, quotients);
      Arrays.fill(sums, 0);
      int after = root + 1;
      loops.dot(quotients, 0, 0, 1, after, weights, 0, 1, sums, 0, 0);
      loops.dot(quotients, 0, 0, 1, after, quotients, 0, 1, sums, 1, 0);
      loops.dot(quotients, after, 0, 1, size - after, weights, after, 1, sums, 2, 0);
      loops.dot(quotients, after, 0, 1, size - after, quotients, after, 1, sums, 3, 0);
      return 1 + sums[0] + sums[2];
    }

    /** The root of a model with one pole on either side, which has the same value and slopes. */
    private double stepBetween(double x, double residual, double left, double gap) {
      double right = left + gap;
      double leftWeight = (left - x) * (left - x) * sums[1];
      double rightWeight = (right - x) * (right - x) * sums[3];
      double constant = residual - (left - x) * sums[1] - (right - x) * sums[3];
      double linear = constant * (left + right) + leftWeight + rightWeight;
      double tilt = constant * gap + rightWeight - leftWeight;
      double radical = Math.sqrt(tilt * tilt + 4 * leftWeight * rightWeight);
      return linear > 0
          ? 2 * (leftWeight * right + rightWeight * left) / (linear + radical)
          : (linear - radical) / (2 * constant);
    }

    /** The same with only the last pole. */
    private double stepBeyond(double x, double residual) {
      return x * x * sums[1] / (residual + x * sums[1]);
    }
  }
}
