package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.ufunc.Constants;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What reductions and scans share: they combine tuples into totals, and map those to results. */
abstract class FoldRule implements Rule {
  private final Fold fold;
  private final List<View> tables;

  FoldRule(Fold fold, List<View> tables) {
    this.fold = fold;
    this.tables = tables;
  }

  /** The same operation with another fold. */
  abstract Definition with(Fold other);

  /** Whether {@link #fieldAt} has the rule of every field that varies. */
  abstract boolean foldsFieldsApart(Combining combining);

  abstract LinearMap fieldAt(Combiner.Kind kind, NdArray terms, NdArray totals, Masking masking);

  /** For any operator, from the tangents of the terms and the tables to those of the totals. */
  abstract List<@Nullable NdArray> tangentsOfTuples(
      Step step, Combining combining, List<@Nullable NdArray> operands);

  abstract InnerMap.Cotangents cotangentsOfTuples(
      Step step, Combining combining, List<@Nullable NdArray> totals);

  /** With no results, not even a table matters. */
  @Override
  public BitSet varying(Step step) {
    return step.node().size() == 0 ? new BitSet() : step.active();
  }

  @Override
  public Masking masking(Step step) {
    return combiningOf(step).masking();
  }

  @Override
  public List<@Nullable NdArray> tangents(Step step, List<@Nullable NdArray> operands) {
    Combining combining = combiningOf(step);
    List<@Nullable NdArray> totals =
        foldsFieldsApart(combining)
            ? eachField(step, operands, LinearMap::apply)
            : tangentsOfTuples(step, combining, operands);
    return finishes()
        ? finish(step).tangents(totals, step.masking().and(combining.masking()))
        : totals;
  }

  @Override
  public List<Contribution> cotangents(Step step, List<@Nullable NdArray> results) {
    Combining combining = combiningOf(step);
    List<@Nullable NdArray> totals = results;
    if (finishes()) {
      BitSet wanted = combining.varyingFields();
      totals = finish(step).cotangents(results, wanted, step.masking()).ofOperands();
      totals = totals.subList(0, width());
    }
    if (foldsFieldsApart(combining)) {
      return step.contributions(eachField(step, totals, LinearMap::transpose));
    }
    if (totals.stream().allMatch(Objects::isNull)) {
      return List.of();
    }
    InnerMap.Cotangents cotangents = cotangentsOfTuples(step, combining, totals);
    return Lists.concat(step.contributions(cotangents.ofOperands()), cotangents.ofTables());
  }

  final List<NdArray> termsOf(Step step) {
    return step.operands().subList(0, width());
  }

  /** The combined tuples. They are computed only if a derivative reads them. */
  final List<NdArray> totalsOf(Step step) {
    if (!finishes()) {
      return step.results();
    }
    long[] shape = step.outputs().getFirst().layout().shape();
    return Nodes.fieldsOf(with(Fold.of(fold.combiner())), fold.combiner().types(), shape);
  }

  private List<@Nullable NdArray> eachField(
      Step step, List<@Nullable NdArray> given, BiFunction<LinearMap, NdArray, NdArray> direction) {
    List<NdArray> totals = totalsOf(step);
    List<@Nullable NdArray> derivatives = Derivatives.nulls(width());
    for (int i = 0; i < width(); i++) {
      if (step.isActive(i) && given.get(i) instanceof NdArray seed) {
        Combiner.Kind kind = fold.combiner().kindOf(i);
        LinearMap field = fieldAt(kind, step.operand(i), totals.get(i), step.masking());
        derivatives.set(i, direction.apply(field, seed));
      }
    }
    return derivatives;
  }

  private boolean finishes() {
    return !fold.finish().asWritten().isIdentity();
  }

  private InnerMap finish(Step step) {
    List<NdArray> operands = new ArrayList<>(totalsOf(step));
    fold.counts().forEach(count -> operands.add(Constants.of(count.longValue())));
    return new InnerMap(fold.finish(), operands, List.of());
  }

  private Combining combiningOf(Step step) {
    return Combining.of(fold.combiner(), tables, step.active());
  }

  private int width() {
    return fold.combiner().types().size();
  }
}
