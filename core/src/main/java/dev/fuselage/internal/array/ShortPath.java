package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.runtime.ShortLoops;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.storage.ShortWrite;
import dev.fuselage.internal.storage.Storage;
import dev.fuselage.type.DType;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The commonest forms on small arrays, with no graph: check, allocate, call a shared loop. Each
 * gives null, or false, where the work must take the long way, which has the same bits.
 */
public final class ShortPath {
  private ShortPath() {}

  /** As {@link Forms#map}. */
  static @Nullable ArrayHandle map(
      DType dtype, ScalarFunction function, List<? extends NdArray> arrays) {
    ShortCall call = ShortCall.on(arrays, ShortCall.SMALL);
    if (call == null) {
      return null;
    }
    Layout dense = denseOver(arrays, dtype.byteSize());
    LoopOperands operands =
        dense.size() > ShortCall.SMALL ? null : call.operands(function.parameters().size(), dtype);
    if (operands == null || !(call.result(dtype, dense, operands) instanceof ArrayHandle result)) {
      return null;
    }
    if (dense.size() > 0) {
      call.loops.map(function, dense.shape(), operands);
    }
    return result;
  }

  /** As {@link Forms#reduce}, where the first array has the shape of them all. */
  static @Nullable ArrayHandle reduce(
      DType dtype, List<? extends NdArray> arrays, long axes, Fold fold) {
    ShortCall call = ShortCall.on(arrays, ShortCall.SMALL);
    Layout first = ArrayHandle.of(arrays.getFirst()).layoutIfPlaced();
    // The long way folds a transposed array in the order of its memory.
    if (call == null
        || first == null
        || !first.isInMemoryOrder()
        || !broadcastTo(arrays, first.shape())) {
      return null;
    }
    ScalarFunction identity = ScalarFunction.identity(fold.combiner().types());
    Layout dense = Layout.dense(Shapes.reduced(first.shape(), axes), dtype.byteSize());
    LoopOperands operands =
        dense.size() > ShortCall.SMALL ? null : call.operands(identity.parameters().size(), dtype);
    if (operands == null || !(call.result(dtype, dense, operands) instanceof ArrayHandle result)) {
      return null;
    }
    if (dense.size() > 0) {
      call.loops.reduce(identity, first.shape(), axes, fold, operands);
    }
    return result;
  }

  /** As {@link Forms#assemble}, where {@code arrays} are the parts' values. */
  static @Nullable ArrayHandle assemble(
      DType dtype, Layout whole, List<Forms.Part> parts, List<NdArray> arrays) {
    ShortCall call =
        dtype.isScalar() && whole.size() <= ShortCall.SMALL
            ? ShortCall.on(arrays, ShortCall.SMALL)
            : null;
    LoopOperands sources = call == null ? null : call.operands(parts.size(), dtype);
    if (call == null
        || sources == null
        || !(call.result(dtype, whole, sources) instanceof ArrayHandle result)) {
      return null;
    }
    ScalarFunction copy = ScalarFunction.identity(result.element().types());
    LoopOperands operands = new LoopOperands(2);
    for (int i = 0; i < parts.size(); i++) {
      Layout place = parts.get(i).place().apply(whole);
      if (arrays.get(i).dtype() != dtype
          || !Shapes.broadcastsTo(sources.layout(i).shape(), place.shape())) {
        return null;
      }
      operands.set(0, sources, i);
      operands.set(1, sources.array(parts.size()), place.offset() / dtype.byteSize(), place);
      if (place.size() > 0) {
        call.loops.map(copy, place.shape(), operands);
      }
    }
    Reference.reachabilityFence(sources);
    return result;
  }

  /** The product of two float32 or two float64 arrays of one or two axes, whose shapes agree. */
  public static @Nullable NdArray multiply(NdArray left, NdArray right) {
    List<NdArray> arrays = List.of(left, right);
    ShortCall call = ShortCall.on(arrays, Algorithm.Matmul.MOST_SHORT_TERMS);
    if (call == null) {
      return null;
    }
    Layout a = ArrayHandle.of(left).layout();
    Layout b = ArrayHandle.of(right).layout();
    long rows = a.rank() == 2 ? a.extent(0) : 1;
    long columns = b.rank() == 2 ? b.extent(1) : 1;
    if (rows * columns == 0 || !Algorithm.Matmul.isShort(rows * columns, b.extent(0))) {
      return null;
    }
    long[] shape =
        a.rank() != b.rank()
            ? new long[] {rows * columns}
            : a.rank() == 2 ? new long[] {rows, columns} : Layout.SCALAR.shape();
    DType dtype = left.dtype();
    // A constant would be bound as a scalar, which has no shape.
    LoopOperands operands =
        call.evaluate(ArrayHandle.of(left)) && call.evaluate(ArrayHandle.of(right))
            ? call.operands(2, dtype)
            : null;
    Layout dense = Layout.dense(shape, dtype.byteSize());
    if (operands == null || !(call.result(dtype, dense, operands) instanceof ArrayHandle result)) {
      return null;
    }
    call.loops.multiply(DTypes.scalar(dtype), operands);
    return result;
  }

  /**
   * Writes a function of arrays that need no evaluation over a small or middling target, whose
   * dtype its result has.
   */
  public static boolean store(
      NdArray target, ScalarFunction function, List<? extends NdArray> arrays) {
    ArrayHandle to = ArrayHandle.of(target);
    Storage storage = to.placedStorage();
    ShortLoops loops = to.backend().shortLoops();
    if (storage == null
        || loops == null
        || !to.isWritable()
        || to.layout().size() == 0
        || !loops.suits(function, to.layout().size())
        || storage.hasAliases()
        || isCopiedToAFreshBuffer(to, storage, function)
        || Tracing.isActive()
        || !broadcastTo(arrays, to.layout().shape())) {
      return false;
    }
    LoopOperands operands =
        new LoopOperands(function.parameters().size() + to.element().fieldCount());
    synchronized (storage) {
      for (int i = 0, next = 0; i < arrays.size(); i++) {
        ArrayHandle array = ArrayHandle.of(arrays.get(i));
        if (!array.tryToBind(operands, next)) {
          return false;
        }
        next += array.element().fieldCount();
      }
      return ShortWrite.tryToStore(Writes.destination(to), function, operands, loops);
    }
  }

  /**
   * Saving the old version of a whole middling array, only to copy over it, would be two copies.
   */
  private static boolean isCopiedToAFreshBuffer(
      ArrayHandle to, Storage storage, ScalarFunction function) {
    Node old = storage.current();
    return old.mayHaveReaders()
        && to.layout().size() > ShortCall.SMALL
        && to.layout().size() == old.size()
        && function.isIdentity();
  }

  /** The dense layout of the arrays' common shape, which is one of their own if it can be. */
  private static Layout denseOver(List<? extends NdArray> arrays, long itemSize) {
    Layout widest = Layout.SCALAR;
    long[] shape = widest.shape();
    for (int i = 0; i < arrays.size(); i++) {
      Layout layout = ArrayHandle.of(arrays.get(i)).layout();
      shape = Shapes.broadcast(shape, layout.shape());
      widest = shape == layout.shape() ? layout : widest;
    }
    if (shape != widest.shape()) {
      Shapes.check(shape, itemSize);
    }
    return shape == widest.shape() && widest.isFreshDense(itemSize)
        ? widest
        : Layout.dense(shape, itemSize);
  }

  private static boolean broadcastTo(List<? extends NdArray> arrays, long[] shape) {
    for (int i = 0; i < arrays.size(); i++) {
      Layout layout = ArrayHandle.of(arrays.get(i)).layoutIfPlaced();
      if (layout == null || !Shapes.broadcastsTo(layout.shape(), shape)) {
        return false;
      }
    }
    return true;
  }
}
