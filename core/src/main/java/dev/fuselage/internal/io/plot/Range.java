package dev.fuselage.internal.io.plot;

/** The least and the greatest of the finite values that it has been shown. */
final class Range {
  private double low = Double.POSITIVE_INFINITY;
  private double high = Double.NEGATIVE_INFINITY;

  void include(double value) {
    if (Double.isFinite(value)) {
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }

  boolean isEmpty() {
    return low > high;
  }

  double low() {
    return low;
  }

  double high() {
    return high;
  }

  /** From 0 at the low end to 1 at the high end; one half if they are the same. */
  double fraction(double value) {
    double shrink = Double.isFinite(high - low) ? 1 : 0.5;
    double span = high * shrink - low * shrink;
    return span > 0 ? Math.clamp((value * shrink - low * shrink) / span, 0.0, 1.0) : 0.5;
  }
}
