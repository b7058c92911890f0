package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Shapes;
import java.util.List;

/** Combines each tuple with all those before it along an axis, strictly in order. */
final class Scanner extends ShortLoop {
  private final SharedCode combiner;
  private final int fields;
  private final int size;
  private final int length;

  /** How many lines lie side by side, and so share the lanes. */
  private final int width;

  private final DenseTuples values;
  private final Totals totals;
  private final Frame frame;

  Scanner(
      SharedCode function, long[] shape, int axis, Fold fold, LoopOperands operands, Tier tier) {
    this.combiner = SharedCode.of(fold.combiner().function());
    this.fields = combiner.inputCount / 2;
    this.size = (int) Shapes.size(shape);
    this.length = (int) shape[axis];
    this.width = (int) Shapes.size(shape, -2L << axis);
    this.values = new DenseTuples(function, shape, 0, fields, operands, tier);
    this.totals = new Totals(fold, size, operands, tier);
    this.frame = (width > 1 ? combiner.map(0) : combiner.scan()).bareFrame(tier);
  }

  @Override
  void run(Workspace workspace) {
    values.produce(workspace);
    totals.begin(workspace);
    bindTemporaries(frame, width > 1 ? width : length, workspace);
    for (int field = 0; width == 1 && field < fields; field++) {
      int start = workspace.reserve(combiner.types[field], 1);
      frame.bind(fields + field, workspace.array(combiner.types[field]), start);
    }
    for (int first = 0; first < size; first += length * width) {
      for (int field = 0; field < fields; field++) {
        int from = values.start(field) + first;
        int to = totals.start(field) + first;
        JavaArrays.copy(values.array(field), from, 1, totals.array(field), to, 1, width);
        frame.bind(width > 1 ? fields + field : field, values.array(field), from + width);
        frame.bind(2 * fields + field, totals.array(field), to + width);
      }
      if (width > 1) {
        scanColumns(first);
      } else {
        scanRow(first);
      }
    }
    totals.finish(workspace);
    values.forgetMemory();
    frame.forgetMemory();
  }

  @Override
  public void addPipelines(List<Pipeline> pipelines) {
    values.addPipelines(pipelines);
    pipelines.add(frame.pipeline());
    totals.addPipelines(pipelines);
  }

  private void scanRow(int first) {
    for (int field = 0; field < fields; field++) {
      long bits = JavaArrays.get(values.array(field), values.start(field) + first);
      JavaArrays.set(frame.array(fields + field), frame.offset(fields + field), bits);
    }
    frame.run(length - 1);
  }

  private void scanColumns(int first) {
    for (int field = 0; field < fields; field++) {
      frame.bind(field, totals.array(field), totals.start(field) + first);
    }
    for (int position = 1; position < length; position++) {
      frame.run(width);
      for (int register = 0; register < 3 * fields; register++) {
        frame.advance(register, width);
      }
    }
  }
}
