package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.index.Offsets;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/** Adds terms up, each in the cheapest way that its positions allow. */
final class Terms {
  /** Other windows of up to so many elements are taken as that many shifted slices. */
  private static final long LARGEST_UNROLLED_WINDOW = 32;

  private final long size;
  private final List<NdArray> whole = new ArrayList<>();
  private final List<Term> partial = new ArrayList<>();

  private Terms(long size) {
    this.size = size;
  }

  /** The array of a shape that one or more terms add up to. */
  static NdArray sum(List<Term> all, long[] shape) {
    Terms terms = new Terms(Shapes.size(shape));
    all.forEach(term -> terms.add(term, LARGEST_UNROLLED_WINDOW));
    terms.whole.addAll(Boxes.sums(terms.partial, terms.size));
    // Flattening first would hide strides that fusion needs.
    long[] working = shape.length > 1 ? shape : terms.whole.getFirst().shape();
    NdArray total = terms.whole.getFirst().reshape(working);
    for (NdArray term : terms.whole.subList(1, terms.whole.size())) {
      total = total.add(term.reshape(working));
    }
    return total.reshape(shape);
  }

  private void add(Term term, long slices) {
    int overlapping = term.overlappingAxis();
    if (term.covers(size)) {
      whole.add(term.values());
    } else if (overlapping < 0) {
      partial.add(term);
    } else if (WindowSums.of(term) instanceof Term summed) {
      add(summed, slices);
    } else {
      Layout positions = term.positions();
      int axis =
          positions.extent(overlapping) <= positions.extent(overlapping + 1)
              ? overlapping
              : overlapping + 1;
      long extent = positions.extent(axis);
      if (extent > slices) {
        whole.add(scattered(term));
        return;
      }
      for (long i = 0; i < extent; i++) {
        add(term.slice(axis, i, 1), slices / extent);
      }
    }
  }

  private NdArray scattered(Term term) {
    DType dtype = term.values().dtype();
    Layout places = term.positions().scaled(dtype.byteSize());
    return Forms.scatter(
        Nd.zeros(dtype, size),
        Offsets.of(places).add(places.offset()),
        term.values(),
        new Combiner(Builtin.ADD.on(dtype).function(), List.of(0L)));
  }
}
