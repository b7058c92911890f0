package dev.fuselage.internal.transform;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Shapes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reductions. One that is no sum, product or extreme is the last of its {@link Prefixes}. */
final class ReduceRule extends FoldRule {
  private final Definition.Reduce reduce;
  private final Axes axes;
  private final Lines lines;

  ReduceRule(Definition.Reduce reduce) {
    super(reduce.fold(), reduce.tables());
    this.reduce = reduce;
    this.axes = Axes.of(Lines.listOf(reduce.axes())).keepDims();
    this.lines = new Lines(reduce.operands().getFirst().layout().shape(), reduce.axes());
  }

  @Override
  Definition with(Fold other) {
    return new Definition.Reduce(reduce.operands(), reduce.axes(), other, reduce.tables());
  }

  @Override
  boolean foldsFieldsApart(Combining combining) {
    return combining.hasOnly(Combiner.Kind.SUM, Combiner.Kind.PRODUCT, Combiner.Kind.EXTREME);
  }

  @Override
  LinearMap fieldAt(Combiner.Kind kind, NdArray terms, NdArray totals, Masking masking) {
    return switch (kind) {
      case SUM -> new LinearMap(tangent -> tangent.sum(axes), cotangent -> cotangent);
      case PRODUCT -> product(terms, masking);
      case EXTREME -> extreme(terms, totals, masking);
      case OTHER -> throw new IllegalArgumentException("the field is not folded apart");
    };
  }

  @Override
  List<@Nullable NdArray> tangentsOfTuples(
      Step step, Combining combining, List<@Nullable NdArray> operands) {
    int width = reduce.operands().size();
    List<@Nullable NdArray> seeds =
        Derivatives.each(operands.subList(0, width), tangent -> lineOf(null, tangent));
    seeds.addAll(operands.subList(width, operands.size()));
    Prefixes prefixes = prefixes(step, combining);
    return Derivatives.each(prefixes.tangents(seeds, maskingOf(step)), lines::toTotals);
  }

  @Override
  InnerMap.Cotangents cotangentsOfTuples(
      Step step, Combining combining, List<@Nullable NdArray> totals) {
    int axis = lines.axis();
    long[][] widths = new long[lines.of(step.operand(0)).ndim()][2];
    widths[axis][0] = lineOf(null, step.operand(0)).shape(axis) - 1;
    InnerMap.Cotangents cotangents =
        prefixes(step, combining)
            .cotangents(
                Derivatives.each(totals, total -> Nd.pad(lines.of(total), widths, 0)),
                step.masking());
    return new InnerMap.Cotangents(
        Derivatives.each(
            cotangents.ofOperands(),
            line -> lines.toTerms(startsFromIdentity() ? Lines.withoutFirst(line, axis) : line)),
        cotangents.ofTables());
  }

  /** The slope in a factor is the product of those before it and those after it. */
  private LinearMap product(NdArray terms, Masking masking) {
    int axis = lines.axis();
    NdArray factors = lines.of(terms);
    NdArray after = Nd.flip(productsBefore(Nd.flip(factors, axis)), axis);
    NdArray slopes = lines.toTerms(productsBefore(factors).mul(after));
    return new LinearMap(
        tangent -> MaskedProduct.of(tangent, slopes, masking).sum(axes),
        cotangent -> MaskedProduct.of(cotangent, slopes, masking));
  }

  private NdArray productsBefore(NdArray factors) {
    int axis = lines.axis();
    NdArray products = Lines.withoutLast(factors, axis).cumprod(axis);
    return Lines.afterFirst(Nd.ones(factors.dtype()), products, axis);
  }

  /** The terms that equal the extreme share equally. If that is NaN, so are all their slopes. */
  private LinearMap extreme(NdArray terms, NdArray totals, Masking masking) {
    NdArray isExtreme = terms.equal(totals);
    NdArray ties = isExtreme.sum(axes, terms.dtype());
    return new LinearMap(
        tangent -> Nd.where(isExtreme, tangent, 0).sum(axes).div(ties),
        cotangent -> {
          NdArray isLost = totals.isnan();
          isLost = masking == Masking.NONE ? isLost : isLost.logicalAnd(cotangent.notEqual(0));
          NdArray ofOthers = Nd.where(isLost, Double.NaN, Nd.zerosLike(totals));
          return Nd.where(isExtreme, cotangent.div(ties), ofOthers);
        });
  }

  private Prefixes prefixes(Step step, Combining combining) {
    Combiner combiner = combining.combiner();
    List<NdArray> terms = new ArrayList<>();
    for (NdArray operand : termsOf(step)) {
      NdArray identity =
          combiner.commutes()
              ? Forms.constant(operand.dtype(), combiner.identity().get(terms.size()))
              : null;
      terms.add(lineOf(identity, operand));
    }
    List<NdArray> prefixes = Nodes.scan(terms, lines.axis(), Fold.of(combiner), reduce.tables());
    return new Prefixes(terms, prefixes, lines.axis(), combining);
  }

  private NdArray lineOf(@Nullable NdArray identity, NdArray terms) {
    NdArray line = lines.of(terms);
    return startsFromIdentity() ? Lines.afterFirst(identity, line, lines.axis()) : line;
  }

  /** Where it shows: the {@code hypot} of just -3 is 3. */
  private boolean startsFromIdentity() {
    long[] shape = reduce.operands().getFirst().layout().shape();
    return reduce.fold().combiner().commutes() && Shapes.size(shape, reduce.axes()) == 1;
  }

  private Masking maskingOf(Step step) {
    return startsFromIdentity() ? step.masking().and(Masking.UNREAD) : step.masking();
  }
}
