package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.Collections;
import java.util.List;

/** The code that makes a fold's results from its combined tuples. */
record Finisher(Fold fold, Pipeline pipeline) {
  static Finisher of(Fold fold) {
    return new Finisher(
        fold,
        Pipeline.of(
            fold.finish(),
            Lists.concat(
                Collections.nCopies(fold.combiner().types().size(), Mode.STREAM),
                Collections.nCopies(fold.counts().size(), Mode.UNIFORM))));
  }

  /**
   * A frame that reads {@code tuples}, and writes the walker's totals from {@code firstOperand}.
   */
  Frame newFrame(Object[] tuples, int lanes, Walker walker, int firstOperand, Tier tier) {
    Frame frame = pipeline.newFrame(lanes, tier);
    frame.bindAll(0, tuples);
    bindCounts(fold, frame, tuples.length);
    walker.writeTotals(
        firstOperand, fold.finish().results().size(), frame, fold.finish().parameters().size());
    return frame;
  }

  static void bindCounts(Fold fold, Frame frame, int firstRegister) {
    for (int i = 0; i < fold.counts().size(); i++) {
      frame.bindBits(firstRegister + i, ScalarType.I64, fold.counts().get(i));
    }
  }

  /** Appends parameters for the fold's counts. */
  static List<Value> counts(Fold fold, FunctionBuilder builder) {
    return builder.parameters(Collections.nCopies(fold.counts().size(), ScalarType.I64));
  }
}
