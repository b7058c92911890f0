package dev.fuselage.internal.cpu.tile;

import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Nest;
import java.util.ArrayList;
import java.util.List;

/**
 * How a nest is cut up. A <em>block</em> is a box of indices. A run of its axes is flattened into
 * <em>lanes</em>, and each index on the others is a <em>row</em>, which takes one call of generated
 * code. Only the first lane axis is ever cut, so a short row is a prefix of a full one.
 */
public final class Tiling {
  private static final int SHORT_ROW = 128;

  /** Folding a row's lanes into one total costs several calls. */
  private static final int SHORT_TOTAL = 512;

  private static final int MANY_ROWS = 8;

  final Nest nest;
  final int[] block;
  final int firstLane;
  final int lastLane;

  Tiling(Nest nest, int[] block, int firstLane, int lastLane) {
    this.nest = nest;
    this.block = block;
    this.firstLane = firstLane;
    this.lastLane = lastLane;
  }

  public Nest nest() {
    return nest;
  }

  /** The length of a full row. */
  public int lanes() {
    return keptLanes() * foldedLanes();
  }

  /** The lanes of a full row along axes that are not folded. These are the inner ones. */
  public int keptLanes() {
    return laneProduct(false);
  }

  public int foldedLanes() {
    return laneProduct(true);
  }

  /** The number of blocks along the axes that are not folded. */
  public long keptBlocks() {
    return blockProduct(false);
  }

  public long foldedBlocks() {
    return blockProduct(true);
  }

  /** The elements of a full block. */
  public long blockSize() {
    long size = 1;
    for (int extent : block) {
      size *= extent;
    }
    return size;
  }

  /** Whether a call for each row would cost about as much as the row's arithmetic. */
  public boolean hasShortRows() {
    return lanes() <= SHORT_ROW && rows() >= MANY_ROWS;
  }

  /** Whether a block has several rows for each of its totals. */
  public boolean foldsRows() {
    return rowAxis() >= 0 && nest.isFolded(rowAxis());
  }

  /**
   * Whether each row is short and holds all the values of one total, which lies beside the next
   * row's in the last {@code totalCount} operands.
   */
  public boolean hasShortTotals(int totalCount) {
    boolean has =
        lanes() <= SHORT_TOTAL
            && rows() >= MANY_ROWS
            && foldedLanes() == nest.foldedSize()
            && keptLanes() == 1;
    for (Input total : nest.operands().reversed().subList(0, totalCount)) {
      has = has && Nest.layoutOf(total).stride(rowAxis()) == total.type().byteSize();
    }
    return has;
  }

  /** The extent of a full block along {@link #rowAxis}. */
  public int rows() {
    return rowAxis() < 0 ? 1 : block[rowAxis()];
  }

  /**
   * The axis along which a block's second row lies, or -1 if it has but one. Folded axes go first.
   */
  public int rowAxis() {
    int found = -1;
    for (int axis = 0; axis < block.length; axis++) {
      if (!isLane(axis)
          && block[axis] > 1
          && (found < 0 || nest.isFolded(axis) || !nest.isFolded(found))) {
        found = axis;
      }
    }
    return found;
  }

  /** How generated code reads each of the first {@code count} operands. */
  public List<Mode> modes(int count) {
    List<Mode> modes = new ArrayList<>(count);
    for (Input operand : nest.operands().subList(0, count)) {
      boolean uniform = operand instanceof Input.Scalar || isUniform(Nest.layoutOf(operand));
      modes.add(uniform ? Mode.UNIFORM : operand instanceof Access ? Mode.STREAM : Mode.POSITION);
    }
    return modes;
  }

  @Override
  public String toString() {
    long rows = blockSize() / lanes();
    return (rows == 1 ? "tiles of " : "tiles of " + rows + " x ") + lanes();
  }

  boolean isLane(int axis) {
    return firstLane <= axis && axis <= lastLane;
  }

  long blocksAlong(int axis) {
    return Math.ceilDiv(nest.space().extent(axis), block[axis]);
  }

  boolean isUniform(Layout layout) {
    for (int axis = firstLane; axis <= lastLane; axis++) {
      if (layout.stride(axis) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether the lanes are adjacent elements, leaving out the axes of {@code ignored}. */
  boolean isContiguous(Access access, long ignored) {
    long expected = access.type().byteSize();
    for (int axis = lastLane; axis >= firstLane; axis--) {
      if (!Shapes.has(ignored, axis)) {
        if (block[axis] > 1 && access.layout().stride(axis) != expected) {
          return false;
        }
        expected *= block[axis];
      }
    }
    return true;
  }

  /**
   * The box that a tile holds of an operand: its distinct elements, but every lane unless uniform.
   */
  int[] stagedExtents(Layout layout) {
    int[] extents = block.clone();
    boolean uniform = isUniform(layout);
    for (int axis = 0; axis < extents.length; axis++) {
      if (layout.stride(axis) == 0 && (uniform || !isLane(axis))) {
        extents[axis] = 1;
      }
    }
    return extents;
  }

  private int laneProduct(boolean folded) {
    int product = 1;
    for (int axis = firstLane; axis <= lastLane; axis++) {
      product *= nest.isFolded(axis) == folded ? block[axis] : 1;
    }
    return product;
  }

  private long blockProduct(boolean folded) {
    long product = 1;
    for (int axis = 0; axis < block.length; axis++) {
      product *= nest.isFolded(axis) == folded ? blocksAlong(axis) : 1;
    }
    return product;
  }
}
