package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.CpuContext;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.cpu.matmul.Gemm;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/** A short product that is square enough for the blocked code, on one thread. */
final class PackedProduct extends ShortLoop {
  private final ScalarType type;
  private final LoopOperands operands;
  private final Tier tier;

  PackedProduct(ScalarType type, LoopOperands operands, Tier tier) {
    this.type = type;
    this.operands = operands;
    this.tier = tier;
  }

  @Override
  public void run() {
    Gemm.multiply(regionOf(0), regionOf(1), regionOf(2), CpuContext.of(1, tier != Tier.NEVER));
  }

  @Override
  void run(Workspace workspace) {
    run();
  }

  @Override
  public void addPipelines(List<Pipeline> pipelines) {}

  private Region regionOf(int operand) {
    Layout layout = operands.layout(operand);
    long offset = (long) operands.start(operand) * type.byteSize();
    return new Region(
        Buffer.ofArray(operands.array(operand)), type, layout.shifted(offset - layout.offset()));
  }
}
