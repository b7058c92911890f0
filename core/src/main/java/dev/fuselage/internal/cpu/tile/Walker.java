package dev.fuselage.internal.cpu.tile;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thread's way through the blocks and rows of a tiling. It keeps frames' registers in step. */
public final class Walker {
  private static final Binding[] NO_SLOTS = {};

  private final Tiling tiling;
  private final @Nullable Port[] byOperand;
  private final List<Port> ports = new ArrayList<>();
  private final List<Port> outputs = new ArrayList<>();
  private final List<Port> totals = new ArrayList<>();
  private final long[] blockCounts;
  private final long[] origin;
  private final int[] extents;
  private final int[] index;
  private final int[] rowAxes;
  private final int rowAxis;
  private final @Nullable Stride[] strides;
  private @Nullable Binding[] slots;
  private int lanes;

  /** Whether an index has changed by more than a step since the ports last moved. */
  private boolean jumped;

  public Walker(Tiling tiling, @Nullable Binding[] slots) {
    this.tiling = tiling;
    this.slots = slots;
    this.byOperand = new Port[tiling.nest.operands().size()];
    this.origin = new long[tiling.block.length];
    this.blockCounts = new long[origin.length];
    Arrays.setAll(blockCounts, tiling::blocksAlong);
    this.extents = new int[origin.length];
    this.index = new int[origin.length];
    this.strides = new Stride[origin.length];
    int[] axes = new int[origin.length];
    int count = 0;
    for (int axis = axes.length - 1; axis >= 0; axis--) {
      if (!tiling.isLane(axis) && tiling.block[axis] > 1) {
        axes[count++] = axis;
      }
    }
    this.rowAxes = Arrays.copyOf(axes, count);
    this.rowAxis = tiling.rowAxis();
  }

  public Tiling tiling() {
    return tiling;
  }

  /** The memory of an access, whose slot is bound. */
  public static Region regionOf(Access access, @Nullable Binding[] slots) {
    return Objects.requireNonNull(slots[access.slot()]).region(access);
  }

  /** Feeds a frame's first {@code count} registers from the first operands. */
  public void read(int count, Frame frame) {
    for (int i = 0; i < count; i++) {
      Input operand = tiling.nest.operands().get(i);
      if (operand instanceof Input.Scalar(ScalarType type, long bits)) {
        frame.bindBits(i, type, bits);
      } else if (operand instanceof Access access) {
        add(i, memoryPort(access, frame, i, false, 0));
      } else {
        add(i, new PositionPort(frame, i, Nest.layoutOf(operand), tiling));
      }
    }
  }

  /** Stores {@code count} registers to as many operands, which have an element for every index. */
  public void write(int firstOperand, int count, Frame frame, int firstRegister) {
    attach(outputs, firstOperand, count, frame, firstRegister, 0);
  }

  /** As {@link #write}, for operands that have one element for all indices on the folded axes. */
  public void writeTotals(int firstOperand, int count, Frame frame, int firstRegister) {
    attach(totals, firstOperand, count, frame, firstRegister, tiling.nest.foldedAxes());
  }

  /**
   * Turns every port to the memory of another run and tells so, unless some of that is of another
   * kind. Then the walker is of no more use.
   */
  public boolean rebind(@Nullable Binding[] others) {
    slots = others;
    for (int operand = 0; operand < byOperand.length; operand++) {
      if (byOperand[operand] instanceof Port port
          && tiling.nest.operands().get(operand) instanceof Access access
          && !port.rebind(regionOf(access, others))) {
        return false;
      }
    }
    return true;
  }

  /** Lets go of a run's memory, so that the walker can be kept for the next. */
  public void unbind() {
    slots = NO_SLOTS;
    for (int i = 0; i < ports.size(); i++) {
      ports.get(i).unbind();
    }
  }

  /** Adds to an operand's offset from now on; its memory may have changed meanwhile. */
  public void shift(int operand, long amount) {
    Port port = byOperand[operand];
    if (port != null) {
      port.shiftTo(amount);
    }
  }

  /** Moves to the first row of a block. Blocks of each kind are numbered in C order. */
  public void enter(long keptBlock, long foldedBlock) {
    long kept = keptBlock;
    long folded = foldedBlock;
    lanes = 1;
    for (int axis = origin.length - 1; axis >= 0; axis--) {
      boolean isFolded = tiling.nest.isFolded(axis);
      long number = isFolded ? folded : kept;
      // Seldom a division, which takes older processors as long as a short row does.
      long outer = number < blockCounts[axis] ? 0 : number / blockCounts[axis];
      origin[axis] = (number - outer * blockCounts[axis]) * tiling.block[axis];
      folded = isFolded ? outer : folded;
      kept = isFolded ? kept : outer;
      extents[axis] =
          (int) Math.min(tiling.block[axis], tiling.nest.space().extent(axis) - origin[axis]);
      lanes *= tiling.isLane(axis) ? extents[axis] : 1;
    }
    for (int i = 0; i < ports.size(); i++) {
      ports.get(i).enter(origin, extents);
    }
    seek();
  }

  /** The length of this block's rows. */
  public int lanes() {
    return lanes;
  }

  /** The lanes of this block along the axes that are not folded. */
  public int keptLanes() {
    return tiling.nest.isFolded(tiling.firstLane) ? tiling.keptLanes() : lanes;
  }

  /**
   * Runs a frame on this row and, if it can, on more of those that follow along {@link
   * Tiling#rowAxis}. It stays at the last of them, and tells how many there were.
   */
  public int run(Frame frame, int mostRows) {
    int rows =
        rowAxis >= 0 && frame.takesRows() && strideAlong(rowAxis).handTo(frame)
            ? Math.min(mostRows, rowsLeft())
            : 1;
    frame.runRows(lanes, rows);
    if (rows > 1) {
      index[rowAxis] += rows - 1;
      jumped = true;
    }
    return rows;
  }

  /** The rows from this one to the block's end, along {@link Tiling#rowAxis}. */
  public int rowsLeft() {
    return extents[rowAxis] - index[rowAxis];
  }

  /** Runs a frame with one lane for each of the {@code count} rows that end with this one. */
  public void runAcrossLastRows(Frame frame, int count) {
    index[rowAxis] -= count - 1;
    seek();
    frame.run(count);
    index[rowAxis] += count - 1;
    jumped = true;
  }

  /** Moves on along the folded axes, or else back to their start, and tells which. */
  public boolean nextFoldedRow() {
    return nextRow(true);
  }

  /** Moves on along the other axes, and tells whether there was a row left. */
  public boolean nextKeptRow() {
    return nextRow(false);
  }

  /** Stores what the block's rows wrote. */
  public void leave() {
    flush(outputs);
  }

  public void storeTotals() {
    flush(totals);
  }

  private boolean nextRow(boolean folded) {
    for (int axis : rowAxes) {
      if (tiling.nest.isFolded(axis) == folded) {
        if (++index[axis] < extents[axis]) {
          step(axis);
          return true;
        }
        index[axis] = 0;
        jumped = true;
      }
    }
    return false;
  }

  private void step(int axis) {
    if (jumped) {
      seek();
    } else {
      strideAlong(axis).take(rowAxes, index);
    }
  }

  private Stride strideAlong(int axis) {
    Stride stride = strides[axis];
    if (stride == null) {
      stride = new Stride(ports, axis);
      strides[axis] = stride;
    }
    return stride;
  }

  private void seek() {
    jumped = false;
    for (int i = 0; i < ports.size(); i++) {
      ports.get(i).seek(rowAxes, index);
    }
  }

  private void attach(
      List<Port> group,
      int firstOperand,
      int count,
      Frame frame,
      int firstRegister,
      long ignoredAxes) {
    for (int i = 0; i < count; i++) {
      Access access = (Access) tiling.nest.operands().get(firstOperand + i);
      group.add(memoryPort(access, frame, firstRegister + i, true, ignoredAxes));
      add(firstOperand + i, group.getLast());
    }
  }

  private void add(int operand, Port port) {
    byOperand[operand] = port;
    ports.add(port);
  }

  private Port memoryPort(
      Access access, Frame frame, int register, boolean written, long ignoredAxes) {
    Region region = regionOf(access, slots);
    Object array = region.array();
    if (array != null
        && (tiling.isContiguous(access, ignoredAxes)
            || (!written && tiling.isUniform(access.layout())))) {
      return new DirectPort(frame, register, region, array);
    }
    int[] box = written ? tiling.block.clone() : tiling.stagedExtents(access.layout());
    for (int axis = 0; axis < box.length; axis++) {
      box[axis] = Shapes.has(ignoredAxes, axis) ? 1 : box[axis];
    }
    return new StagedPort(frame, register, region, tiling, box, written);
  }

  private static void flush(List<Port> group) {
    for (int i = 0; i < group.size(); i++) {
      group.get(i).flush();
    }
  }
}
