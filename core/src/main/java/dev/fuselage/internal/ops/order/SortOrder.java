package dev.fuselage.internal.ops.order;

import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/** The order of a sort, in the scalar language: field by field, with NaN after every number. */
public final class SortOrder {
  private SortOrder() {}

  /** Whether the element with fields {@code a} comes strictly before that with fields {@code b}. */
  public static Value before(DType dtype, List<Value> a, List<Value> b) {
    List<Value> left = keys(dtype, a);
    List<Value> right = keys(dtype, b);
    Value before = less(left.getLast(), right.getLast());
    for (int i = left.size() - 2; i >= 0; i--) {
      before =
          less(left.get(i), right.get(i)).or(less(right.get(i), left.get(i)).not().and(before));
    }
    return before;
  }

  /** {@link #before} as a function of two elements. */
  public static ScalarFunction function(DType dtype) {
    return Functions.cached(
        List.of("before", dtype),
        () ->
            Overload.of(
                    List.of(dtype, dtype),
                    DType.BOOL,
                    (f, x) ->
                        List.of(
                            before(
                                dtype,
                                x.subList(0, x.size() / 2),
                                x.subList(x.size() / 2, x.size()))))
                .function());
  }

  private static List<Value> keys(DType dtype, List<Value> fields) {
    List<Value> keys = new ArrayList<>();
    if (dtype.isComplex()) {
      keys.add(fields.get(0).isNaN().or(fields.get(1).isNaN()));
    }
    for (Value field : fields) {
      keys.add(field.type() == ScalarType.F16 ? field.to(ScalarType.F32) : field);
    }
    return keys;
  }

  private static Value less(Value a, Value b) {
    return a.lt(b).or(b.isNaN().and(a.isNaN().not()));
  }
}
