package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Picking;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code array[indices]} for a few integers on the first axis, checked and copied in one pass. */
public final class ShortGather {
  private static final int SOURCE = 0;
  private static final int INDICES = 1;
  private static final int RESULT = 2;

  private ShortGather() {}

  /**
   * The result, or null if it must take the long way, which also reports an index out of bounds.
   */
  public static @Nullable NdArray take(NdArray array, NdArray indices) {
    DType dtype = array.dtype();
    boolean arePlain =
        dtype.isScalar() && (indices.dtype() == DType.INT64 || indices.dtype() == DType.INT32);
    ShortCall call = arePlain ? ShortCall.on(List.of(array, indices), Long.MAX_VALUE) : null;
    if (call == null || array.ndim() == 0 || array.size() == 0) {
      return null;
    }
    Layout source = ArrayHandle.of(array).layout();
    Layout positions = ArrayHandle.of(indices).layout();
    Layout row = source.rank() == 1 ? Layout.SCALAR : source.slice(0, 0, 1, 1);
    if ((double) positions.size() * (double) row.size() > ShortCall.SMALL
        || positions.rank() + source.rank() > Shapes.MAX_RANK
        || positions.evenStep() == Layout.UNEVEN
        || row.evenStep() == Layout.UNEVEN
        || !call.evaluate(ArrayHandle.of(array))) {
      return null;
    }
    LoopOperands operands = call.operands(2, dtype);
    int[] places =
        operands == null ? null : places(operands, (int) positions.size(), dtype, indices.dtype());
    if (operands == null || places == null) {
      return null;
    }
    Layout dense = Layout.dense(shapeOf(positions, source), dtype.byteSize());
    ArrayHandle result = call.result(dtype, dense, operands);
    if (result != null) {
      copy(operands, places, (int) row.size(), (int) (row.evenStep() >> shiftOf(dtype)));
    }
    Reference.reachabilityFence(operands);
    return result;
  }

  /**
   * Where each index's row starts, from the first; null if one is out of bounds.
   *
   * @param count of the indices, whose operand is one value if they are a constant
   */
  private static int @Nullable [] places(
      LoopOperands operands, int count, DType dtype, DType indexType) {
    long extent = operands.layout(SOURCE).extent(0);
    long pitch = operands.layout(SOURCE).stride(0) >> shiftOf(dtype);
    Object indices = operands.array(INDICES);
    int step = (int) (operands.layout(INDICES).evenStep() >> shiftOf(indexType));
    int[] places = new int[count];
    for (int i = 0, at = operands.start(INDICES); i < places.length; i++, at += step) {
      long index = indices instanceof long[] longs ? longs[at] : ((int[]) indices)[at];
      long position = index + (index >> (Long.SIZE - 1) & extent);
      if (Long.compareUnsigned(position, extent) >= 0) {
        return null;
      }
      places[i] = (int) (position * pitch);
    }
    return places;
  }

  private static void copy(LoopOperands operands, int[] places, int rowLength, int step) {
    Object source = operands.array(SOURCE);
    Object target = operands.array(RESULT);
    int base = operands.start(SOURCE);
    if (rowLength == 1) {
      Picking.copy(source, base, places, 0, places.length, target, 0);
      return;
    }
    for (int i = 0; i < places.length; i++) {
      JavaArrays.copy(source, base + places[i], step, target, i * rowLength, 1, rowLength);
    }
  }

  private static long[] shapeOf(Layout positions, Layout source) {
    if (source.rank() == 1) {
      return positions.shape();
    }
    long[] shape = Arrays.copyOf(positions.shape(), positions.rank() + source.rank() - 1);
    System.arraycopy(source.shape(), 1, shape, positions.rank(), source.rank() - 1);
    return shape;
  }

  private static int shiftOf(DType dtype) {
    return DTypes.scalar(dtype).sizeShift();
  }
}
