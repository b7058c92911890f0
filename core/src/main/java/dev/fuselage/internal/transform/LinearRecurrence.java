package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.derivative.MaskedProducts;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Solves {@code s[k] = A[k] s[k - 1] + u[k]} along an axis as one scan, where {@code s} and {@code
 * u} are short vectors and {@code A} is a sparse matrix. The derivatives of any scan obey such a
 * recurrence, this one's too.
 */
final class LinearRecurrence {
  /** Matrices of more entries cost more to multiply than threads and lanes give back. */
  private static final int MOST_ENTRIES_TO_REGROUP = 16;

  private final Map<Entry, NdArray> matrix;
  private final int axis;
  private final boolean mayRegroup;
  private final boolean slopesSelect;

  record Entry(int row, int column) {}

  /** All that the scan's operator depends on. Entries number the states from 0. */
  private record Form(
      ScalarType type,
      int stateCount,
      List<Entry> entries,
      boolean regroups,
      boolean isMasked,
      boolean slopesSelect) {}

  /**
   * @param matrix the entries that are not zero, from {@code k = 1} on
   * @param mayRegroup whether products of the matrices are safe to form, which a parallel scan does
   * @param slopesSelect whether a zero in the matrix may mean that a branch was not taken
   */
  LinearRecurrence(Map<Entry, NdArray> matrix, int axis, boolean mayRegroup, boolean slopesSelect) {
    this.matrix = matrix;
    this.axis = axis;
    this.mayRegroup = mayRegroup;
    this.slopesSelect = slopesSelect;
  }

  /** Each state, in float32 or float64, from the terms {@code u} of one shape. */
  List<@Nullable NdArray> solve(List<@Nullable NdArray> terms, Masking masking) {
    List<Integer> states = reachedBy(terms);
    Map<Entry, NdArray> slopes = new HashMap<>();
    matrix.forEach(
        (at, slope) -> {
          if (states.contains(at.column)) {
            slopes.put(new Entry(states.indexOf(at.row), states.indexOf(at.column)), slope);
          }
        });
    if (slopes.isEmpty()) {
      return terms;
    }
    List<NdArray> given = terms.stream().filter(Objects::nonNull).toList();
    DType dtype =
        Stream.concat(given.stream(), slopes.values().stream())
            .map(NdArray::dtype)
            .reduce(DType.FLOAT32, DType::promote);
    NdArray zeros = Nd.zeros(dtype, given.getFirst().shape());
    Form form = formOf(DTypes.scalar(dtype), states.size(), slopes.keySet(), masking);
    List<NdArray> tuple = new ArrayList<>();
    for (int state : states) {
      tuple.add(terms.get(state) instanceof NdArray term ? Casts.to(term, dtype) : zeros);
    }
    for (Entry at : form.entries) {
      NdArray slope = slopes.get(at);
      tuple.add(slope == null ? zeros : Lines.afterFirst(null, Casts.to(slope, dtype), axis));
    }
    Fold fold = Functions.cached(List.of("linear recurrence", form), () -> foldOf(form));
    List<NdArray> solved = Nodes.scan(tuple, axis, fold, List.of());
    List<@Nullable NdArray> all = Derivatives.nulls(terms.size());
    for (int i = 0; i < states.size(); i++) {
      all.set(states.get(i), solved.get(i));
    }
    return all;
  }

  /** The transpose of {@link #solve}, which runs from the last term to the first. */
  List<@Nullable NdArray> solveBackward(List<@Nullable NdArray> terms, Masking masking) {
    Map<Entry, NdArray> transposed = new HashMap<>();
    matrix.forEach(
        (at, slope) -> transposed.put(new Entry(at.column, at.row), Nd.flip(slope, axis)));
    UnaryOperator<NdArray> flip = array -> Nd.flip(array, axis);
    LinearRecurrence backward = new LinearRecurrence(transposed, axis, mayRegroup, slopesSelect);
    return Derivatives.each(backward.solve(Derivatives.each(terms, flip), masking), flip);
  }

  /** The states that are not zero throughout. */
  private List<Integer> reachedBy(List<@Nullable NdArray> terms) {
    BitSet reached = new BitSet();
    IntStream.range(0, terms.size()).filter(i -> terms.get(i) != null).forEach(reached::set);
    for (int known = 0; known < reached.cardinality(); ) {
      known = reached.cardinality();
      matrix.keySet().stream()
          .filter(at -> reached.get(at.column))
          .forEach(at -> reached.set(at.row));
    }
    return reached.stream().boxed().toList();
  }

  private Form formOf(ScalarType type, int stateCount, Set<Entry> entries, Masking masking) {
    Set<Entry> ofProducts = new HashSet<>(entries);
    for (int via = 0; via < stateCount; via++) {
      for (Entry left : List.copyOf(ofProducts)) {
        for (int column = 0; left.column == via && column < stateCount; column++) {
          if (ofProducts.contains(new Entry(via, column))) {
            ofProducts.add(new Entry(left.row, column));
          }
        }
      }
    }
    boolean regroups = mayRegroup && ofProducts.size() <= MOST_ENTRIES_TO_REGROUP;
    List<Entry> sorted =
        (regroups ? ofProducts : entries)
            .stream()
                .sorted(Comparator.comparingInt(Entry::row).thenComparingInt(Entry::column))
                .toList();
    // The entries that only products have are zeros at first, which stand for no dependence.
    boolean hasZeros = slopesSelect || sorted.size() > entries.size();
    return new Form(type, stateCount, sorted, regroups, masking != Masking.NONE, hasZeros);
  }

  private static Fold foldOf(Form form) {
    int width = form.stateCount + form.entries.size();
    ScalarFunction operator =
        ScalarFunction.of(
            Collections.nCopies(2 * width, form.type),
            (_, x) -> compose(form, x.subList(0, width), x.subList(width, 2 * width)));
    ScalarFunction states =
        ScalarFunction.of(operator.resultTypes(), (_, x) -> x.subList(0, form.stateCount));
    return new Fold(new Combiner(operator, List.of(), form.regroups), states, List.of());
  }

  /** One affine map after another. From left to right, only the state is of further use. */
  private static List<Value> compose(Form form, List<Value> earlier, List<Value> later) {
    List<Value> both = new ArrayList<>(later);
    List<Entry> entries = form.entries;
    Map<Entry, Value> product = new HashMap<>();
    for (int i = 0; i < entries.size(); i++) {
      Entry left = entries.get(i);
      Value slope = later.get(form.stateCount + i);
      Value term = times(slope, form.slopesSelect, earlier.get(left.column), form.isMasked);
      both.set(left.row, both.get(left.row).add(term));
      for (int j = 0; form.regroups && j < entries.size(); j++) {
        if (entries.get(j).row == left.column) {
          Value other = earlier.get(form.stateCount + j);
          product.merge(
              new Entry(left.row, entries.get(j).column),
              times(slope, form.slopesSelect, other, form.slopesSelect),
              Value::add);
        }
      }
    }
    for (int i = 0; form.regroups && i < entries.size(); i++) {
      both.set(form.stateCount + i, product.getOrDefault(entries.get(i), both.getFirst().like(0)));
    }
    return both;
  }

  /** A product in which the zeros of either factor may be told to win over infinity and NaN. */
  private static Value times(Value a, boolean zeroOfAWins, Value b, boolean zeroOfBWins) {
    Value product = zeroOfBWins ? MaskedProducts.of(b, a) : a.mul(b);
    return zeroOfAWins ? MaskedProducts.zeroWith(a, product) : product;
  }
}
