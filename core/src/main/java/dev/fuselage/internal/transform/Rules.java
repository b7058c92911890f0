package dev.fuselage.internal.transform;

import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Custom;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Recurrence;

/** The one table of derivative rules. */
final class Rules {
  private Rules() {}

  static Rule of(Definition definition) {
    return switch (definition) {
      case Definition.Source _ -> throw new IllegalArgumentException("a source reads nothing");

      case Definition.Map map -> new MapRule(map);
      case Definition.AddAt additions -> new MapRule(additions);

      case Definition.Reduce reduce -> new ReduceRule(reduce);
      case Definition.Scan scan -> new ScanRule(scan);
      case Definition.Scatter scatter -> new ScatterRule(scatter);

      case Definition.Filter filter -> new FilterRule(filter);
      case Definition.Assemble assemble -> new AssembleRule(assemble);
      case Definition.Call call -> of(call.algorithm());
    };
  }

  private static Rule of(Algorithm algorithm) {
    return switch (algorithm) {
      case Algorithm.Matmul _ -> new MatmulRule();

      case Iteration loop -> new LoopRule(loop);

      case Algorithm.Ordering ordering -> AlgorithmRule.of(ordering);
      case Factorisation work -> new FactorisationRule(work);
      case Fourier fourier -> AlgorithmRule.of(fourier);
      case Recurrence filter -> AlgorithmRule.of(filter);
      case Custom custom -> new CustomRule(custom);
    };
  }
}
