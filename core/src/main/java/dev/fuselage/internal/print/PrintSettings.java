package dev.fuselage.internal.print;

import dev.fuselage.internal.memory.Shapes;

/** NumPy's print options. */
public record PrintSettings(
    int precision, boolean suppress, long threshold, int edgeItems, int lineWidth) {
  public static final PrintSettings DEFAULT = new PrintSettings(8, false, 1000, 3, 75);

  public PrintSettings {
    if (precision < 0 || threshold < 0 || edgeItems < 1 || lineWidth < 1) {
      throw new IllegalArgumentException(
          "precision (%d) and threshold (%d) must be at least 0, and edgeitems (%d) and linewidth (%d) at least 1"
              .formatted(precision, threshold, edgeItems, lineWidth));
    }
  }

  /** Whether an array of this shape leaves out the middle of {@code axis}. */
  boolean cuts(long[] shape, int axis) {
    return shape[axis] > 2L * edgeItems && Shapes.size(shape) > threshold;
  }
}
