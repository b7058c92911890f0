package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Picking;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/** Lists the places where a mask holds, with no branch, and then picks each field from those. */
final class Compaction extends ShortLoop {
  private final SharedCode function;
  private final LoopOperands operands;
  private final int size;
  private final DenseTuples values;

  Compaction(SharedCode function, long[] shape, LoopOperands operands, Tier tier) {
    this.function = function;
    this.operands = operands;
    this.size = (int) Shapes.size(shape);
    int results = function.types.length - function.inputCount;
    this.values = new DenseTuples(function, shape, 0, results, operands, tier);
  }

  @Override
  void run(Workspace workspace) {
    values.produce(workspace);
    int first = workspace.reserve(ScalarType.I32, size + 1);
    int[] places = (int[]) workspace.array(ScalarType.I32);
    int count = list((boolean[]) values.array(0), values.start(0), places, first);
    if (count != operands.layout(function.inputCount).size()) {
      throw Kernel.Filter.maskChanged();
    }
    for (int field = 1, output = function.inputCount;
        output < operands.count();
        field++, output++) {
      ScalarType type = function.types[function.inputCount + field];
      int step = (int) (operands.layout(output).evenStep() >> type.sizeShift());
      int to = step > 1 ? workspace.reserve(type, count) : operands.start(output);
      Object target = step > 1 ? workspace.array(type) : operands.array(output);
      Picking.copy(values.array(field), values.start(field), places, first, count, target, to);
      if (step > 1) {
        JavaArrays.copy(target, to, 1, operands.array(output), operands.start(output), step, count);
      }
    }
    values.forgetMemory();
  }

  @Override
  public void addPipelines(List<Pipeline> pipelines) {
    values.addPipelines(pipelines);
  }

  private int list(boolean[] mask, int from, int[] places, int first) {
    int end = first;
    for (int i = 0; i < size; i++) {
      places[end] = i;
      end += mask[from + i] ? 1 : 0;
    }
    return end - first;
  }
}
