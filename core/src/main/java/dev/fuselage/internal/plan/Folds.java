package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** Joins sibling folds into one over a longer tuple. */
final class Folds {
  private Folds() {}

  static Fold together(List<Fold> folds) {
    if (folds.size() == 1) {
      return folds.getFirst();
    }
    List<ScalarType> types = new ArrayList<>();
    List<Long> identity = new ArrayList<>();
    List<Long> counts = new ArrayList<>();
    for (Fold fold : folds) {
      types.addAll(fold.combiner().types());
      identity.addAll(fold.combiner().identity());
      counts.addAll(fold.counts());
    }
    List<ScalarType> countTypes = Collections.nCopies(counts.size(), ScalarType.I64);
    ScalarFunction combine = sideBySide(folds, fold -> fold.combiner().function(), types, types);
    return new Fold(
        new Combiner(combine, identity),
        sideBySide(folds, Fold::finish, types, countTypes),
        counts);
  }

  /** Gives each fold's function its own part of the state, then its own part of the rest. */
  private static ScalarFunction sideBySide(
      List<Fold> folds,
      Function<Fold, ScalarFunction> functionOf,
      List<ScalarType> stateTypes,
      List<ScalarType> restTypes) {
    FunctionBuilder builder = new FunctionBuilder();
    Iterator<Value> state = builder.parameters(stateTypes).iterator();
    Iterator<Value> rest = builder.parameters(restTypes).iterator();
    List<Value> results = new ArrayList<>();
    for (Fold fold : folds) {
      ScalarFunction function = functionOf.apply(fold);
      List<Value> arguments = new ArrayList<>();
      while (arguments.size() < function.parameters().size()) {
        arguments.add(
            arguments.size() < fold.combiner().types().size() ? state.next() : rest.next());
      }
      results.addAll(builder.inline(function, arguments));
    }
    return builder.build(results);
  }
}
