package dev.fuselage.internal.transform;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The transpose of sliding windows, as a sum over the windows that cover each position: {@code
 * out[p]} is the sum over {@code j} of {@code values[p - j, j]}. The values are never stored. They
 * must be a lazy function of arrays that each vary with the window, with the place in it, or with
 * the position, as a convolution's are. Its transpose is then a convolution again.
 */
final class WindowSums {
  /** The shifted slices of a window up to this size fuse with what is around them. */
  private static final long LARGEST_SLICED_WINDOW = 9;

  private static final int DEEPEST_FUNCTION = 6;

  private final List<Slide> slides;

  /** That of the values, with the positions in place of the windows. */
  private final long[] shape;

  /** Two axes of one stride: that of the windows, and the shorter one within each. */
  private record Slide(int along, int within, long count, long width) {}

  private WindowSums(List<Slide> slides, long[] given) {
    this.slides = slides;
    this.shape = given.clone();
    slides.forEach(slide -> shape[slide.along] += slide.width - 1);
  }

  /** The same term with no windows, or null if it is not of this form. */
  static @Nullable Term of(Term term) {
    Layout positions = term.positions();
    List<Slide> slides = new ArrayList<>();
    long windowSize = 1;
    for (int axis = 0; axis + 1 < positions.rank(); axis++) {
      if (positions.stride(axis) == positions.stride(axis + 1)) {
        int within = positions.extent(axis) < positions.extent(axis + 1) ? axis : axis + 1;
        int along = 2 * axis + 1 - within;
        slides.add(new Slide(along, within, positions.extent(along), positions.extent(within)));
        windowSize *= positions.extent(within);
        axis++;
      }
    }
    return windowSize <= LARGEST_SLICED_WINDOW
        ? null
        : new WindowSums(slides, positions.shape()).sum(term);
  }

  private @Nullable Term sum(Term term) {
    NdArray values = byPosition(Fields.viewsOf(term.values()).getFirst(), DEEPEST_FUNCTION);
    if (values == null) {
      return null;
    }
    values = values.broadcastTo(shape);
    // Along one axis at a time, as such terms stay in registers.
    for (Slide slide : slides.reversed()) {
      values = Nd.where(isCovered(slide), values, 0).sum(Axes.of(slide.within).keepDims());
    }
    Layout positions = term.positions();
    return Term.of(new Layout(values.shape(), positions.strides(), positions.offset()), values);
  }

  /** Whether there is a window that has each position at each of its places. */
  private NdArray isCovered(Slide slide) {
    long[] windows = new long[shape.length];
    Arrays.fill(windows, 1);
    windows[slide.along] = slide.count;
    return shifted(Nd.ones(DType.BOOL, windows), List.of(slide));
  }

  private @Nullable NdArray byPosition(View view, int depth) {
    Layout layout = view.layout();
    if (slides.stream().allMatch(slide -> isSimple(layout, slide))) {
      NdArray array = Fields.arrayOf(view.with(layout.withoutRepeats()));
      List<Slide> ofWindows = new ArrayList<>();
      for (Slide slide : slides) {
        if (layout.stride(slide.along) != 0 && layout.stride(slide.within) == 0) {
          ofWindows.add(slide);
        } else if (layout.stride(slide.along) != 0) {
          array = resized(array, slide, 1, 0);
        }
      }
      return ofWindows.isEmpty() ? array : shifted(array, ofWindows);
    }
    return depth > 0 && view.node().definition() instanceof Definition.Map map && view.field() >= 0
        ? byPosition(view, map, depth)
        : null;
  }

  private @Nullable NdArray byPosition(View view, Definition.Map map, int depth) {
    ScalarFunction function = map.function();
    Layout positions = view.positionsIn(view.node().field(view.field(), map.space().shape()));
    if (positions == null || function.hasEffect() || function.usesTables() || function.loops()) {
      return null;
    }
    List<NdArray> operands = new ArrayList<>();
    for (View operand : map.operands()) {
      if (!(operand.layout().through(positions) instanceof Layout layout
          && byPosition(operand.with(layout), depth - 1) instanceof NdArray moved)) {
        return null;
      }
      operands.add(moved);
    }
    Definition moved =
        new Definition.Map(
            Layout.dense(shape, 1), function, Nodes.viewsOf(operands, shape), List.of());
    return Nodes.fieldsOf(moved, function.resultTypes(), shape).get(view.field());
  }

  private static boolean isSimple(Layout layout, Slide slide) {
    long along = layout.stride(slide.along);
    long within = layout.stride(slide.within);
    return along == 0 || within == 0 || along == within;
  }

  /** For what varies with the window alone, which at position p and place j is window p - j. */
  private NdArray shifted(NdArray array, List<Slide> some) {
    long[][] widths = new long[shape.length][2];
    some.forEach(slide -> Arrays.fill(widths[slide.along], slide.width - 1));
    NdArray shifted = Nd.pad(array, widths, 0);
    for (Slide slide : some) {
      long step = ArrayHandle.of(shifted).layout().stride(slide.along);
      shifted = Nd.flip(resized(shifted, slide, slide.width, step), slide.within);
    }
    return shifted;
  }

  /** A view with all the positions along a slide, and so many places in each window. */
  private NdArray resized(NdArray array, Slide slide, long width, long step) {
    ArrayHandle handle = ArrayHandle.of(array);
    long[] extents = handle.shape();
    long[] strides = handle.layout().strides().clone();
    extents[slide.along] = shape[slide.along];
    extents[slide.within] = width;
    strides[slide.within] = step;
    return handle.view(new Layout(extents, strides, handle.layout().offset()));
  }
}
