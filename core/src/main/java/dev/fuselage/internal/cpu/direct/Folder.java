package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Shapes;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reduces along some axes with a combiner that commutes.
 *
 * <p><b>Order.</b> The bits of a float total depend on its own values alone, taken in C order. Up
 * to 16 are combined in turn with the identity. More are dealt to a ring of 16 totals. After 32
 * turns a ring is set aside and another begins, and those set aside are merged as a binary counter
 * carries. The 16 that are left are then combined in turn.
 *
 * <p>Lines lie either as <em>rows</em>, one after another, or as <em>columns</em>, side by side. A
 * row has the lanes to itself, and columns share them.
 */
final class Folder extends ShortLoop {
  private static final int RING = Mode.FIXED_RING_LENGTH;
  private static final int BLOCK = 32 * RING;

  /** The rings of this many rows stay in the first-level cache. */
  private static final int MOST_ROWS = 64;

  /** Many rows shorter than this are turned into columns sooner than they are folded one by one. */
  private static final int SHORTEST_ROW = 4;

  private final SharedCode combiner;
  private final List<Long> identity;
  private final int fields;
  private final int length;
  private final int lines;
  private final boolean asColumns;
  private final DenseTuples values;
  private final Totals totals;

  /** Combines values, or what the rings leave of them, into the totals in turn. */
  private final Frame inTurn;

  private final @Nullable Rings rings;

  Folder(
      SharedCode function, long[] shape, long axes, Fold fold, LoopOperands operands, Tier tier) {
    this.combiner = SharedCode.of(fold.combiner().function());
    this.identity = fold.combiner().identity();
    this.fields = identity.size();
    this.length = (int) Shapes.size(shape, axes);
    this.lines = (int) Shapes.size(shape, ~axes);
    this.asColumns = lines > 1 && length > 0 && prefersColumns(function, shape, axes, operands);
    this.values =
        new DenseTuples(function, shape, asColumns ? axes : ~axes, fields, operands, tier);
    this.totals = new Totals(fold, lines, operands, tier);
    this.inTurn = combiner.fold(asColumns ? Mode.ACCUMULATED : Mode.CARRIED).bareFrame(tier);
    this.rings = length > RING ? new Rings(tier) : null;
  }

  @Override
  public void run() {
    if (rings == null && values.areInPlace() && totals.areInPlace() && !hasTemporaries(inTurn)) {
      run(Workspace.NONE);
    } else {
      super.run();
    }
  }

  @Override
  void run(Workspace workspace) {
    totals.begin(workspace);
    for (int field = 0; field < fields; field++) {
      JavaArrays.fill(totals.array(field), totals.start(field), lines, identity.get(field));
    }
    if (length > 0) {
      values.produce(workspace);
      bindTemporaries(inTurn, asColumns ? lines : Mode.MOST_LANES, workspace);
      if (rings != null) {
        rings.foldAll(workspace);
      } else {
        bindValues(inTurn, 0);
        combineInTurn(0, lines, length);
      }
      values.forgetMemory();
      inTurn.forgetMemory();
    }
    totals.finish(workspace);
  }

  @Override
  public void addPipelines(List<Pipeline> pipelines) {
    values.addPipelines(pipelines);
    if (rings != null) {
      pipelines.add(rings.dealing.pipeline());
      pipelines.add(combiner.fold(Mode.ACCUMULATED));
    }
    pipelines.add(inTurn.pipeline());
    totals.addPipelines(pipelines);
  }

  private boolean prefersColumns(
      SharedCode function, long[] shape, long axes, LoopOperands operands) {
    if (length < SHORTEST_ROW && lines > MOST_ROWS) {
      return true;
    }
    if (function.isIdentity) {
      if (DenseTuples.isDense(operands.layout(0), function.types[0], shape, ~axes)) {
        return false;
      } else if (DenseTuples.isDense(operands.layout(0), function.types[0], shape, axes)) {
        return true;
      }
    }
    int last = shape.length - 1;
    while (shape[last] == 1) {
      last--;
    }
    return !Shapes.has(axes, last);
  }

  private void bindValues(Frame frame, int first) {
    for (int field = 0; field < fields; field++) {
      frame.bind(field, values.array(field), values.start(field) + first);
    }
  }

  /** Combines {@code terms} of each of some lines, which {@link #inTurn} points at. */
  private void combineInTurn(int firstLine, int count, int terms) {
    for (int field = 0; field < fields; field++) {
      inTurn.bind(fields + field, totals.array(field), totals.start(field) + firstLine);
    }
    if (asColumns) {
      runRows(inTurn, terms, count, count, 0);
    } else {
      runRows(inTurn, count, terms, terms, 1);
    }
  }

  /** Runs a combiner's frame on rows of {@code lanes}. The registers stay at the first. */
  private void runRows(Frame frame, int rows, int lanes, int valueStep, int totalStep) {
    if (frame.takesRows()) {
      for (int field = 0; field < fields; field++) {
        frame.setRowStep(field, valueStep);
        frame.setRowStep(fields + field, totalStep);
      }
      frame.runRows(rows > 0 ? lanes : 0, rows);
      return;
    }
    for (int row = 0; row < rows; row++) {
      frame.run(lanes);
      advance(frame, valueStep, totalStep);
    }
    advance(frame, -rows * valueStep, -rows * totalStep);
  }

  private void advance(Frame frame, int valueStep, int totalStep) {
    for (int field = 0; field < fields; field++) {
      frame.advance(field, valueStep);
      frame.advance(fields + field, totalStep);
    }
  }

  /**
   * The rings of a group of lines and, after them, more for each binary digit of those set aside.
   */
  private final class Rings {
    private final int slots;
    private final int block;
    private final int levels;
    private final int group;
    private final Frame dealing;
    private final @Nullable Frame merging;

    Rings(Tier tier) {
      // Without floats the order is free, so a row takes one ring that suits its vectors.
      Mode mode = asColumns ? Mode.ACCUMULATED : combiner.hasFloats ? Mode.FIXED_RING : Mode.RING;
      this.slots = asColumns ? RING : mode.ringLength(combiner.function.resultTypes());
      this.block = combiner.hasFloats ? Math.min(BLOCK, length) : length;
      this.levels =
          block == length ? 0 : Integer.SIZE - Integer.numberOfLeadingZeros((length - 1) / block);
      this.group = asColumns ? lines : Math.min(lines, MOST_ROWS);
      this.dealing = combiner.fold(mode).bareFrame(tier);
      this.merging = levels == 0 ? null : combiner.fold(Mode.ACCUMULATED).bareFrame(tier);
    }

    void foldAll(Workspace workspace) {
      bindTemporaries(dealing, asColumns ? slots * group : block, workspace);
      if (merging != null) {
        bindTemporaries(merging, slots * group, workspace);
      }
      for (int field = 0; field < fields; field++) {
        int start = workspace.reserve(combiner.types[field], (1 + levels) * slots * group);
        dealing.bind(fields + field, workspace.array(combiner.types[field]), start);
      }
      for (int line = 0; line < lines; line += group) {
        int count = Math.min(group, lines - line);
        deal(line, count);
        for (int field = 0; field < fields; field++) {
          inTurn.bind(field, dealing.array(fields + field), dealing.offset(fields + field));
        }
        combineInTurn(line, count, slots);
      }
      dealing.forgetMemory();
    }

    private void deal(int firstLine, int count) {
      int setAside = 0;
      for (int done = 0; done < length; done += block) {
        if (done > 0) {
          setAside(setAside++, slots * count);
        }
        dealBlock(firstLine, count, done, Math.min(block, length - done));
      }
      for (int level = 0; level < levels; level++) {
        if ((setAside >> level & 1) != 0) {
          absorb(level, slots * count);
        }
      }
    }

    private void dealBlock(int firstLine, int count, int firstTerm, int terms) {
      int lanes = slots * count;
      for (int field = 0; field < fields; field++) {
        int ring = fields + field;
        JavaArrays.fill(dealing.array(ring), dealing.offset(ring), lanes, identity.get(field));
      }
      if (asColumns) {
        bindValues(dealing, firstTerm * count);
        runRows(dealing, terms / RING, lanes, lanes, 0);
        advance(dealing, terms / RING * lanes, 0);
        runRows(dealing, 1, terms % RING * count, 0, 0);
      } else {
        bindValues(dealing, firstLine * length + firstTerm);
        runRows(dealing, count, terms, length, slots);
      }
    }

    private void setAside(int earlier, int lanes) {
      int level = 0;
      for (; (earlier >> level & 1) != 0; level++) {
        absorb(level, lanes);
      }
      for (int ring = fields; ring < 2 * fields; ring++) {
        Object array = dealing.array(ring);
        int start = dealing.offset(ring);
        System.arraycopy(array, start, array, start + (1 + level) * lanes, lanes);
      }
    }

    private void absorb(int level, int lanes) {
      Frame merge = Objects.requireNonNull(merging);
      for (int field = 0; field < fields; field++) {
        Object array = dealing.array(fields + field);
        int start = dealing.offset(fields + field);
        merge.bind(field, array, start + (1 + level) * lanes);
        merge.bind(fields + field, array, start);
      }
      merge.run(lanes);
    }
  }
}
