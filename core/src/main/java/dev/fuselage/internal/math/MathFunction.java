package dev.fuselage.internal.math;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The elementary functions, on float32 and float64. Special values follow Annex F of C99.
 *
 * {@snippet :
 * Value logistic = x.like(1).div(MathFunction.EXP.apply(x.neg()).add(1));
 * }
 */
public enum MathFunction implements Routine.Meaning {
  EXP,
  EXP2,
  EXPM1,
  LOG,
  LOG2,
  LOG10,
  LOG1P,
  SIN,
  COS,
  TAN,
  ASIN,
  ACOS,
  ATAN,
  SINH,
  COSH,
  TANH,
  ASINH,
  ACOSH,
  ATANH,
  CBRT,
  ERF,
  ATAN2,
  HYPOT,
  POW;

  private static final Map<MathFunction, Routine> FLOAT32 = new ConcurrentHashMap<>();
  private static final Map<MathFunction, Routine> FLOAT64 = new ConcurrentHashMap<>();

  /** The number of arguments. */
  public int arity() {
    return this == ATAN2 || this == HYPOT || this == POW ? 2 : 1;
  }

  /** Calls this function on arguments that are all float32 or all float64. */
  public Value apply(Value... arguments) {
    return arguments[0].builder().call(routine(arguments[0].type()), arguments);
  }

  /** The one routine for {@code type}, which is built on first use. */
  public Routine routine(ScalarType type) {
    Map<MathFunction, Routine> built =
        switch (type) {
          case F32 -> FLOAT32;
          case F64 -> FLOAT64;
          default -> throw new IllegalStateException(this + " is not defined on " + type);
        };
    // Not computeIfAbsent, because building one routine may ask for another.
    if (!built.containsKey(this)) {
      FunctionBuilder builder = FunctionBuilder.inlining();
      Value first = builder.parameter(type);
      Value result = define(first, arity() == 2 ? builder.parameter(type) : first);
      built.putIfAbsent(this, new Routine(routineName(type), this, builder.build(List.of(result))));
    }
    return Objects.requireNonNull(built.get(this));
  }

  String routineName(ScalarType type) {
    return String.join("_", name().toLowerCase(Locale.ROOT), type.toString());
  }

  private Value define(Value x, Value second) {
    return switch (this) {
      case EXP -> Exponentials.exp(x);
      case EXP2 -> Exponentials.exp2(x);
      case EXPM1 -> Exponentials.expm1(x);
      case LOG -> Logarithms.log(x);
      case LOG2 -> Logarithms.log2(x);
      case LOG10 -> Logarithms.log10(x);
      case LOG1P -> Logarithms.log1p(x);
      case SIN, COS, TAN -> Trigonometric.define(this, x);
      case ASIN -> InverseTrigonometric.asin(x);
      case ACOS -> InverseTrigonometric.acos(x);
      case ATAN -> InverseTrigonometric.atan2(x, x.like(1));
      case ATAN2 -> InverseTrigonometric.atan2(x, second);
      case SINH -> Hyperbolic.sinh(x);
      case COSH -> Hyperbolic.cosh(x);
      case TANH -> Hyperbolic.tanh(x);
      case ASINH -> Hyperbolic.asinh(x);
      case ACOSH -> Hyperbolic.acosh(x);
      case ATANH -> Hyperbolic.atanh(x);
      case CBRT -> Roots.cbrt(x);
      case HYPOT -> Roots.hypot(x, second);
      case ERF -> ErrorFunction.erf(x);
      case POW -> Power.pow(x, second);
    };
  }
}
