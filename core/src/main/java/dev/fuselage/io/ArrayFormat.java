package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.internal.print.ArrayText;
import dev.fuselage.internal.print.PrintSettings;

/**
 * Prints arrays character for character as NumPy does. The options are those of {@code
 * numpy.set_printoptions}; a format is immutable. Of a large lazy array, only the corners that are
 * shown are computed.
 *
 * {@snippet :
 * NdArray thirds = arange(3).div(3);
 * assert ArrayFormat.DEFAULT.withPrecision(2).str(thirds).equals("[0.   0.33 0.67]");
 * assert ArrayFormat.DEFAULT.repr(arange(2).astype(DType.INT8)).equals("array([0, 1], dtype=int8)");
 * }
 */
public final class ArrayFormat {
  /** NumPy's defaults, which {@code NdArray.format()} uses. */
  public static final ArrayFormat DEFAULT = new ArrayFormat(PrintSettings.DEFAULT);

  private final PrintSettings now;

  private ArrayFormat(PrintSettings settings) {
    this.now = settings;
  }

  /** Shows at most {@code digits} after the decimal point; the default is 8. */
  public ArrayFormat withPrecision(int digits) {
    return of(digits, now.suppress(), now.threshold(), now.edgeItems(), now.lineWidth());
  }

  /** If true, small numbers never call for an exponent, and may show as zero. */
  public ArrayFormat withSuppress(boolean suppress) {
    return of(now.precision(), suppress, now.threshold(), now.edgeItems(), now.lineWidth());
  }

  /** Summarises arrays of more than {@code size} elements; the default is 1000. */
  public ArrayFormat withThreshold(long size) {
    return of(now.precision(), now.suppress(), size, now.edgeItems(), now.lineWidth());
  }

  /** Shows {@code count} items at each end of a summarised axis; the default is 3. */
  public ArrayFormat withEdgeItems(int count) {
    return of(now.precision(), now.suppress(), now.threshold(), count, now.lineWidth());
  }

  /** Wraps rows at {@code characters}; the default is 75. */
  public ArrayFormat withLineWidth(int characters) {
    return of(now.precision(), now.suppress(), now.threshold(), now.edgeItems(), characters);
  }

  /** What Python's {@code print} shows, such as {@code [1 2]}; for no axes, the bare value. */
  public String str(NdArray array) {
    return ArrayText.str(array, now);
  }

  /** What Python's prompt shows, such as {@code array([1, 2], dtype=int8)}. */
  public String repr(NdArray array) {
    return ArrayText.repr(array, now);
  }

  /** What Python's prompt shows for an array's only element, such as {@code np.float64(1.5)}. */
  public String scalarRepr(NdArray array) {
    return ArrayText.scalarRepr(array, now);
  }

  private static ArrayFormat of(
      int precision, boolean suppress, long threshold, int edgeItems, int lineWidth) {
    return new ArrayFormat(new PrintSettings(precision, suppress, threshold, edgeItems, lineWidth));
  }
}
