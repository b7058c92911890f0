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

  private final SharedCode combiner;
  private final List<Long> identity;
  private final Tier tier;
  private final int fields;
  private final int length;
  private final int lines;

  /** How many lines lie side by side: all of them, or 1. */
  private final int width;

  private final DenseTuples values;
  private final Totals totals;

  /** Combines one position of every line that lies side by side, or else all of a row. */
  private final Frame inTurn;

  private final @Nullable Rings rings;

  Folder(
      SharedCode function, long[] shape, long axes, Fold fold, LoopOperands operands, Tier tier) {
    this.combiner = SharedCode.of(fold.combiner().function());
    this.identity = fold.combiner().identity();
    this.tier = tier;
    this.fields = identity.size();
    this.length = (int) Shapes.size(shape, axes);
    this.lines = (int) Shapes.size(shape, ~axes);
    this.width = lines > 1 && prefersColumns(function, shape, axes, operands) ? lines : 1;
    this.values =
        new DenseTuples(function, shape, width > 1 ? axes : ~axes, fields, operands, tier);
    this.totals = new Totals(fold, lines, operands, tier);
    this.inTurn = combiner.fold(width > 1 ? Mode.ACCUMULATED : Mode.CARRIED).bareFrame(tier);
    this.rings = length > RING ? new Rings() : null;
  }

  @Override
  void run(Workspace workspace) {
    if (length > 0) {
      values.produce(workspace);
    }
    totals.begin(workspace);
    bindTemporaries(inTurn, Math.max(width, Mode.MOST_LANES), workspace);
    for (int field = 0; field < fields; field++) {
      JavaArrays.fill(totals.array(field), totals.start(field), lines, identity.get(field));
    }
    if (rings != null) {
      rings.begin(workspace);
    }
    for (int line = 0; length > 0 && line < lines; line += width) {
      for (int field = 0; field < fields; field++) {
        inTurn.bind(fields + field, totals.array(field), totals.start(field) + line);
        inTurn.bind(field, values.array(field), values.start(field) + line * length);
      }
      combineInTurn(rings == null ? length : rings.deal(line * length));
    }
    totals.finish(workspace);
    values.forgetMemory();
    inTurn.forgetMemory();
    if (rings != null) {
      rings.dealing.forgetMemory();
    }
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
    if (length <= RING) {
      return lines > length / 4;
    }
    if (function.isIdentity) {
      for (long leading : new long[] {axes, ~axes}) {
        if (DenseTuples.isDense(operands.layout(0), function.types[0], shape, leading)) {
          return leading == axes;
        }
      }
    }
    int last = shape.length - 1;
    while (shape[last] == 1) {
      last--;
    }
    return !Shapes.has(axes, last);
  }

  private void combineInTurn(int count) {
    if (width == 1) {
      inTurn.run(count);
    } else {
      accumulate(inTurn, width, count);
    }
  }

  /** Combines rows that follow one another into the frame's totals, and moves on past them. */
  private void accumulate(Frame frame, int lanes, int rows) {
    int perCall = frame.takesRows() ? rows : 1;
    for (int done = 0; done < rows; done += perCall) {
      for (int field = 0; field < fields; field++) {
        frame.setRowStep(field, lanes);
      }
      frame.runRows(lanes, perCall);
      for (int field = 0; field < fields; field++) {
        frame.advance(field, perCall * lanes);
      }
    }
  }

  /** The ring in use and, after it, one for each binary digit of the number set aside. */
  private final class Rings {
    /** Without floats the order is free, so a row takes one ring that suits its vectors. */
    private final Mode mode =
        width > 1 ? Mode.ACCUMULATED : combiner.hasFloats ? Mode.FIXED_RING : Mode.RING;

    private final int slots = width > 1 ? RING : mode.ringLength(combiner.function.resultTypes());
    private final int lanes = slots * width;
    private final int block = combiner.hasFloats ? Math.min(BLOCK, length) : length;
    private final int levels =
        Integer.SIZE - Integer.numberOfLeadingZeros(Math.ceilDiv(length, block) - 1);
    private final Frame dealing = combiner.fold(mode).bareFrame(tier);
    private final @Nullable Frame merging =
        levels == 0 ? null : combiner.fold(Mode.ACCUMULATED).bareFrame(tier);

    void begin(Workspace workspace) {
      bindTemporaries(dealing, width > 1 ? lanes : block, workspace);
      for (int field = 0; field < fields; field++) {
        int start = workspace.reserve(combiner.types[field], (1 + levels) * lanes);
        dealing.bind(fields + field, workspace.array(combiner.types[field]), start);
      }
      if (merging != null) {
        bindTemporaries(merging, lanes, workspace);
      }
    }

    /**
     * Deals the lines that start at an element, points {@link #inTurn} at what is left, and counts
     * that.
     */
    int deal(int first) {
      int setAside = 0;
      for (int done = 0; done < length; done += block) {
        if (done > 0) {
          setAside(setAside++);
        }
        dealBlock(first + done * width, Math.min(block, length - done) * width);
      }
      for (int level = 0; level < levels; level++) {
        if ((setAside >> level & 1) != 0) {
          absorb(level);
        }
      }
      for (int field = 0; field < fields; field++) {
        inTurn.bind(field, dealing.array(fields + field), dealing.offset(fields + field));
      }
      return slots;
    }

    private void dealBlock(int first, int count) {
      for (int field = 0; field < fields; field++) {
        int ring = fields + field;
        JavaArrays.fill(dealing.array(ring), dealing.offset(ring), lanes, identity.get(field));
        dealing.bind(field, values.array(field), values.start(field) + first);
      }
      if (width == 1) {
        dealing.run(count);
        return;
      }
      accumulate(dealing, lanes, count / lanes);
      dealing.runRows(count % lanes, 1);
    }

    private void setAside(int earlier) {
      int level = 0;
      for (; (earlier >> level & 1) != 0; level++) {
        absorb(level);
      }
      for (int ring = fields; ring < 2 * fields; ring++) {
        Object array = dealing.array(ring);
        int start = dealing.offset(ring);
        System.arraycopy(array, start, array, start + (1 + level) * lanes, lanes);
      }
    }

    private void absorb(int level) {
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
