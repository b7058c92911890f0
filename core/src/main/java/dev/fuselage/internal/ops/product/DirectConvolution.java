package dev.fuselage.internal.ops.product;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.ops.product.Overlap.Slide;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.ops.shape.Windows;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A convolution as the sums of the padded signal's windows times the weights. */
final class DirectConvolution {
  private static final int FEWEST_COLUMNS = 16;
  private static final long ROW_SUMS_PER_PIECE = 1 << 24;
  private static final long MOST_PIECES = 256;

  private DirectConvolution() {}

  static NdArray of(Overlap overlap) {
    List<Slide> slides = overlap.slides();
    Axes axes = Axes.of(overlap.axes());
    NdArray padded =
        overlap.padded(
            slides.stream().mapToLong(Slide::before).toArray(),
            slides.stream().mapToLong(Slide::after).toArray());
    NdArray weights = AxisMoves.flip(overlap.weights(), axes);
    long[] widths = slides.stream().mapToLong(Slide::width).toArray();
    // Both have an axis for each of the results', and then one for each slide.
    NdArray windows = Windows.sliding(padded, widths, axes);
    NdArray taps = Windows.sliding(weights, widths, axes);
    NdArray sums =
        slides.size() == 1
            ? alongOne(windows, taps, slides.getFirst())
            : inPieces(windows, taps, overlap.shape());
    boolean mayBeSpoiled = padded != overlap.signal() && !FiniteTerms.areKnownIn(weights);
    return mayBeSpoiled ? EdgeSums.mended(sums, overlap, weights) : sums;
  }

  /** A device may store the sums of the windows' rows, which can dwarf the results. */
  private static NdArray inPieces(NdArray windows, NdArray taps, long[] shape) {
    int longest = 0;
    for (int axis = 1; axis < shape.length; axis++) {
      longest = shape[axis] > shape[longest] ? axis : longest;
    }
    long rowSums = windows.size() / windows.shape(-1);
    long step =
        Math.ceilDiv(shape[longest], Math.min(rowSums / ROW_SUMS_PER_PIECE + 1, MOST_PIECES));
    List<NdArray> pieces = new ArrayList<>();
    for (long first = 0; first < shape[longest]; first += step) {
      pieces.add(
          byRows(
              Overlap.cut(windows, longest, first, first + step),
              Overlap.cut(taps, longest, first, first + step),
              shape.length));
    }
    return pieces.size() == 1 ? pieces.getFirst() : Nd.concatenate(pieces, longest);
  }

  /** Sums each row of a window, and then those, as terms along one axis stay in registers. */
  private static NdArray byRows(NdArray windows, NdArray taps, int rank) {
    DType dtype = taps.dtype();
    NdArray terms = AxisMoves.toEnd(windows, rank - 1, -1).mul(AxisMoves.toEnd(taps, rank - 1, -1));
    Axes rows = Axes.of(IntStream.range(rank - 1, windows.ndim() - 2).toArray());
    return terms.sum(Axes.of(-1), dtype).sum(rows, dtype);
  }

  /**
   * With the windows as columns, many neighbouring sums stay in registers. A few need lanes of
   * their own. Either order of the terms follows from the slide alone.
   */
  private static NdArray alongOne(NdArray windows, NdArray taps, Slide slide) {
    if (slide.count() < FEWEST_COLUMNS) {
      return VectorProducts.matvec(Nd.expandDims(windows, -2), taps).squeeze(-1);
    }
    if (windows.shape(-2) >= FEWEST_COLUMNS && taps.shape(-2) == 1) {
      return asColumns(windows, taps);
    }
    int axis = slide.axis();
    NdArray sums = asColumns(AxisMoves.swap(windows, axis, -2), AxisMoves.swap(taps, axis, -2));
    return AxisMoves.swap(sums, axis, -1).copy();
  }

  private static NdArray asColumns(NdArray windows, NdArray taps) {
    return Products.matmul(taps, AxisMoves.swap(windows, -1, -2)).squeeze(-2);
  }
}
