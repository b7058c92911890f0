package dev.fuselage.internal.vec;

import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.internal.ops.order.SortOrder;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.util.List;

/** Orders and equalities on elements, as functions of two elements that give a bool. */
public final class Relations {
  private Relations() {}

  /** Whether the first comes before the second in a sort: NaN last, and records field by field. */
  public static Overload natural(DType dtype) {
    return new Overload(List.of(dtype, dtype), DType.BOOL, SortOrder.function(dtype));
  }

  /** Whether a comparator puts the first before the second. */
  static Overload isNegative(Overload comparator) {
    return Derived.around(
        "before",
        comparator,
        comparator.parameters(),
        DType.BOOL,
        (compare, x) -> List.of(compare.test(x.get(0), x.get(1)).lt(0)));
  }

  public static Overload flipped(Overload relation) {
    return Derived.around(
        "flipped",
        relation,
        relation.parameters().reversed(),
        DType.BOOL,
        (inner, x) -> List.of(inner.test(x.get(1), x.get(0))));
  }

  /** Whether neither comes before the other, so that NaN equals NaN, and -0.0 equals 0.0. */
  public static Overload equal(DType dtype) {
    return dtype.isInteger()
        ? Builtin.named("equal").on(dtype)
        : Derived.around(
            "neither before",
            natural(dtype),
            List.of(dtype, dtype),
            DType.BOOL,
            (before, x) ->
                List.of(before.test(x.get(0), x.get(1)).or(before.test(x.get(1), x.get(0))).not()));
  }

  /** The relation between each element and the next. */
  public static NdArray ofNeighbours(Overload relation, NdArray vector) {
    return relation.map(List.of(vector.slice(Index.to(-1)), vector.slice(Index.from(1))));
  }
}
