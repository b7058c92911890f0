package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Adds up terms that each fill a box of a grid, as a stencil's slices do. The grid is cut into
 * cells within which the same terms are present, so that each element is written once, and no term
 * is padded with zeros.
 */
final class Boxes {
  /**
   * Beyond some for each term, so many slices would take longer to plan than padding does to run.
   */
  private static final int MOST_SLICES = 1024;

  private static final int SLICES_PER_TERM = 8;

  private final Layout grid;
  private final DType dtype;
  private final List<Forms.Part> cells = new ArrayList<>();
  private long slicesLeft;

  /** Values of the grid's rank, and the index of the first. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Box(long[] start, ArrayHandle values) {
    long end(int axis) {
      return start[axis] + values.layout().extent(axis);
    }

    Box slice(int axis, long from, long to) {
      long[] first = start.clone();
      first[axis] = from;
      return new Box(
          first, values.view(values.layout().slice(axis, from - start[axis], to - from, 1)));
    }
  }

  private Boxes(Layout grid, DType dtype, int terms) {
    this.grid = grid;
    this.dtype = dtype;
    this.slicesLeft = MOST_SLICES + (long) SLICES_PER_TERM * terms;
  }

  /**
   * Arrays of {@code size} elements whose sum is that of the terms, none of which overlaps itself.
   */
  static List<NdArray> sums(List<Term> terms, long size) {
    if (terms.isEmpty()) {
      return List.of();
    }
    Boxes sum = new Boxes(gridFor(terms, size), terms.getFirst().values().dtype(), terms.size());
    List<Box> boxes = new ArrayList<>();
    List<Term> others = new ArrayList<>();
    for (Term term : terms) {
      if (sum.boxOf(term) instanceof Box box) {
        boxes.add(box);
      } else {
        others.add(term);
      }
    }
    if (boxes.isEmpty() || !sum.tryToCut(boxes, 0, sum.grid)) {
      return terms.stream().map(term -> padded(term, size)).toList();
    }
    List<NdArray> sums = new ArrayList<>();
    sums.add(Forms.assemble(sum.dtype, sum.grid.shape(), sum.cells));
    others.forEach(term -> sums.add(padded(term, size)));
    return sums;
  }

  private static NdArray padded(Term term, long size) {
    DType dtype = term.values().dtype();
    return Forms.assemble(
        dtype,
        new long[] {size},
        List.of(
            new Forms.Part(all -> all, Nd.zeros(dtype)),
            new Forms.Part(_ -> term.positions().scaled(dtype.byteSize()), term.values())));
  }

  /** The dense layout with an axis for each of the terms' strides that nests among the others. */
  private static Layout gridFor(List<Term> terms, long size) {
    TreeSet<Long> strides = new TreeSet<>(List.of(1L, size));
    for (Term term : terms) {
      for (long stride : term.positions().strides()) {
        if (Objects.requireNonNull(strides.ceiling(stride)) % stride == 0
            && stride % Objects.requireNonNull(strides.floor(stride)) == 0) {
          strides.add(stride);
        }
      }
    }
    long[] descending = strides.reversed().stream().mapToLong(Long::longValue).toArray();
    long[] shape = new long[descending.length - 1];
    Arrays.setAll(shape, axis -> descending[axis] / descending[axis + 1]);
    return Layout.dense(shape, 1);
  }

  private @Nullable Box boxOf(Term term) {
    Layout positions = term.positions();
    long[] start = new long[grid.rank()];
    long[] shape = new long[grid.rank()];
    int next = 0;
    for (int axis = 0; axis < shape.length; axis++) {
      start[axis] = positions.offset() / grid.stride(axis) % grid.extent(axis);
      boolean steps = next < positions.rank() && positions.stride(next) == grid.stride(axis);
      shape[axis] = steps ? positions.extent(next++) : 1;
      if (start[axis] + shape[axis] > grid.extent(axis)) {
        return null;
      }
    }
    return next < positions.rank()
        ? null
        : new Box(start, ArrayHandle.of(term.values().reshape(shape)));
  }

  /** Adds the cells of a region, which the boxes fill on the axes before {@code axis}. */
  private boolean tryToCut(List<Box> boxes, int axis, Layout region) {
    if (boxes.isEmpty() || axis == grid.rank()) {
      NdArray total =
          boxes.stream().<NdArray>map(Box::values).reduce(NdArray::add).orElse(Nd.zeros(dtype));
      cells.add(new Forms.Part(_ -> region.scaled(dtype.byteSize()), total));
      slicesLeft -= boxes.size();
      return slicesLeft >= 0;
    }
    TreeSet<Long> borders = new TreeSet<>(List.of(grid.extent(axis)));
    boxes.forEach(box -> borders.addAll(List.of(box.start()[axis], box.end(axis))));
    List<Box> waiting = new ArrayList<>(boxes);
    waiting.sort(Comparator.comparingLong(box -> box.start()[axis]));
    List<Box> present = new ArrayList<>();
    long from = 0;
    int next = 0;
    for (long to : borders.tailSet(1L)) {
      while (next < waiting.size() && waiting.get(next).start()[axis] == from) {
        present.add(waiting.get(next++));
      }
      long start = from;
      List<Box> slices = present.stream().map(box -> box.slice(axis, start, to)).toList();
      if (!tryToCut(slices, axis + 1, region.slice(axis, from, to - from, 1))) {
        return false;
      }
      present.removeIf(box -> box.end(axis) == to);
      from = to;
    }
    return true;
  }
}
