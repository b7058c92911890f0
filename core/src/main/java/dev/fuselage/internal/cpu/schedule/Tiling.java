package dev.fuselage.internal.cpu.schedule;

import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.LoopOperands;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A schedule: which axes are a nest's rows, lanes and terms, how many of each one call takes, and
 * which operands pass through tiles.
 *
 * <p>Its axes are the outer ones, the rows, one or more for the lanes, and the terms. Of the lanes'
 * axes only the first is ever cut, so a short row is a prefix of a full one.
 */
public final class Tiling {
  /** A block's rows and lanes are ints, with room to spare. */
  private static final int LONGEST = 1 << 20;

  public final List<Axis> axes;
  public final int rowAxis;
  public final int termAxis;

  /** The extent of a full block on each axis. */
  public final int[] block;

  final LoopBody body;

  // Only the kind of each operand's memory, which a schedule that is kept must not keep alive.
  private final boolean[] isBuffer;
  private final boolean[] isPosition;

  private final boolean[] isStaged;
  private final boolean stagesAny;
  private final boolean isLarge;

  /** Whether steps that vector code cannot take are left to scalar code, in place of tiles. */
  final boolean isDirect;

  /** The lanes are the kept axes from {@code firstLane} to {@code lastLane}. */
  Tiling(Tiler.Problem problem, int firstLane, int lastLane, boolean isDirect) {
    this.body = problem.body();
    this.isBuffer = new boolean[body.operandCount()];
    this.isPosition = new boolean[body.operandCount()];
    this.isDirect = isDirect;
    this.isLarge = problem.isLarge();
    this.isStaged = new boolean[body.operandCount()];
    List<Axis> kept = problem.kept();
    Axis lanes = kept.get(lastLane);
    boolean any = false;
    int across = -1;
    for (int i = 0; i < isStaged.length; i++) {
      isBuffer[i] = problem.memory()[i] instanceof Buffer;
      isPosition[i] = problem.memory()[i] == LoopOperands.POSITIONS;
      isStaged[i] = isBuffer[i] || !isReachable(i, kept, firstLane, lastLane);
      any |= isStaged[i];
      if (isStaged[i] && across < 0 && !problem.inOrder() && isFar(i, lanes)) {
        across = adjacentAxis(i, kept);
      }
    }
    this.stagesAny = any;
    int rows =
        across >= 0 && (across < firstLane || across > lastLane)
            ? across
            : longAxis(problem, firstLane, lastLane);
    this.axes = new ArrayList<>(kept.size() + 2);
    for (int axis = 0; axis < kept.size(); axis++) {
      if (axis != rows && (axis < firstLane || axis > lastLane)) {
        axes.add(kept.get(axis));
      }
    }
    this.rowAxis = axes.size();
    axes.add(rows < 0 ? Axis.single(isStaged.length) : kept.get(rows));
    for (int axis = firstLane; axis <= lastLane; axis++) {
      axes.add(kept.get(axis));
    }
    this.termAxis = axes.size();
    axes.add(problem.terms());
    this.block = new int[axes.size()];
    chooseBlock(rows >= 0 && rows == across, problem.inOrder());
  }

  public boolean isStaged(int operand) {
    return isStaged[operand];
  }

  public boolean stagesAny() {
    return stagesAny;
  }

  /** The lanes in a full row. */
  public int lanes() {
    int lanes = 1;
    for (int axis = rowAxis + 1; axis < termAxis; axis++) {
      lanes *= block[axis];
    }
    return lanes;
  }

  /**
   * The steps of an operand's tile on each axis, and then its length. Lanes are neighbours there.
   */
  public long[] tileSteps(int operand) {
    long[] steps = new long[axes.size() + 1];
    boolean isUniform = isUniform(operand);
    long length = 1;
    for (int axis = termAxis - 1; axis > rowAxis && !isUniform; axis--) {
      steps[axis] = length;
      length *= block[axis];
    }
    // Rows a power of two apart would fight for one set of the cache.
    length +=
        length % Tuning.CACHE_LINE == 0 && block[rowAxis] > 1
            ? Tuning.CACHE_LINE / body.types[operand].byteSize()
            : 0;
    for (int axis : new int[] {termAxis, rowAxis}) {
      if (axes.get(axis).step(operand) != 0 && block[axis] > 1) {
        steps[axis] = length;
        length *= block[axis];
      }
    }
    steps[axes.size()] = length;
    return steps;
  }

  /** Whether an input has one value for all the lanes. */
  boolean isUniform(int operand) {
    boolean isUniform = operand < body.inputCount;
    for (int axis = rowAxis + 1; axis < termAxis; axis++) {
      isUniform &= axes.get(axis).step(operand) == 0;
    }
    return isUniform;
  }

  boolean isPosition(int operand) {
    return isPosition[operand];
  }

  /** Whether each step along an axis takes an operand to another cache line. */
  boolean isFar(int operand, Axis axis) {
    return bytesPerStep(operand, axis) >= Tuning.CACHE_LINE;
  }

  @Override
  public String toString() {
    int staged = 0;
    for (boolean isInTile : isStaged) {
      staged += isInTile ? 1 : 0;
    }
    return "%d x %d lanes%s%s"
        .formatted(
            block[rowAxis],
            lanes(),
            body.totalCount == 0 ? "" : " x " + block[termAxis] + " terms",
            staged == 0 ? "" : ", " + staged + " through tiles");
  }

  /** Whether generated code can take an operand's lanes where they lie. */
  private boolean isReachable(int operand, List<Axis> kept, int firstLane, int lastLane) {
    for (int axis = firstLane; axis < lastLane; axis++) {
      if (kept.get(axis).step(operand)
          != kept.get(axis + 1).step(operand) * kept.get(axis + 1).extent()) {
        return false;
      }
    }
    long step = kept.get(lastLane).step(operand);
    return isDirect
        || step == 1
        || isPosition(operand)
        || kept.get(lastLane).extent() == 1
        || (operand < body.inputCount
            && (step == 0 || (isLarge && Simd.loadsStrided(body.types[operand], step))));
  }

  private long bytesPerStep(int operand, Axis axis) {
    return isPosition(operand)
        ? 0
        : axis.distance(operand) * (isBuffer[operand] ? 1 : body.types[operand].byteSize());
  }

  private int adjacentAxis(int operand, List<Axis> kept) {
    for (int axis = kept.size() - 1; axis >= 0; axis--) {
      if (kept.get(axis).step(operand) != 0 && !isFar(operand, kept.get(axis))) {
        return axis;
      }
    }
    return -1;
  }

  /**
   * The innermost of the other axes that is not short, or else the longest; -1 if there is none.
   */
  private static int longAxis(Tiler.Problem problem, int firstLane, int lastLane) {
    List<Axis> kept = problem.kept();
    int best = -1;
    for (int axis = kept.size() - 1; axis >= 0; axis--) {
      boolean isBetter =
          best < 0
              || (!problem.inOrder()
                  && kept.get(best).extent() < Tiler.SHORT_AXIS
                  && kept.get(axis).extent() > kept.get(best).extent());
      best = isBetter && (axis < firstLane || axis > lastLane) ? axis : best;
    }
    return best;
  }

  private void chooseBlock(boolean transposes, boolean inOrder) {
    Arrays.fill(block, 1);
    int inner = 1;
    for (int axis = rowAxis + 2; axis < termAxis; axis++) {
      block[axis] = (int) axes.get(axis).extent();
      inner *= block[axis];
    }
    long length = axes.get(rowAxis + 1).extent();
    long terms = axes.get(termAxis).extent();
    int side = Tuning.TRANSPOSED_SIDE;
    long room =
        stagesAny
            ? Math.min(
                transposes || terms > Tiler.SHORT_AXIS
                    ? side * side
                    : Tuning.TILE * (terms > 1 ? 4 : 1),
                Tuning.ALL_TILES / isStaged.length)
            : Long.MAX_VALUE;
    long termBytes = bytesPerFarTerm();
    long mostTerms =
        termBytes > 0 ? Math.max(Tuning.TERM_BYTES / termBytes, Tuning.FAR_TERMS) : LONGEST;
    block[termAxis] =
        (int)
            Math.clamp(
                room / Math.min(length * inner, Tiler.SHORT_AXIS), 1, Math.min(terms, mostTerms));
    long mostLanes = Math.min(room / block[termAxis], transposes ? side : LONGEST);
    // Whole vectors, whatever the inner axes hold.
    block[rowAxis + 1] =
        (int)
            (length * inner <= mostLanes
                ? length
                : Math.max(Long.highestOneBit(mostLanes / inner), 1));
    boolean rowsNeedRoom = false;
    for (int i = 0; i < isStaged.length; i++) {
      rowsNeedRoom |= isStaged[i] && axes.get(rowAxis).step(i) != 0;
    }
    long mostRows =
        (inOrder && block[rowAxis + 1] < length) || (termBytes > 0 && !areRowsInsideTerms())
            ? 1
            : rowsNeedRoom ? room / block[termAxis] / lanes() : LONGEST;
    if (lanes() % Tuning.WHOLE_VECTORS != 0) {
      // Narrower code takes the ends of all the rows afterwards, and should find them in cache.
      mostRows =
          Math.min(mostRows, Math.max(2 * Tuning.TILE / lanes() / block[termAxis], Tuning.CHAINS));
    }
    block[rowAxis] = (int) Math.clamp(mostRows, 1, axes.get(rowAxis).extent());
  }

  /**
   * The distance between terms, if it takes several passes of the lanes to read what lies there, in
   * more memory than the cache holds; or else 0.
   */
  private long bytesPerFarTerm() {
    long bytes = 0;
    for (int i = 0; i < isStaged.length; i++) {
      if (axes.get(termAxis - 1).step(i) != 0) {
        bytes = Math.max(bytes, bytesPerStep(i, axes.get(termAxis)));
      }
    }
    long passed = Axis.size(axes.subList(areRowsInsideTerms() ? rowAxis : rowAxis + 1, termAxis));
    return bytes >= Tuning.FAR_BYTES
            && passed >= Tuning.LONG_ROW
            && Axis.size(axes) > Tuning.SCRATCH_SLAB
        ? bytes
        : 0;
  }

  /** Whether the rows of some input lie between its terms, as the slots of a ring may. */
  private boolean areRowsInsideTerms() {
    boolean areInside = false;
    for (int i = 0; i < body.inputCount; i++) {
      long row = bytesPerStep(i, axes.get(rowAxis));
      areInside |= row > 0 && row < bytesPerStep(i, axes.get(termAxis));
    }
    return areInside;
  }
}
