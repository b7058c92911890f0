package dev.fuselage;

import dev.fuselage.internal.ops.order.RowOrder;
import dev.fuselage.internal.ops.order.Tallies;
import dev.fuselage.type.DType;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values of an array, and where they occur. Only what is asked for is computed.
 *
 * {@snippet :
 * Unique unique = Nd.uniqueAll(Nd.array(new int[] {7, 3, 7}));
 * assert unique.values().format().equals("[3 7]") && unique.counts().format().equals("[1 2]");
 * }
 */
public final class Unique {
  /** The elements as a vector, or the slices along the first axis. */
  private final NdArray items;

  private final long[] inverseShape;
  private final int axis;
  private final NdArray sorted;
  private final NdArray heads;
  private @Nullable NdArray order;

  Unique(NdArray array, boolean equalNan) {
    this.items = array.flatten();
    this.inverseShape = array.shape();
    this.axis = 0;
    this.sorted = Nd.sort(items);
    NdArray before = sorted.slice(Index.to(-1));
    NdArray differs = before.notEqual(sorted.slice(Index.from(1)));
    // Numbers that hold a NaN come last.
    boolean joinsNans = equalNan && (sorted.dtype().isFloat() || sorted.dtype().isComplex());
    this.heads = withFirst(joinsNans ? differs.logicalAnd(before.isnan().logicalNot()) : differs);
  }

  Unique(NdArray array, int axis) {
    this.items = Nd.moveaxis(array, axis, 0).copy();
    this.inverseShape = new long[] {items.shape(0)};
    this.axis = axis;
    long[] matrix = {items.shape(0), items.size() / Math.max(items.shape(0), 1)};
    this.order = RowOrder.argsort(items.reshape(matrix));
    this.sorted = items.take(order, 0);
    NdArray rows = sorted.reshape(matrix);
    this.heads = withFirst(rows.slice(Index.to(-1)).notEqual(rows.slice(Index.from(1))).any(1));
  }

  /** The values or the slices, sorted. */
  public NdArray values() {
    return axis == 0 ? sorted.get(heads) : Nd.moveaxis(sorted.get(heads), 0, axis);
  }

  /** The position at which each first occurs: in C order, or along the axis. */
  public NdArray indices() {
    return order().get(heads);
  }

  /** For each element or slice of the array, its position among {@link #values}. */
  public NdArray inverse() {
    return Tallies.add(heads.size(), order(), heads.cumsum().sub(1)).reshape(inverseShape);
  }

  /** How often each occurs. */
  public NdArray counts() {
    return Nd.diff(Nd.concatenate(Nd.flatnonzero(heads), Nd.full(new long[] {1}, heads.size())));
  }

  /** Where a new value begins, from whether each differs from the next. */
  private NdArray withFirst(NdArray differs) {
    return Nd.concatenate(Nd.ones(DType.BOOL, Math.min(items.shape(0), 1)), differs);
  }

  /** Made on demand, as that of a small array would be computed at once. */
  private synchronized NdArray order() {
    if (order == null) {
      order = Nd.argsort(items);
    }
    return order;
  }
}
