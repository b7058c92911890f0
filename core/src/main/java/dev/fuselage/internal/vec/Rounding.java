package dev.fuselage.internal.vec;

import dev.fuselage.internal.scalar.ScalarType;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells whether two ways to compute an element differ only by rounding.
 *
 * @param types those of an element's fields
 * @param involved the bits of the elements that went into the two, and came out
 */
record Rounding(List<ScalarType> types, List<long[]> involved) {
  private static final Slack OF_NUMBER = new Slack(64, 1e-6);

  /** Cancellation can magnify one field's rounding in another, as in a merge of variances. */
  private static final Slack OF_RECORD = new Slack(1024, 1e-3);

  /**
   * A gap within either bound may be only rounding.
   *
   * @param steps in units of the last place of the largest value
   * @param share of the spread of the field's values
   */
  private record Slack(int steps, double share) {}

  boolean explains(long[] x, long[] y) {
    return IntStream.range(0, x.length).allMatch(field -> explains(field, x[field], y[field]));
  }

  private boolean explains(int field, long xBits, long yBits) {
    ScalarType type = types.get(field);
    if (xBits == yBits || !type.isFloat()) {
      return xBits == yBits;
    }
    double x = type.toDouble(xBits);
    double y = type.toDouble(yBits);
    double gap = Math.abs(x - y);
    Slack slack = types.size() == 1 ? OF_NUMBER : OF_RECORD;
    // Small results of a detour such as (1 + a) * (1 + b) - 1 are rounded as 1 is.
    double stepBelowOne = stepAt(type, type.bitsOf(0.5));
    boolean cameThroughOne = x % stepBelowOne == 0 && y % stepBelowOne == 0;
    double step = Math.max(largestStep(), cameThroughOne ? stepBelowOne : 0);
    // An overflow or a NaN is no evidence either way.
    return !(gap > slack.steps() * step && gap > slack.share() * spreadOf(field));
  }

  private double spreadOf(int field) {
    DoubleSummaryStatistics values =
        involved.stream()
            .mapToDouble(bits -> types.get(field).toDouble(bits[field]))
            .summaryStatistics();
    return values.getMax() - values.getMin();
  }

  /** Of any float field, since one field's error may flow into another. */
  private double largestStep() {
    double largest = 0;
    for (long[] bits : involved) {
      for (int i = 0; i < bits.length; i++) {
        largest = Math.max(largest, types.get(i).isFloat() ? stepAt(types.get(i), bits[i]) : 0);
      }
    }
    return largest;
  }

  private static double stepAt(ScalarType type, long bits) {
    return Math.abs(type.toDouble(bits ^ 1) - type.toDouble(bits));
  }
}
