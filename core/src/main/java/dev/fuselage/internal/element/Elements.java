package dev.fuselage.internal.element;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.array.Storages;
import dev.fuselage.internal.array.Writes;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Layout;

/** Reads and writes the bits of one element of an array of bools, integers or floats. */
public final class Elements {
  /** The place of an element that does not exist. */
  public static final long OUTSIDE = -1;

  private Elements() {}

  /** Where the element is that has one position on each axis, or {@link #OUTSIDE}. */
  public static long locate(NdArray array, long[] index) {
    Layout layout = ArrayHandle.of(array).layout();
    long place = layout.offset();
    for (int axis = 0; axis < index.length; axis++) {
      long extent = layout.extent(axis);
      long position = index[axis] < 0 ? index[axis] + extent : index[axis];
      if (position < 0 || position >= extent) {
        return OUTSIDE;
      }
      place += position * layout.stride(axis);
    }
    return place;
  }

  /** The element at a place that {@link #locate} gave. It is computed if need be. */
  public static long read(NdArray array, long place) {
    return Reads.bits(array, 0, place);
  }

  /** The element of an array with no axes. It is computed if need be. */
  public static long readSole(NdArray array) {
    return read(array, ArrayHandle.of(array).layout().offset());
  }

  /** Writes the element at a place that {@link #locate} gave. */
  public static void write(NdArray array, long place, long bits) {
    Writes.set(array, place, bits);
  }

  /** Whether an array with no axes has a dtype of its own, and a value that needs no kernel. */
  public static boolean isAtHand(NdArray array) {
    ArrayHandle handle = ArrayHandle.of(array);
    if (handle.isWeak() || Storages.isNumber(handle)) {
      return !handle.isWeak();
    }
    Definition definition = Storages.of(handle).current().definition();
    return definition instanceof Definition.Constant
        || (definition instanceof Definition.Stored(Buffer buffer) && buffer.residence() == null);
  }

  /** A new array with no axes. */
  public static NdArray array(ElementType type, long bits) {
    return Forms.constant(type.dtype(), bits);
  }
}
