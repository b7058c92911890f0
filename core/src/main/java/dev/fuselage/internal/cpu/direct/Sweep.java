package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.memory.LoopOperands;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stores a function's results for operands of any strides, a box at a time. An operand that is
 * neither dense nor uniform in a box passes through a tile.
 */
final class Sweep extends ShortLoop {
  /** A few tiles of so many doubles fit in the first-level cache together. */
  private static final int TILE = 1024;

  private final SharedCode code;
  private final LoopOperands operands;
  private final Boxes boxes;
  private final boolean[] isStaged;

  /** Null for a plain copy, which needs no generated code. */
  private final @Nullable Frame frame;

  /** Where each operand's part of the present box starts. */
  private final int[] at;

  private boolean needsScratch;

  Sweep(SharedCode code, long[] shape, LoopOperands operands, Tier tier) {
    this.code = code;
    this.operands = operands;
    this.boxes = new Boxes(shape, operands, code.types, code.isIdentity ? Integer.MAX_VALUE : TILE);
    this.isStaged = new boolean[operands.count()];
    this.at = new int[isStaged.length];
    Pipeline pipeline = code.isIdentity ? null : code.map(classifyOperands());
    this.frame = pipeline == null ? null : pipeline.bareFrame(tier);
    this.needsScratch |= pipeline != null && !pipeline.temporaries().isEmpty();
  }

  @Override
  public void run() {
    if (needsScratch) {
      super.run();
    } else {
      walkAll();
    }
  }

  @Override
  void run(Workspace workspace) {
    if (frame != null) {
      int lanes = boxes.size(boxes.cutExtent());
      bindTemporaries(frame, lanes, workspace);
      for (int i = 0; i < isStaged.length; i++) {
        if (isStaged[i]) {
          int start = workspace.reserve(code.types[i], lanes);
          frame.bind(i, workspace.array(code.types[i]), start);
        }
      }
    }
    walkAll();
  }

  @Override
  public void addPipelines(List<Pipeline> pipelines) {
    if (frame != null) {
      pipelines.add(frame.pipeline());
    }
  }

  /** Notes which operands need tiles, and gives a bit for each uniform one. */
  private long classifyOperands() {
    long uniform = 0;
    for (int i = 0; i < isStaged.length; i++) {
      if (!boxes.isDense(i)) {
        boolean isUniform = i < Math.min(code.inputCount, Long.SIZE) && boxes.isUniform(i);
        uniform |= isUniform ? 1L << i : 0;
        isStaged[i] = !isUniform;
        needsScratch |= !isUniform;
      }
    }
    return uniform;
  }

  private void walkAll() {
    System.arraycopy(operands.starts(), 0, at, 0, at.length);
    if (frame == null) {
      walk(0);
      return;
    }
    if (!operands.tables().isEmpty()) {
      frame.bindTables(operands.tables());
    }
    walk(0);
    frame.forgetMemory();
  }

  private void walk(int axis) {
    int extent = boxes.extent(axis);
    int stride = axis == boxes.cutAxis() ? boxes.cutExtent() : 1;
    for (int done = 0; done < extent; done += stride) {
      if (done > 0) {
        advance(axis, stride);
      }
      if (axis < boxes.cutAxis()) {
        walk(axis + 1);
      } else if (frame == null) {
        copyBox(Math.min(stride, extent - done));
      } else {
        computeBox(frame, Math.min(stride, extent - done));
      }
    }
    if (axis > 0) {
      advance(axis, -((extent - 1) / stride) * stride);
    }
  }

  private void advance(int axis, int positions) {
    for (int i = 0; i < at.length; i++) {
      at[i] += positions * boxes.step(axis, i);
    }
  }

  private void copyBox(int positions) {
    for (int in = 0, out = code.inputCount; in < code.inputCount; in++, out++) {
      boxes.copy(positions, in, operands.array(in), at[in], out, operands.array(out), at[out]);
    }
  }

  private void computeBox(Frame registers, int positions) {
    for (int i = 0; i < at.length; i++) {
      if (!isStaged[i]) {
        registers.bind(i, operands.array(i), at[i]);
      } else if (i < code.inputCount) {
        Object tile = registers.array(i);
        boxes.copy(positions, i, operands.array(i), at[i], Boxes.DENSE, tile, registers.offset(i));
      }
    }
    registers.run(boxes.size(positions));
    for (int i = code.inputCount; i < at.length; i++) {
      if (isStaged[i]) {
        Object tile = registers.array(i);
        boxes.copy(positions, Boxes.DENSE, tile, registers.offset(i), i, operands.array(i), at[i]);
      }
    }
  }
}
