package dev.fuselage.internal.vec;

import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.BiFunction;

/** The functions that algorithms build around a lambda's, each built once and not at every call. */
final class Derived {
  private Derived() {}

  /**
   * As {@link Overload#around}.
   *
   * @param name stands for {@code body}, which must depend on nothing but the dtypes
   */
  static Overload around(
      String name,
      Overload inner,
      List<DType> parameters,
      DType result,
      BiFunction<Overload.Inner, List<List<Value>>, List<Value>> body) {
    if (inner.captures().fallback() != null) {
      return inner.around(parameters, result, body); // plain Java has a new function each time
    }
    ScalarFunction function =
        Functions.cached(
            List.of(name, inner.function(), inner.captures().scalars().size(), parameters),
            () -> inner.around(parameters, result, body).function());
    return new Overload(parameters, result, function, inner.captures());
  }
}
