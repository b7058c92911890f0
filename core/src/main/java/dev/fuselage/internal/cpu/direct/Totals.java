package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The combined tuples of a fold, a dense run for each field, and the step from them to its outputs.
 * Where that step would only copy, they lie in the outputs themselves.
 */
final class Totals {
  private final SharedCode finish;
  private final LoopOperands outputs;
  private final int firstOutput;
  private final int fieldCount;
  private final int count;

  /** The fields, the fold's counts and the outputs; null if the tuples are the outputs. */
  private final @Nullable LoopOperands finishing;

  private final @Nullable ShortLoop finisher;

  /** The outputs are the last operands, with {@code count} evenly spaced elements each. */
  Totals(Fold fold, int count, LoopOperands operands, Tier tier) {
    this.finish = SharedCode.of(fold.finish());
    this.outputs = operands;
    this.firstOutput = operands.count() - (finish.types.length - finish.inputCount);
    this.fieldCount = finish.inputCount - fold.counts().size();
    this.count = count;
    this.finishing = areOutputsEnough() ? null : finishing(fold);
    this.finisher =
        finishing == null ? null : FlatMap.orSweep(finish, new long[] {count}, finishing, tier);
  }

  /** Whether the tuples are the outputs. */
  boolean areInPlace() {
    return finishing == null;
  }

  /** Finds room for the tuples, which then hold anything. */
  void begin(Workspace workspace) {
    for (int field = 0; finishing != null && field < fieldCount; field++) {
      int start = workspace.reserve(finish.types[field], count);
      finishing.set(field, workspace.array(finish.types[field]), start, finishing.layout(field));
    }
  }

  Object array(int field) {
    return finishing == null ? outputs.array(firstOutput + field) : finishing.array(field);
  }

  int start(int field) {
    return finishing == null ? outputs.start(firstOutput + field) : finishing.start(field);
  }

  /** Stores the fold's results. */
  void finish(Workspace workspace) {
    if (finishing == null || finisher == null) {
      return;
    }
    for (int i = finish.inputCount, output = firstOutput; i < finishing.count(); i++, output++) {
      finishing.set(i, outputs.array(output), outputs.start(output), finishing.layout(i));
    }
    finisher.run(workspace);
    finishing.forgetMemory(finish.inputCount);
  }

  void addPipelines(List<Pipeline> pipelines) {
    if (finisher != null) {
      finisher.addPipelines(pipelines);
    }
  }

  private boolean areOutputsEnough() {
    boolean enough = finish.isIdentity;
    for (int field = 0; enough && count > 1 && field < fieldCount; field++) {
      enough = outputs.layout(firstOutput + field).evenStep() == finish.types[field].byteSize();
    }
    return enough;
  }

  private LoopOperands finishing(Fold fold) {
    long[] shape = {count};
    LoopOperands all = new LoopOperands(finish.types.length);
    for (int i = 0; i < all.count(); i++) {
      if (i < fieldCount) {
        all.setLayout(i, Layout.dense(shape, finish.types[i].byteSize()));
      } else if (i < finish.inputCount) {
        all.setScalar(i, ScalarType.I64, fold.counts().get(i - fieldCount));
      } else {
        long step = outputs.layout(firstOutput + i - finish.inputCount).evenStep();
        all.setLayout(i, Layout.dense(shape, step));
      }
    }
    return all;
  }
}
