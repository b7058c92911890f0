package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.runtime.ShortEvaluation;
import dev.fuselage.internal.runtime.ShortLoops;
import dev.fuselage.internal.storage.Storage;
import dev.fuselage.type.DType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether small work is done at the call, and if so gathers its operands and its result.
 *
 * <p>It is done at the call if nobody could tell but by the time it takes: no operand wraps memory,
 * is being traced or may fail. One must also be stored, unless all are numbers, so that arrays
 * which are generated stay lazy until they meet data.
 */
final class ShortCall {
  static final long SMALL = Threshold.SMALL.value();

  private final List<? extends NdArray> arrays;
  private final @Nullable DeviceHandle device;
  final ShortLoops loops;

  private ShortCall(
      List<? extends NdArray> arrays, @Nullable DeviceHandle device, ShortLoops loops) {
    this.arrays = arrays;
    this.device = device;
    this.loops = loops;
  }

  /** The call on these arrays, none of which has over {@code most} elements; or null. */
  static @Nullable ShortCall on(List<? extends NdArray> arrays, long most) {
    DeviceHandle device = DeviceHandle.scoped();
    boolean anyStored = false;
    boolean allNumbers = true;
    for (int i = 0; i < arrays.size(); i++) {
      ArrayHandle array = ArrayHandle.of(arrays.get(i));
      device = device != null ? device : array.chosenDevice();
      if (array.isNumber()) {
        continue;
      }
      Storage storage = array.placedStorage();
      if (storage == null || storage.isForeign() || array.layout().size() > most) {
        return null;
      }
      Node node = storage.current();
      boolean isStored = node.definition() instanceof Definition.Stored;
      if (!isStored && !node.isQuickToEvaluate()) {
        return null;
      }
      anyStored |= isStored;
      allNumbers = false;
    }
    ShortLoops loops = (device != null ? device : DeviceHandle.byDefault()).loopsAtTheCall();
    return (anyStored || allNumbers) && loops != null && !Tracing.isActive()
        ? new ShortCall(arrays, device, loops)
        : null;
  }

  /** The fields of the arrays, with room for those of a result; null if that takes a plan. */
  @Nullable LoopOperands operands(int inputCount, DType result) {
    Element element = DTypes.element(result);
    if (!element.isOneArray()) {
      return null;
    }
    LoopOperands operands = new LoopOperands(inputCount + element.fieldCount());
    int next = 0;
    for (int i = 0; i < arrays.size(); i++) {
      ArrayHandle array = ArrayHandle.of(arrays.get(i));
      if (!array.tryToBind(operands, next)
          && !(evaluate(array) && array.tryToBind(operands, next))) {
        return null;
      }
      next += array.element().fieldCount();
    }
    if (next != inputCount) {
      throw new IllegalStateException("wanted " + inputCount + " operands, got " + next);
    }
    return operands;
  }

  /** Makes the last operands a new dense array, which a loop then fills; null if it cannot. */
  @Nullable ArrayHandle result(DType dtype, Layout dense, LoopOperands operands) {
    Element element = DTypes.element(dtype);
    Buffer buffer = Allocator.allocate(element, dense.size());
    return operands.trySetLast(buffer, element, dense)
        ? ArrayHandle.of(
            dtype, Storage.of(Node.stored(element, dense.size(), buffer)), dense, device)
        : null;
  }

  boolean evaluate(ArrayHandle array) {
    return new ShortEvaluation(loops).evaluate(array.storage().current());
  }
}
