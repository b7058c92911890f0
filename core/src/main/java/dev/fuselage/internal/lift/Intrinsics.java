package dev.fuselage.internal.lift;

import dev.fuselage.RandomKey;
import dev.fuselage.Scalars;
import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.special.SpecialFunction;
import dev.fuselage.internal.random.Distribution;
import dev.fuselage.internal.random.Draws;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.lang.constant.ClassDesc;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The methods that the scalar language has an operation for. The JDK's other helpers are simply
 * inlined.
 */
final class Intrinsics {
  private Intrinsics() {}

  /** The call's result, or null if the method is not one of these. */
  static @Nullable Symbol apply(
      Lifting lifting, Calls.Target target, List<Symbol> arguments, State state) {
    Class<?> owner = target.owner();
    String name = target.name();
    if (owner == RandomKey.class) {
      return draw(name, arguments, state);
    }
    if (Texts.convert(target, arguments) instanceof Symbol text) {
      return text;
    }
    if (Times.call(target, arguments, state) instanceof Symbol time) {
      return time;
    }
    if (target.dispatch() != Calls.Dispatch.STATIC) {
      return switch (arguments.getFirst()) {
        case Symbol string when Strings.hasCode(string) ->
            lifting.strings.call(name, arguments, state);
        case Symbol.Member member -> Enums.call(target, member, arguments.getLast(), state);
        case Symbol.Box _, Symbol.Mixed _ when name.equals("equals") ->
            new Symbol.Scalar(Equality.of(state, arguments.getFirst(), arguments.getLast()));
        case Symbol.Mixed number -> MixedBoxes.call(number, target);
        case Symbol.Allocated array when array.type().isArray() && name.equals("clone") ->
            lifting.allocate(state, array.type(), state.partsOf(array));
        default -> null;
      };
    }
    if (Enums.callStatic(target, lifting.builder) instanceof Symbol table) {
      return table;
    }
    if (owner == Objects.class
        && name.equals("equals")
        && !(arguments.getFirst() instanceof Symbol.Allocated)) {
      return new Symbol.Scalar(Equality.of(state, arguments.getFirst(), arguments.getLast()));
    }
    if (owner == Objects.class
        && name.equals("requireNonNull")
        && arguments.getFirst() != Symbol.Null.NULL) {
      return arguments.getFirst();
    }
    if (arguments.isEmpty()
        || !target.type().parameterList().stream().allMatch(ClassDesc::isPrimitive)) {
      return null;
    }
    if (arguments.stream().anyMatch(Symbol.Sign.class::isInstance)) {
      return owner == Integer.class && name.equals("signum")
          ? new Symbol.Scalar(Primitives.signed(arguments.getFirst()).max(-1).min(1))
          : null;
    }
    Value first = Primitives.valueOf(arguments.getFirst());
    if (Primitives.isBox(owner) && name.equals("valueOf")) {
      return new Symbol.Box(owner, Primitives.convert(first, owner));
    }
    List<Value> x = arguments.stream().map(Primitives::number).toList();
    Value result =
        owner == Math.class
            ? ofMath(name, x)
            : Primitives.isBox(owner)
                ? ofBits(name, x)
                : owner == Scalars.class ? ofScalars(name, x) : null;
    return result == null ? null : new Symbol.Scalar(result);
  }

  private static @Nullable Value ofMath(String name, List<Value> x) {
    Value a = x.getFirst();
    Value b = x.getLast();
    return switch (name) {
      case "abs" -> a.abs();
      case "min" -> a.min(b);
      case "max" -> a.max(b);
      case "sqrt" -> a.sqrt();
      case "floor" -> a.floor();
      case "ceil" -> a.ceil();
      case "rint" -> a.rint();
      case "copySign" -> a.copySign(b);
      case "fma" -> a.fma(x.get(1), b);
      case "multiplyHigh" -> a.mulHigh(b);
      case "unsignedMultiplyHigh" ->
          a.to(ScalarType.U64).mulHigh(b.to(ScalarType.U64)).to(ScalarType.I64);
      // Unlike C, Java does not define 1 to the power of NaN or of an infinity.
      case "pow" ->
          b.is(2)
              ? a.mul(a)
              : a.abs()
                  .eq(1)
                  .and(b.abs().lt(Double.POSITIVE_INFINITY).not())
                  .select(a.like(Double.NaN), MathFunction.POW.apply(a, b));
      case "exp",
          "expm1",
          "log",
          "log10",
          "log1p",
          "sin",
          "cos",
          "tan",
          "asin",
          "acos",
          "atan",
          "sinh",
          "cosh",
          "tanh",
          "cbrt",
          "atan2",
          "hypot" ->
          MathFunction.valueOf(name.toUpperCase(Locale.ROOT)).apply(x.toArray(Value[]::new));
      default -> null;
    };
  }

  private static @Nullable Value ofScalars(String name, List<Value> x) {
    if (name.equals("erf")) {
      return MathFunction.ERF.apply(x.getFirst());
    }
    if (name.equals("stopGradient")) {
      return x.getFirst().detached();
    }
    String scipyName = name.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
    return SpecialFunction.named(scipyName) instanceof SpecialFunction function
        ? function.apply(x.toArray(Value[]::new))
        : null;
  }

  private static @Nullable Value ofBits(String name, List<Value> x) {
    Value a = x.getFirst();
    return switch (name) {
      case "doubleToRawLongBits", "floatToRawIntBits" -> a.bits();
      case "longBitsToDouble" -> a.bitcast(ScalarType.F64);
      case "intBitsToFloat" -> a.bitcast(ScalarType.F32);
      case "float16ToFloat" -> a.to(ScalarType.I16).bitcast(ScalarType.F16).to(ScalarType.F32);
      case "floatToFloat16" -> a.to(ScalarType.F16).bits().to(ScalarType.I32);
      case "bitCount" -> a.bitCount().to(ScalarType.I32);
      case "numberOfLeadingZeros" -> a.leadingZeros().to(ScalarType.I32);
      case "numberOfTrailingZeros" -> a.trailingZeros().to(ScalarType.I32);
      case "rotateLeft" -> a.rotateLeft(x.getLast().to(a.type()));
      default -> null;
    };
  }

  private static @Nullable Symbol draw(String name, List<Symbol> arguments, State state) {
    if (name.equals("of")) {
      Value seed = Primitives.number(arguments.getFirst());
      return key(new Draws(seed, seed.like(0)));
    }
    if (!name.equals("split") && !name.endsWith("At")) {
      return null;
    }
    List<Symbol> words = state.partsOf(arguments.getFirst());
    Draws key = new Draws(Primitives.number(words.get(0)), Primitives.number(words.get(1)));
    Value position = Primitives.number(arguments.get(1));
    return switch (name) {
      case "split" -> key(key.split(position));
      case "bitsAt" -> new Symbol.Scalar(key.bits(position));
      case "randomAt" -> new Symbol.Scalar(key.random(position, ScalarType.F64));
      case "normalAt" -> new Symbol.Scalar(key.normal(position));
      case "exponentialAt", "gammaAt", "betaAt", "poissonAt", "binomialAt" -> {
        List<Value> given = arguments.stream().skip(2).map(Primitives::number).toList();
        yield new Symbol.Scalar(Distribution.drawAt(name, key, position, given, state.guard.value));
      }
      default -> {
        Value bound = Primitives.number(arguments.getLast());
        Symbol.Text message =
            new Symbol.Text(
                List.of("there are no integers from 0 up to ", ""),
                List.of(new Symbol.Box(Long.class, bound)));
        Failures.raise(
            new Symbol.Raised(IllegalArgumentException.class, message),
            state.guard.value.and(bound.le(0)));
        yield new Symbol.Scalar(key.upTo(position, bound.sub(1)));
      }
    };
  }

  private static Symbol key(Draws key) {
    return new Symbol.Frozen(
        RandomKey.class, List.of(new Symbol.Scalar(key.key0()), new Symbol.Scalar(key.key1())));
  }
}
