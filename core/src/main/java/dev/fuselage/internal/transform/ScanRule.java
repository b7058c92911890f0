package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Fold;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Scans. */
final class ScanRule extends FoldRule {
  private final Definition.Scan scan;
  private final int axis;

  ScanRule(Definition.Scan scan) {
    super(scan.fold(), scan.tables());
    this.scan = scan;
    this.axis = scan.axis();
  }

  @Override
  Definition with(Fold other) {
    return new Definition.Scan(scan.operands(), axis, other, scan.tables());
  }

  @Override
  boolean foldsFieldsApart(Combining combining) {
    return combining.hasOnly(Combiner.Kind.SUM, Combiner.Kind.EXTREME);
  }

  @Override
  LinearMap fieldAt(Combiner.Kind kind, NdArray terms, NdArray totals, Masking masking) {
    return kind == Combiner.Kind.EXTREME
        ? extremes(terms, totals)
        : new LinearMap(
            tangent -> tangent.cumsum(axis),
            cotangent -> Nd.flip(Nd.flip(cotangent, axis).cumsum(axis), axis));
  }

  @Override
  List<@Nullable NdArray> tangentsOfTuples(
      Step step, Combining combining, List<@Nullable NdArray> operands) {
    return prefixes(step, combining).tangents(operands, step.masking());
  }

  @Override
  InnerMap.Cotangents cotangentsOfTuples(
      Step step, Combining combining, List<@Nullable NdArray> totals) {
    return prefixes(step, combining).cotangents(totals, step.masking());
  }

  /** The terms so far that equal an extreme share it. Their sum starts anew where it changes. */
  private LinearMap extremes(NdArray terms, NdArray extremes) {
    NdArray isExtreme = terms.equal(extremes);
    NdArray stays = Lines.withoutFirst(extremes, axis).equal(Lines.withoutLast(extremes, axis));
    LinearRecurrence sums =
        new LinearRecurrence(
            Map.of(new LinearRecurrence.Entry(0, 0), stays.astype(terms.dtype())),
            axis,
            true,
            true);
    NdArray ties =
        only(sums.solve(listOf(isExtreme.astype(terms.dtype())), Masking.NONE)).maximum(1);
    return new LinearMap(
        tangent ->
            only(sums.solve(listOf(Nd.where(isExtreme, tangent, 0)), Masking.NONE)).div(ties),
        cotangent ->
            Nd.where(
                isExtreme, only(sums.solveBackward(listOf(cotangent.div(ties)), Masking.NONE)), 0));
  }

  private Prefixes prefixes(Step step, Combining combining) {
    return new Prefixes(termsOf(step), totalsOf(step), axis, combining);
  }

  private static List<@Nullable NdArray> listOf(NdArray array) {
    return Collections.singletonList(array);
  }

  private static NdArray only(List<@Nullable NdArray> arrays) {
    return Objects.requireNonNull(arrays.getFirst());
  }
}
