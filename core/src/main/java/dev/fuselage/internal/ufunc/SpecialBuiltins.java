package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.special.SpecialFunction;
import dev.fuselage.internal.scalar.Value;
import org.jspecify.annotations.Nullable;

/** The built-in ufuncs that are SciPy's, by its names. */
public final class SpecialBuiltins {
  /** The name in the table of SciPy's {@code erf}, whose dtypes are not those of the plain one. */
  public static final String ERF = "special.erf";

  private SpecialBuiltins() {}

  /** The ufunc that SciPy calls by this name, or null. A serialized one comes as {@link #ERF}. */
  public static @Nullable Builtin named(String name) {
    if (name.equals("erf") || name.equals(ERF)) {
      return Builtin.named(ERF);
    }
    return SpecialFunction.named(name) == null ? null : Builtin.named(name);
  }

  static Formula formula(String name) {
    if (name.equals(ERF)) {
      return Formula.unary(Typing.SINGLE_OR_WIDER, x -> MathFunction.ERF.apply(x));
    }
    SpecialFunction function = SpecialFunction.named(name);
    if (function == null) {
      throw new IllegalStateException("the table has no ufunc " + name);
    }
    return new Formula(
        function.arity(),
        function == SpecialFunction.LOGIT ? Typing.DOUBLE_UNLESS_SINGLE : Typing.SINGLE_OR_WIDER,
        x -> function.apply(x.toArray(new Value[0])),
        null,
        false);
  }
}
