package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.emit.Frame;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.Pipeline;
import dev.fuselage.internal.cpu.schedule.SumOrder;
import dev.fuselage.internal.cpu.schedule.Tiler;
import dev.fuselage.internal.cpu.schedule.Tiling;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.loop.Stepping;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one nest over a box of indices, a block at a time, on one thread. */
final class Sweep implements Loop {
  private final LoopBody body;
  private final Tier tier;
  private final Tiling tiling;
  private final Pipeline pipeline;
  private final Frame frame;
  private final @Nullable Tile[] tiles;

  /** Where each operand's part of the present block starts, and that block's extents. */
  private final long[] at;

  private final int[] extents;

  /** For a map, {@code terms} is null. */
  private Sweep(
      LoopBody body,
      List<Axis> axes,
      @Nullable Axis terms,
      LoopOperands operands,
      boolean inOrder,
      Tier tier) {
    int count = body.operandCount();
    List<Axis> kept = Axis.merged(axes);
    if (kept.isEmpty()) {
      kept.add(Axis.single(count));
    }
    Tiler.Problem problem =
        new Tiler.Problem(
            body, kept, terms != null ? terms : Axis.single(count), operands.arrays(), inOrder);
    this.body = body;
    this.tier = tier;
    this.tiling = Tiler.choose(problem, tier);
    this.tiles = new Tile[count];
    this.at = new long[count];
    this.extents = tiling.block.clone();
    boolean isLarge = problem.isLarge();
    Stepping[] steppings = new Stepping[count];
    for (int i = 0; i < count; i++) {
      boolean isPosition = operands.array(i) == LoopOperands.POSITIONS;
      tiles[i] =
          tiling.isStaged(i)
              ? new Tile(
                  tiling, body.types[i], i, operands.array(i), i >= body.inputCount, isLarge, tier)
              : null;
      steppings[i] = steppingOf(i, isPosition && tiles[i] == null, isLarge);
    }
    this.pipeline = body.pipeline(steppings, terms == null ? 1 : unrolledTerms(isLarge));
    this.frame = new Frame(count + pipeline.temporaries().size());
    for (int i = 0; i < count; i++) {
      frame.setSteps(
          i, stepOf(i, tiling.rowAxis), stepOf(i, tiling.termAxis - 1), stepOf(i, tiling.termAxis));
    }
  }

  /** The loop that stores a function's results, on one thread. */
  static Loop map(
      LoopBody body, List<Axis> axes, LoopOperands operands, boolean inOrder, Tier tier) {
    boolean copies = body.isIdentity;
    for (int i = 0; i < body.inputCount; i++) {
      copies &= operands.array(i) != LoopOperands.POSITIONS;
    }
    return copies
        ? new FieldCopies(body, axes, operands, tier)
        : new Sweep(body, axes, null, operands, inOrder, tier);
  }

  /** The loop that takes terms into totals, on one thread. */
  static Loop fold(LoopBody step, List<Axis> kept, Axis terms, LoopOperands operands, Tier tier) {
    return TermByTerm.suits(step, kept, tier)
        ? new TermByTerm(step, kept, terms, operands, tier)
        : new Sweep(step, kept, terms, operands, false, tier);
  }

  @Override
  public void run(LoopOperands operands) {
    for (int i = 0; i < at.length; i++) {
      at[i] = operands.starts()[i];
      frame.bind(i, operands.array(i), 0);
    }
    frame.bindTables(operands.tables());
    if (tiling.stagesAny() || !pipeline.temporaries().isEmpty()) {
      try (Workspace workspace = Workspace.borrow()) {
        reserve(workspace);
        walk(0, operands);
      }
    } else {
      walk(0, operands);
    }
    frame.forgetMemory();
  }

  @Override
  public void describe(LoopOperands operands, Description description) {
    description.add(tiling + ": " + pipeline.summary(tiling, tier));
    description.addNests(pipeline.source(tiling, tier));
  }

  private long stepOf(int operand, int axis) {
    return tiles[operand] instanceof Tile tile
        ? tile.step(axis)
        : tiling.axes.get(axis).step(operand);
  }

  /** Small loops share their code, so theirs knows only the steps 0 and 1, and a ring's. */
  private Stepping steppingOf(int operand, boolean isPosition, boolean isLarge) {
    long perLane = stepOf(operand, tiling.termAxis - 1);
    long perTerm = stepOf(operand, tiling.termAxis);
    boolean isKnown =
        perLane == 0
            || perLane == 1
            || (perLane == SumOrder.SLOTS && body.totalCount > 0)
            || (isLarge && Math.abs(perLane) <= Tuning.LONGEST_CONSTANT_STEP);
    // A lone lane takes the code of contiguous ones.
    int lane = tiling.lanes() == 1 ? 1 : isKnown ? (int) perLane : Stepping.ANY;
    // A ring's step and a tile's follow from few shapes.
    boolean isCommon =
        perTerm == SumOrder.SLOTS
            || (perTerm == tiling.lanes()
                && perTerm <= Tuning.TRANSPOSED_SIDE
                && Long.bitCount(perTerm) == 1)
            || (isLarge && tiles[operand] != null && perTerm <= Tuning.CACHE_LINE);
    int term = perTerm == 0 || perTerm == 1 || isCommon ? (int) perTerm : Stepping.ANY;
    boolean repeats =
        isLarge
            && lane == 1
            && term != 0
            && tiling.block[tiling.rowAxis] > 1
            && stepOf(operand, tiling.rowAxis) == 0;
    return new Stepping(lane, term, isPosition, repeats);
  }

  /**
   * A few terms are written out. Of small loops, only those over a ring's quartets, and over the
   * last turns of several rings, are common enough.
   */
  private int unrolledTerms(boolean isLarge) {
    long terms = tiling.axes.get(tiling.termAxis).extent();
    boolean isCommon =
        terms == SumOrder.QUARTET || (terms == 1 && tiling.block[tiling.rowAxis] > 1);
    return (isCommon || (isLarge && terms < SumOrder.QUARTET))
            && terms == tiling.block[tiling.termAxis]
            && terms * (body.function.cost() + body.inputCount) <= Tuning.STAGE_WEIGHT
        ? (int) terms
        : Stepping.ANY;
  }

  private void reserve(Workspace workspace) {
    for (int i = 0; i < tiles.length; i++) {
      if (tiles[i] instanceof Tile tile) {
        int start = workspace.reserve(body.types[i], tile.length());
        frame.bind(i, workspace.array(body.types[i]), start);
        tile.forgetContents();
      }
    }
    List<ScalarType> types = pipeline.temporaries();
    for (int i = 0; i < types.size(); i++) {
      int start = workspace.reserve(types.get(i), Math.min(pipeline.strip(), tiling.lanes()));
      frame.bind(at.length + i, workspace.array(types.get(i)), start);
    }
  }

  private void walk(int number, LoopOperands operands) {
    if (number == extents.length) {
      runBlock(operands);
      return;
    }
    Axis axis = tiling.axes.get(number);
    int stride = tiling.block[number];
    long done = 0;
    for (; axis.extent() - done > stride; done += stride) {
      extents[number] = stride;
      walk(number + 1, operands);
      advance(axis, stride);
    }
    extents[number] = (int) (axis.extent() - done);
    walk(number + 1, operands);
    if (done > 0) {
      advance(axis, -done);
    }
  }

  private void advance(Axis axis, long count) {
    for (int i = 0; i < at.length; i++) {
      at[i] += count * axis.step(i);
    }
  }

  private void runBlock(LoopOperands operands) {
    int firstTotal = at.length - body.totalCount;
    for (int i = 0; i < at.length; i++) {
      if (!(tiles[i] instanceof Tile tile)) {
        frame.seek(i, at[i]);
      } else if (i < body.inputCount || i >= firstTotal) {
        tile.load(extents, operands.array(i), at[i], frame);
      }
    }
    int lanes = 1;
    for (int axis = tiling.rowAxis + 1; axis < tiling.termAxis; axis++) {
      lanes *= extents[axis];
    }
    frame.setTerms(extents[tiling.termAxis]);
    pipeline.run(frame, tier, extents[tiling.rowAxis], lanes);
    for (int i = body.inputCount; i < at.length; i++) {
      if (tiles[i] instanceof Tile tile) {
        tile.store(extents, operands.array(i), at[i], frame);
      }
    }
  }
}
