package dev.fuselage.internal.vec;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Folding;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reductions and scans of vectors with an associative operator, which sees only values from the
 * input.
 */
public final class Folds {
  private Folds() {}

  /** The dtype of a value that may be missing. */
  public static DType optional(DType dtype) {
    return Functions.cached(
        List.of("optional", dtype),
        () -> StructType.builder().field("present", DType.BOOL).field("value", dtype).build());
  }

  /**
   * The fold of all elements, as one lazy {@link #optional}. A filter is folded without being built
   * or counted.
   */
  public static NdArray reduce(Overload operator, NdArray vector) {
    DType dtype = vector.dtype();
    DType optional = optional(dtype);
    Optional<Forms.Unfiltered> selection = Forms.unfiltered(vector);
    NdArray values = selection.isPresent() ? selection.get().values().ravel() : vector;
    if (values.size() == 0) {
      return Nd.zeros(optional, 1);
    }
    NdArray present = selection.isPresent() ? selection.get().mask().ravel() : Nd.asarray(true);
    if (new Folding(operator, true).asCommutative() instanceof Combiner combiner) {
      NdArray total = Forms.reduce(dtype, List.of(vector), 1, Fold.of(combiner));
      NdArray any = selection.isPresent() ? selection.get().mask().any() : present;
      return Forms.map(optional, Casts.function(optional, optional), List.of(any, total));
    }
    if (selection.isEmpty()) {
      return Forms.map(
          optional,
          Casts.function(optional, optional),
          List.of(present, new Folding(operator, true).reduce(dtype, List.of(values), 0)));
    }
    return new Folding(skippingMissing(operator), true)
        .reduce(optional, List.of(present, values), 0);
  }

  /** {@code first} combined with an {@link #optional} value, or alone if that is missing. */
  public static NdArray after(Overload operator, NdArray first, NdArray present, NdArray value) {
    DType dtype = operator.result();
    return Derived.around(
            "after",
            operator,
            List.of(dtype, DType.BOOL, dtype),
            dtype,
            (inner, x) -> {
              Value isPresent = x.get(1).getFirst();
              return isPresent.select(inner.apply(isPresent, x.get(0), x.get(2)), x.get(0));
            })
        .map(List.of(first, present, value));
  }

  /** The running folds, which start anew at each element whose head flag is set. */
  public static NdArray scanSegments(Overload operator, NdArray heads, NdArray values) {
    DType dtype = values.dtype();
    Overload segmented =
        Derived.around(
            "segmented",
            operator,
            List.of(DType.BOOL, dtype, DType.BOOL, dtype),
            dtype,
            (inner, x) -> {
              Value restarts = x.get(2).getFirst();
              return flagged(
                  restarts.or(x.get(0).getFirst()),
                  restarts.select(x.get(3), inner.apply(restarts.not(), x.get(1), x.get(3))));
            });
    return new Folding(segmented, true).scan(dtype, List.of(heads, values), 0);
  }

  /** The operator on {@link #optional} values. */
  public static Overload skippingMissing(Overload operator) {
    DType dtype = optional(operator.result());
    return Derived.around(
        "skipping missing",
        operator,
        List.of(dtype, dtype),
        dtype,
        (inner, x) -> {
          Value hasLeft = x.get(0).getFirst();
          Value hasRight = x.get(1).getFirst();
          List<Value> left = x.get(0).subList(1, x.get(0).size());
          List<Value> right = x.get(1).subList(1, x.get(1).size());
          return flagged(
              hasLeft.or(hasRight),
              hasLeft.select(
                  hasRight.select(inner.apply(hasLeft.and(hasRight), left, right), left), right));
        });
  }

  private static List<Value> flagged(Value flag, List<Value> fields) {
    return Stream.concat(Stream.of(flag), fields.stream()).toList();
  }
}
