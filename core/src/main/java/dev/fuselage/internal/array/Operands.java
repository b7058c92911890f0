package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arrays that are read together: their common shape, their device, and a view of each field. */
final class Operands {
  private final List<? extends NdArray> arrays;

  private final boolean areUsedAtOnce;

  Operands(List<? extends NdArray> arrays) {
    this(arrays, false);
  }

  /** Arrays that are used at once, before the caller returns, need not be kept as they are now. */
  Operands(List<? extends NdArray> arrays, boolean areUsedAtOnce) {
    this.arrays = arrays;
    this.areUsedAtOnce = areUsedAtOnce;
  }

  /** Operands for work of this size, which are used at once if that is done at the call. */
  static Operands forWork(List<? extends NdArray> arrays, long size) {
    return new Operands(
        arrays, size <= ShortCall.SMALL && ShortCall.on(arrays, Long.MAX_VALUE) != null);
  }

  boolean areUsedAtOnce() {
    return areUsedAtOnce;
  }

  /** The device of the enclosing scope, or else the first that an operand was given. */
  @Nullable DeviceHandle device() {
    DeviceHandle device = DeviceHandle.scoped();
    for (int i = 0; device == null && i < arrays.size(); i++) {
      device = ArrayHandle.of(arrays.get(i)).chosenDevice();
    }
    return device;
  }

  @Nullable DeviceHandle deviceOr(Operands others) {
    DeviceHandle device = device();
    return device != null || others.arrays.isEmpty() ? device : others.device();
  }

  long[] broadcastShape() {
    long[] shape = Layout.SCALAR.shape();
    for (NdArray array : arrays) {
      shape = Shapes.broadcast(shape, ArrayHandle.of(array).layout().shape());
    }
    return shape;
  }

  List<View> read(long[] shape) {
    List<View> views = new ArrayList<>(arrays.size());
    for (NdArray array : arrays) {
      ArrayHandle.of(array).read(shape, views, areUsedAtOnce);
    }
    return views;
  }

  /** A view of each field of each array, in the array's own shape. */
  List<View> readEach() {
    if (arrays.isEmpty()) {
      return List.of();
    }
    List<View> views = new ArrayList<>(arrays.size());
    for (NdArray array : arrays) {
      ArrayHandle handle = ArrayHandle.of(array);
      handle.read(handle.layout().shape(), views, areUsedAtOnce);
    }
    return views;
  }

  /** One of the operands' selections, if all but the 0-d ones are selections by the same mask. */
  @Nullable Selection commonSelection() {
    Selection common = null;
    for (NdArray array : arrays) {
      if (array.ndim() > 0) {
        Selection selection = ArrayHandle.of(array).selection();
        if (selection == null || (common != null && !common.hasMaskOf(selection))) {
          return null;
        }
        common = selection;
      }
    }
    return common;
  }

  /**
   * The operands as they were before their {@link #commonSelection}; null if one is built by now.
   */
  @Nullable List<View> readUnselected(Selection common) {
    List<View> views = new ArrayList<>();
    for (NdArray array : arrays) {
      if (array.ndim() == 0) {
        ArrayHandle.of(array).read(common.shape(), views);
      } else if (ArrayHandle.of(array).selection() instanceof Selection selection) {
        views.addAll(selection.values());
      } else {
        return null;
      }
    }
    return views;
  }
}
