package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of one field between operands whose elements are evenly spaced. */
final class FlatCopy extends ShortLoop {
  private final LoopOperands operands;
  private final int fromStep;
  private final int toStep;

  private FlatCopy(LoopOperands operands, int fromStep, int toStep) {
    this.operands = operands;
    this.fromStep = fromStep;
    this.toStep = toStep;
  }

  /** The copy from the first operand to the second, or null if it is not one run. */
  static @Nullable FlatCopy of(ScalarType type, LoopOperands operands) {
    long from = operands.layout(0).evenStep();
    long to = operands.layout(1).evenStep();
    return from != Layout.UNEVEN
            && to != Layout.UNEVEN
            && (from == 0 || operands.layout(0).size() == operands.layout(1).size())
        ? new FlatCopy(operands, (int) (from >> type.sizeShift()), (int) (to >> type.sizeShift()))
        : null;
  }

  @Override
  public void run() {
    JavaArrays.copy(
        operands.array(0),
        operands.start(0),
        fromStep,
        operands.array(1),
        operands.start(1),
        toStep,
        (int) operands.layout(1).size());
  }

  @Override
  void run(Workspace workspace) {
    run();
  }

  @Override
  public void addPipelines(List<Pipeline> pipelines) {}
}
