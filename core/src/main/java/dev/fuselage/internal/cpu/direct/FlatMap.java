package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Shapes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commonest map: one call, on operands that are each dense or one value, where they lie. */
final class FlatMap extends ShortLoop {
  private final Frame frame;
  private final int size;

  private FlatMap(Frame frame, int size) {
    this.frame = frame;
    this.size = size;
  }

  /** The loop that stores a function's results: a flat one if it can be, and otherwise a sweep. */
  static ShortLoop orSweep(SharedCode code, long[] shape, LoopOperands operands, Tier tier) {
    if (code.isIdentity
        && code.inputCount == 1
        && FlatCopy.of(code.types[0], operands) instanceof FlatCopy copy) {
      return copy;
    }
    int size = (int) Shapes.size(shape);
    Pipeline pipeline =
        code.isIdentity || code.function.usesTables() ? null : pipelineFor(code, size, operands);
    return pipeline != null && pipeline.temporaries().isEmpty()
        ? new FlatMap(pipeline.frameOver(operands.arrays(), operands.starts(), tier), size)
        : new Sweep(code, shape, operands, tier);
  }

  @Override
  public void run() {
    frame.run(size);
  }

  @Override
  void run(Workspace workspace) {
    frame.run(size);
  }

  @Override
  public void addPipelines(List<Pipeline> pipelines) {
    pipelines.add(frame.pipeline());
  }

  private static @Nullable Pipeline pipelineFor(SharedCode code, int size, LoopOperands operands) {
    long uniform = 0;
    for (int i = 0; size > 1 && i < operands.count(); i++) {
      Layout layout = operands.layout(i);
      long step = layout.evenStep();
      if (step == 0 && i < Math.min(code.inputCount, Long.SIZE)) {
        uniform |= 1L << i;
      } else if (step != code.types[i].byteSize() || layout.size() != size) {
        return null;
      }
    }
    return code.map(uniform);
  }
}
