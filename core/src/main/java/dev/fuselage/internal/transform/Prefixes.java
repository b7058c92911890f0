package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.ufunc.Casts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The derivatives of the running folds by any operator, {@code p[k] = f(p[k - 1], x[k])}. The
 * slopes of {@code f} in its first tuple make a {@link LinearRecurrence}, and the rest is a map. It
 * never divides, so a product's zeros need no care.
 */
final class Prefixes {
  private final List<NdArray> terms;
  private final int axis;
  private final Combining combining;
  private final int width;

  /** The operator on each prefix and the term after it; null if there is only one term. */
  private final @Nullable InnerMap operator;

  Prefixes(List<NdArray> terms, List<NdArray> prefixes, int axis, Combining combining) {
    this.terms = terms;
    this.axis = axis;
    this.combining = combining;
    this.width = terms.size();
    List<NdArray> pairs = new ArrayList<>();
    prefixes.forEach(prefix -> pairs.add(Lines.withoutLast(prefix, axis)));
    terms.forEach(term -> pairs.add(Lines.withoutFirst(term, axis)));
    this.operator =
        terms.getFirst().shape(axis) == 1
            ? null
            : new InnerMap(combining.combiner().function(), pairs, combining.tables());
  }

  /** From a tangent for each field of the terms, and then for each table. */
  List<@Nullable NdArray> tangents(List<@Nullable NdArray> given, Masking masking) {
    List<@Nullable NdArray> ofTerms = given.subList(0, width);
    if (operator == null) {
      return ofTerms;
    }
    List<@Nullable NdArray> seeds = Derivatives.nulls(width);
    seeds.addAll(Derivatives.each(ofTerms, tangent -> Lines.withoutFirst(tangent, axis)));
    seeds.addAll(given.subList(width, given.size()));
    List<@Nullable NdArray> rest = operator.tangents(seeds, masking);
    List<@Nullable NdArray> inputs = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      NdArray first = ofTerms.get(i) instanceof NdArray all ? Lines.first(all, axis) : null;
      inputs.add(joined(first, rest.get(i), terms.get(i)));
    }
    return typed(recurrence(operator).solve(inputs, withZerosOf(ofTerms, masking)));
  }

  /** From a cotangent for each field of the prefixes. Tables are numbered after the terms. */
  InnerMap.Cotangents cotangents(List<@Nullable NdArray> given, Masking masking) {
    if (operator == null) {
      return new InnerMap.Cotangents(given, List.of());
    }
    Masking zeros = withZerosOf(given, masking);
    List<@Nullable NdArray> adjoints = typed(recurrence(operator).solveBackward(given, zeros));
    BitSet wanted = new BitSet();
    combining.active().stream().forEach(operand -> wanted.set(width + operand));
    InnerMap.Cotangents rest =
        operator.cotangents(
            Derivatives.each(adjoints, adjoint -> Lines.withoutFirst(adjoint, axis)),
            wanted,
            zeros);
    List<@Nullable NdArray> ofTerms = Derivatives.nulls(width);
    for (int i : combining.active().get(0, width).stream().toArray()) {
      NdArray first = adjoints.get(i) instanceof NdArray all ? Lines.first(all, axis) : null;
      ofTerms.set(i, joined(first, rest.ofOperands().get(width + i), terms.get(i)));
    }
    return new InnerMap.Cotangents(
        ofTerms,
        rest.ofTables().stream()
            .map(term -> new Contribution(term.operand() - width, term.place(), term.values()))
            .toList());
  }

  private LinearRecurrence recurrence(InnerMap pairs) {
    Map<LinearRecurrence.Entry, NdArray> matrix = new HashMap<>();
    for (int column : combining.varyingFields().stream().toArray()) {
      List<@Nullable NdArray> unit = Derivatives.nulls(width);
      unit.set(column, Nd.ones(terms.get(column).dtype()));
      List<@Nullable NdArray> slopes = pairs.tangents(unit, Masking.NONE);
      for (int row = 0; row < width; row++) {
        if (slopes.get(row) instanceof NdArray slope) {
          matrix.put(new LinearRecurrence.Entry(row, column), slope);
        }
      }
    }
    Combiner combiner = combining.combiner();
    return new LinearRecurrence(matrix, axis, combiner.associative(), combining.selects());
  }

  /** A field that varies but is given no derivative starts from a zero that means just that. */
  private Masking withZerosOf(List<@Nullable NdArray> given, Masking masking) {
    boolean lacksOne = combining.varyingFields().stream().anyMatch(i -> given.get(i) == null);
    return lacksOne || combining.selects() ? masking.and(Masking.UNREAD) : masking;
  }

  private @Nullable NdArray joined(@Nullable NdArray first, @Nullable NdArray rest, NdArray like) {
    return first == null && rest == null
        ? null
        : Lines.afterFirst(first, Derivatives.orZeros(rest, Lines.withoutFirst(like, axis)), axis);
  }

  private List<@Nullable NdArray> typed(List<@Nullable NdArray> states) {
    List<@Nullable NdArray> typed = new ArrayList<>();
    for (NdArray state : states) {
      typed.add(state == null ? null : Casts.to(state, terms.get(typed.size()).dtype()));
    }
    return typed;
  }
}
