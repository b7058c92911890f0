package dev.fuselage.internal.memory;

import dev.fuselage.internal.scalar.ScalarType;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The Java arrays that a short loop reads and then those that it writes, by number. An operand's
 * layout broadcasts to the loop's shape. Only its strides count, as its start is given apart, so a
 * loop can run again on other memory.
 */
public final class LoopOperands {
  private final Object[] arrays;
  private final int[] starts;
  private final Layout[] layouts;
  private List<Region> tables = List.of();

  /** The buffers whose arrays would be reused if they died, linked in pairs. */
  private @Nullable Object reachable;

  public LoopOperands(int count) {
    this.arrays = new Object[count];
    this.starts = new int[count];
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
    return starts[operand];
  }

  public Layout layout(int operand) {
    return layouts[operand];
  }

  /** Every operand's array, as they change. */
  public Object[] arrays() {
    return arrays;
  }

  /** Every operand's start, as they change. */
  public int[] starts() {
    return starts;
  }

  public List<Region> tables() {
    return tables;
  }

  public void setTables(List<Region> regions) {
    tables = regions;
  }

  public void set(int operand, Object array, int start, Layout layout) {
    arrays[operand] = array;
    starts[operand] = start;
    layouts[operand] = layout;
  }

  /** For an operand whose memory comes later. */
  public void setLayout(int operand, Layout layout) {
    layouts[operand] = layout;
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
    set(operand, array, (int) (offset >> type.sizeShift()), layout);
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

  /** Runs a loop on these, and keeps their memory from being reused meanwhile. */
  public void use(Runnable loop) {
    loop.run();
    Reference.reachabilityFence(this);
  }

  /** Lets go of the memory, which a loop that is kept for later must not keep alive. */
  public void forgetMemory() {
    forgetMemory(0);
  }

  /** The same for the operands from {@code first}. */
  @SuppressWarnings("NullAway") // an operand is set before it is used
  public void forgetMemory(int first) {
    for (int i = first; i < arrays.length; i++) {
      arrays[i] = null;
    }
    tables = List.of();
    reachable = null;
  }
}
