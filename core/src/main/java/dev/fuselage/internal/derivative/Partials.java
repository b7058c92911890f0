package dev.fuselage.internal.derivative;

import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.complex.ComplexFunction;
import dev.fuselage.internal.complex.ComplexPolygamma;
import dev.fuselage.internal.complex.ComplexValue;
import dev.fuselage.internal.math.Floats;
import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.special.BesselDerivative;
import dev.fuselage.internal.math.special.Density;
import dev.fuselage.internal.math.special.GammaDraw;
import dev.fuselage.internal.math.special.Polygamma;
import dev.fuselage.internal.math.special.ShapeDerivative;
import dev.fuselage.internal.math.special.SpecialFunction;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Marker;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The slope of one pure instruction, a primitive or a call, in one of its inputs. Slopes are made
 * of instructions that have slopes in turn. At a kink they are JAX's.
 *
 * <p>The instructions must be those of a function {@link ScalarFunction#asWritten as it was
 * written}, and so must those of its loops' bodies.
 */
public final class Partials {
  private Partials() {}

  /**
   * The slope in input {@code which}, of the result's type, or null if it {@link #isZero}.
   *
   * @throws NotDifferentiableException if there is no rule
   */
  public static @Nullable Value of(
      Instruction instruction, List<Value> inputs, Value result, int which) {
    if (isZero(instruction, which)) {
      return null;
    }
    return switch (instruction.operation()) {
      case Primitive primitive -> ofPrimitive(primitive, inputs, result, which);
      case Operation.Call(Routine routine) ->
          inputs.get(which).type().isFloat() ? ofCall(routine, inputs, result, which) : null;
      default -> throw new IllegalArgumentException(instruction + " is not a primitive or a call");
    };
  }

  /**
   * Whether the slope in input {@code which} is zero everywhere, as it is for a result that is not
   * a float. It is false where there is no rule.
   */
  public static boolean isZero(Instruction instruction, int which) {
    if (!instruction.type().isFloat()) {
      return true;
    }
    return switch (instruction.operation()) {
      case Primitive.SELECT -> which == 0;
      case Operation.Call(Routine routine) ->
          switch (routine.meaning()) {
            case Marker.DETACHED, SpecialFunction.GAMMASGN -> true;
            case Marker.FOLLOWING, GammaDraw.LOGARITHM -> which == 0;
            case Marker.COPY_SIGN -> which == 1;
            case ShapeDerivative _ -> which == 1;
            case null, default -> false;
          };
      default -> false;
    };
  }

  private static @Nullable Value ofPrimitive(
      Primitive primitive, List<Value> inputs, Value result, int which) {
    Value a = inputs.getFirst();
    Value b = inputs.getLast();
    Value one = result.like(1);
    return switch (primitive) {
      case ADD -> one;
      case SUB -> result.like(which == 0 ? 1 : -1);
      case NEG -> result.like(-1);
      case MUL -> inputs.get(1 - which);
      case FMA -> which == 2 ? one : inputs.get(1 - which);
      case DIV -> which == 0 ? one.div(b) : result.div(b).neg();
      // The quotient of a and b may round up to a whole number that the remainder did not take out.
      case REM -> which == 0 ? one : result.sub(a).div(b).rint();
      case SQRT -> result.like(0.5).div(result);
      case ABS -> Floats.choose(a.ge(0), result, 1, -1);
      case MIN, MAX ->
          share(inputs.get(which).eq(result), inputs.get(1 - which).eq(result), result);
      case SELECT -> Floats.choose(a, result, which == 1 ? 1 : 0, which == 1 ? 0 : 1);
      case CONVERT -> a.type().isFloat() ? one : null;
      case BITCAST ->
          throw new NotDifferentiableException("a float that is made from bits has no derivative");
      case MUL_HIGH,
          AND,
          OR,
          XOR,
          NOT,
          SHIFT_LEFT,
          SHIFT_RIGHT,
          ROTATE_LEFT,
          BIT_COUNT,
          LEADING_ZEROS,
          TRAILING_ZEROS,
          EQUAL,
          NOT_EQUAL,
          LESS,
          LESS_EQUAL ->
          null;
    };
  }

  /** The slope of a choice between two, which they share at a tie. */
  private static Value share(Value isChosen, Value isOtherChosen, Value like) {
    return isChosen.select(Floats.choose(isOtherChosen, like, 0.5, 1), like.like(0));
  }

  private static Value ofCall(Routine routine, List<Value> inputs, Value result, int which) {
    return switch (routine.meaning()) {
      case Marker.FOLLOWING -> result.like(1);
      case Marker.COPY_SIGN ->
          Floats.choose(inputs.getFirst().ge(0), result, 1, -1)
              .mul(result.like(1).copySign(inputs.getLast()));
      case MathFunction function -> ElementarySlopes.of(function, inputs, result, which);
      case SpecialFunction function -> SpecialSlopes.of(function, inputs, result, which);
      case Polygamma function -> function.next().apply(inputs.getFirst());
      case BesselDerivative function -> function.next().apply(inputs.getFirst());
      case Density density -> SpecialSlopes.ofDensity(density, inputs, result, which);
      case ShapeDerivative derivative ->
          SpecialSlopes.ofShapeDerivative(derivative, inputs, result, which);
      case OrderLimit limit -> limit.slope(inputs.getFirst());
      case GammaDraw _ -> SpecialSlopes.ofGammaDraw(inputs.getLast(), result);
      case ComplexFunction function ->
          ComplexSlopes.ofPart(
              ComplexSlopes.of(function, ComplexValue.pairs(inputs), which / 2),
              routine.result(),
              which);
      case ComplexPolygamma(Polygamma real) ->
          ComplexSlopes.ofPart(
              new ComplexPolygamma(real.next()).apply(ComplexValue.pairs(inputs).getFirst()),
              routine.result(),
              which);
      case null, default ->
          throw new NotDifferentiableException(routine.name() + " has no derivative");
    };
  }
}
