package dev.fuselage.internal.memory;

import dev.fuselage.internal.scalar.ScalarType;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a loop reads and then that which it writes, by number. An operand's layout
 * broadcasts to the loop's shape. Only its strides count, as its start is given apart, so a loop
 * can run again on other memory.
 *
 * <p>An operand is a Java array as a rule, and counts in elements. In a planned kernel it may be a
 * {@link Buffer}, which counts in bytes, or {@link #POSITIONS}.
 */
public final class LoopOperands {
  /** Stands for the array in which each element is its own index. */
  public static final Object POSITIONS = new Object();

  private final Object[] arrays;
  private final long[] starts;
  private final Layout[] layouts;
  private List<Region> tables = List.of();

  /** The buffers whose arrays would be reused if they died, linked in pairs. */
  private @Nullable Object reachable;

  public LoopOperands(int count) {
    this.arrays = new Object[count];
    this.starts = new long[count];
    this.layouts = new Layout[count];
  }

  public int count() {
    return arrays.length;
  }

  public Object array(int operand) {
    return arrays[operand];
  }

  /** The index of its first element. */
  public int start(int operand) {
    return (int) starts[operand];
  }

  public Layout layout(int operand) {
    return layouts[operand];
  }

  /** Every operand's array, as they change. */
  public Object[] arrays() {
    return arrays;
  }

  /** Every operand's start, as they change. */
  public long[] starts() {
    return starts;
  }

  public List<Region> tables() {
    return tables;
  }

  public void setTables(List<Region> regions) {
    tables = regions;
  }

  public void set(int operand, Object array, long start, Layout layout) {
    arrays[operand] = array;
    starts[operand] = start;
    layouts[operand] = layout;
  }

  /** For a loop that has the steps already. */
  public void set(int operand, Object array, long start) {
    arrays[operand] = array;
    starts[operand] = start;
  }

  /**
   * The memory of its first {@code kept} operands and its tables, with room for {@code added} more.
   */
  public LoopOperands withRoom(int kept, int added) {
    LoopOperands copy = new LoopOperands(kept + added);
    copy.setMemory(0, this, 0, kept);
    copy.tables = tables;
    return copy;
  }

  /**
   * Room for {@code added} operands, and then the memory of its own from {@code first}, and its
   * tables.
   */
  public LoopOperands withLeadingRoom(int added, int first) {
    LoopOperands copy = withRoom(0, added + count() - first);
    copy.setMemory(added, this, first, count() - first);
    return copy;
  }

  /** Whether an operand is a Java array, or scratch that will be one. */
  public boolean isArray(int operand) {
    return arrays[operand] != POSITIONS && !(arrays[operand] instanceof Buffer);
  }

  /** A distance in its layout, as the operand counts. */
  public long inUnits(int operand, ScalarType type, long distance) {
    return isArray(operand) ? distance >> type.sizeShift() : distance;
  }

  /** An operand's step along an axis that is counted from the end, where -1 is the last. */
  public long step(int operand, ScalarType type, int axis) {
    Layout layout = layouts[operand];
    int own = layout.rank() + axis;
    return own < 0 || layout.extent(own) == 1 ? 0 : inUnits(operand, type, layout.stride(own));
  }

  /** The elements of an operand that has memory. */
  public Region region(int operand, ScalarType type) {
    Layout layout = layouts[operand];
    return arrays[operand] instanceof Buffer buffer
        ? new Region(buffer, type, layout.shifted(starts[operand] - layout.offset()))
        : new Region(
            Buffer.ofArray(arrays[operand]),
            type,
            layout.shifted(starts[operand] * type.byteSize() - layout.offset()));
  }

  /** As {@link #trySet}, for a buffer of any kind, which the caller keeps reachable. */
  public void setAnyMemory(int operand, Buffer buffer, ScalarType type, Layout layout, long shift) {
    Object array = buffer.array(type);
    long offset = layout.offset() + shift;
    if (array == null || ((offset | layout.strideBits()) & (type.byteSize() - 1)) != 0) {
      set(operand, buffer, offset, layout);
    } else {
      set(operand, array, offset >> type.sizeShift(), layout);
    }
  }

  /** Gives {@code count} operands from {@code first} the memory of as many others. */
  public void setMemory(int first, LoopOperands others, int firstOther, int count) {
    for (int i = 0; i < count; i++) {
      set(first + i, others.arrays[firstOther + i], others.starts[firstOther + i]);
    }
  }

  /** Moves each of the first operands by a number of its own steps. */
  public void advance(long[] steps, long times) {
    for (int i = Math.min(steps.length, starts.length) - 1; i >= 0; i--) {
      starts[i] += steps[i] * times;
    }
  }

  /** Whether some of its memory may be touched by the calling thread alone. */
  public boolean isConfined() {
    for (Object array : arrays) {
      if (array instanceof Buffer buffer && buffer.isConfined()) {
        return true;
      }
    }
    for (int i = 0; i < tables.size(); i++) {
      if (tables.get(i).buffer().isConfined()) {
        return true;
      }
    }
    return false;
  }

  /** Makes an operand the same as one of another loop. */
  public void set(int operand, LoopOperands others, int other) {
    set(operand, others.arrays[other], others.starts[other], others.layouts[other]);
  }

  /** Makes an operand one value. */
  public void setScalar(int operand, ScalarType type, long bits) {
    set(operand, JavaArrays.holding(type, bits), 0, Layout.SCALAR);
  }

  /**
   * Makes an operand the scalars that lie {@code shift} bytes past a layout's places in a buffer,
   * and tells so, unless they are not elements of a Java array on the host.
   */
  public boolean trySet(int operand, Buffer buffer, ScalarType type, Layout layout, long shift) {
    Object array = buffer.arrayOnHost(type);
    long offset = layout.offset() + shift;
    if (array == null || ((offset | layout.strideBits()) & (type.byteSize() - 1)) != 0) {
      return false;
    }
    set(operand, array, offset >> type.sizeShift(), layout);
    if (buffer.byteSize() >= ArrayRecycler.SMALLEST) {
      reachable = reachable == null ? buffer : new Object[] {reachable, buffer};
    }
    return true;
  }

  /** As {@link #trySet}, for operands from {@code first} that are the fields of these elements. */
  public boolean trySet(int first, Buffer buffer, Element element, Layout layout) {
    if (element.fieldCount() == 1) {
      return trySet(first, buffer, element.field(0).type(), layout, element.field(0).offset());
    }
    for (int i = 0; i < element.fieldCount(); i++) {
      if (!trySet(first + i, buffer, element.field(i).type(), layout, element.field(i).offset())) {
        return false;
      }
    }
    return true;
  }

  /** The same for the last operands. */
  public boolean trySetLast(Buffer buffer, Element element, Layout layout) {
    return trySet(arrays.length - element.fieldCount(), buffer, element, layout);
  }

  /** Makes an input a dense copy of a region's distinct elements. */
  public void setCopy(int operand, Region region) {
    Layout distinct = region.layout().withoutRepeats();
    Layout dense = Layout.dense(distinct.shape(), region.type().byteSize());
    Object copy = JavaArrays.allocate(region.type(), (int) dense.size());
    Copies.copy(region.with(distinct), new Region(Buffer.ofArray(copy), region.type(), dense));
    Reference.reachabilityFence(region);
    set(operand, copy, 0, dense.broadcastTo(region.layout().shape()));
  }

  /** Lets go of the memory, which a loop that is kept for later must not keep alive. */
  @SuppressWarnings("NullAway") // an operand is set before it is used
  public void forgetMemory() {
    for (int i = 0; i < arrays.length; i++) {
      arrays[i] = null;
    }
    tables = List.of();
    reachable = null;
  }
}
