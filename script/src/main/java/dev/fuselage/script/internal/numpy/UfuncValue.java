package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.internal.element.ElementType;
import dev.fuselage.internal.element.ElementUfunc;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.PrefixOperator;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A ufunc, with its {@code out}, {@code where} and {@code dtype} arguments and its methods. */
public record UfuncValue(Ufunc ufunc, ElementUfunc onElements) implements PyObject {
  /** A ufunc's options, for the functions that NumPy has as ufuncs or hands them on from. */
  static final String REFUSED_OPTIONS =
      "where!True, dtype!, casting!'same_kind', order!'K', subok=, signature!";

  private static final String OPTIONS =
      ", out=, *, where=, dtype=, casting=, order=, subok=, signature!";

  private static final @Nullable UfuncValue[] OF_OPERATORS =
      new UfuncValue[Operator.values().length];

  UfuncValue(Ufunc ufunc) {
    this(ufunc, ElementUfunc.of(ufunc));
  }

  /** The ufunc that an operator applies to arrays. */
  public static UfuncValue of(Operator operator) {
    UfuncValue known = OF_OPERATORS[operator.ordinal()];
    if (known == null) {
      known = new UfuncValue(ufuncOf(operator));
      OF_OPERATORS[operator.ordinal()] = known;
    }
    return known;
  }

  /** The ufunc that an operator applies to an array. */
  public static UfuncValue of(PrefixOperator operator) {
    return new UfuncValue(
        switch (operator) {
          case NEGATE -> Ufunc.NEGATIVE;
          case PLUS -> Ufunc.POSITIVE;
          case INVERT -> Ufunc.INVERT;
          case ABSOLUTE -> Ufunc.ABSOLUTE;
        });
  }

  /** The ufunc of this name or alias, or null. */
  static @Nullable Object define(String name) {
    return Ufunc.named(
            switch (name) {
              case "abs" -> "absolute";
              case "conj" -> "conjugate";
              case "mod" -> "remainder";
              case "pow" -> "power";
              case "true_divide" -> "divide";
              case "bitwise_not", "bitwise_invert" -> "invert";
              case "bitwise_left_shift", "bitwise_right_shift" ->
                  name.substring("bitwise_".length());
              case "deg2rad" -> "radians";
              case "rad2deg" -> "degrees";
              case "asin", "acos", "atan", "atan2", "asinh", "acosh", "atanh" ->
                  "arc" + name.substring(1);
              default -> name;
            })
        .map(UfuncValue::new)
        .orElse(null);
  }

  @Override
  public boolean mayLack(String name) {
    return NumPyNames.has("ufunc", name);
  }

  @Override
  public String typeName() {
    return "numpy.ufunc";
  }

  @Override
  public String repr() {
    return "<ufunc '" + ufunc.name() + "'>";
  }

  @Override
  public Object call(Call call) {
    Object[] given = call.positional();
    if (call.names().length == 0 && given.length == ufunc.arity()) {
      return switch (given.length) {
        case 1 -> apply(given[0]);
        case 2 -> apply(given[0], given[1]);
        default -> ArrayValue.result(ufunc.apply(operands(Arrays.asList(given))));
      };
    }
    String parameters = String.join(", ", operandNames()) + OPTIONS;
    return Args.function(ufunc.name(), parameters, this::callWithOptions).call(call);
  }

  ArrayValue apply(Object operand) {
    return RealScalars.typeAtHand(operand) instanceof ElementType type
        ? RealScalars.apply(onElements, type, operand, type, operand)
        : ArrayValue.result(ufunc.apply(Conversions.operand(operand)));
  }

  ArrayValue apply(Object left, Object right) {
    return RealScalars.typeAtHand(left) instanceof ElementType first
            && RealScalars.typeAtHand(right) instanceof ElementType second
        ? RealScalars.apply(onElements, first, left, second, right)
        : ArrayValue.result(ufunc.apply(Conversions.operand(left), Conversions.operand(right)));
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "reduce" ->
          Args.function(
              name,
              "a, axis=, dtype=, out=, keepdims=, initial=, where!True",
              a ->
                  Folds.reduce(
                      ufunc,
                      a.array(),
                      a.isWritten("axis") || a.array().ndim() == 0
                          ? a.axes()
                          : a.flag("keepdims") ? Axes.of(0).keepDims() : Axes.of(0),
                      a));
      case "accumulate" ->
          Args.function(
              name,
              "a, axis=, dtype=, out=",
              a -> a.into(Folds.accumulate(ufunc, a.array(), a.integer("axis", 0), a)));
      case "reduceat" ->
          Args.function(
              name,
              "a, indices, axis=, dtype=, out=",
              a ->
                  a.into(
                      Folds.accumulator(ufunc, a) instanceof DType dtype
                          ? ufunc.reduceat(
                              a.array(), a.operand("indices"), a.integer("axis", 0), dtype)
                          : ufunc.reduceat(a.array(), a.operand("indices"), a.integer("axis", 0))));
      case "outer" ->
          Args.function(
              name, "a, b, *, out!, " + REFUSED_OPTIONS, a -> ufunc.outer(a.array(), a.array("b")));
      case "at" ->
          Args.procedure(
              name,
              "a, indices, *operands",
              a ->
                  ufunc.at(
                      a.target("a"),
                      Indexing.entries(a.get("indices")),
                      operands(a.items("operands"))));

      case "__name__" -> ufunc.name();
      default -> null;
    };
  }

  private List<String> operandNames() {
    return List.of("x1", "x2", "x3").subList(0, ufunc.arity());
  }

  private Object callWithOptions(Args a) {
    Object[] operands = operands(operandNames().stream().map(a::get).toList());
    String casting = a.choice("casting", "same_kind", "unsafe", "safe!", "equiv!", "no!");
    if (a.has("dtype")) {
      castOperands(operands, a.dtype(DType.FLOAT64), casting);
    }
    Object out = a.out();
    if (out == Singleton.NONE) {
      return a.order(MemoryOrder.K).arrange(ufunc.apply(operands));
    }
    NdArray target = ArrayValue.target(out);
    if (a.has("where") || casting.equals("unsafe")) {
      Object mask = Conversions.operand(a.get("where", true));
      if (ufunc.equals(Ufunc.POWER) && Nd.resultType(operands).isInteger()) {
        // A negative exponent is refused only where it is used.
        NdArray exponents = Nd.array(operands[1], Nd.resultType(operands));
        operands[1] = Nd.where(mask, exponents, 0);
      }
      NdArray result = ufunc.apply(operands);
      DTypeFunctions.requireCast(result.dtype(), target.dtype(), casting);
      target.assign(Nd.where(mask, result.astype(target.dtype()), target));
    } else {
      ufunc.applyInto(target, operands);
    }
    return out;
  }

  /** {@code dtype} is the result's, which for most ufuncs is also that of the operands. */
  private void castOperands(Object[] operands, DType dtype, String casting) {
    boolean complexMagnitude = ufunc.equals(Ufunc.ABSOLUTE) && Nd.resultType(operands).isComplex();
    DType working = complexMagnitude ? dtype.promote(DType.COMPLEX64) : dtype;
    boolean isTest = dtype == DType.BOOL && ufunc.apply(operands).dtype() == DType.BOOL;
    for (int i = 0; i < operands.length && !isTest; i++) {
      DTypeFunctions.requireCast(
          Nd.resultType(operands[i], operands[i] instanceof Number ? working : DType.BOOL),
          working,
          casting);
      operands[i] =
          operands[i] instanceof Number
              ? Nd.scalar(working, operands[i])
              : Nd.asarray(operands[i]).astype(working);
    }
    if (!ufunc.apply(operands).dtype().equals(dtype)) {
      throw ErrorClass.TYPE.error(ufunc.name() + " has no loop that gives " + dtype);
    }
  }

  private static Ufunc ufuncOf(Operator operator) {
    return switch (operator) {
      case ADD -> Ufunc.ADD;
      case SUBTRACT -> Ufunc.SUBTRACT;
      case MULTIPLY -> Ufunc.MULTIPLY;
      case DIVIDE -> Ufunc.DIVIDE;
      case FLOOR_DIVIDE -> Ufunc.FLOOR_DIVIDE;
      case MODULO -> Ufunc.REMAINDER;
      case POWER -> Ufunc.POWER;
      case LESS -> Ufunc.LESS;
      case LESS_EQUAL -> Ufunc.LESS_EQUAL;
      case GREATER -> Ufunc.GREATER;
      case GREATER_EQUAL -> Ufunc.GREATER_EQUAL;
      case EQUAL -> Ufunc.EQUAL;
      case NOT_EQUAL -> Ufunc.NOT_EQUAL;
      case AND -> Ufunc.BITWISE_AND;
      case OR -> Ufunc.BITWISE_OR;
      case XOR -> Ufunc.BITWISE_XOR;
      case LEFT_SHIFT -> Ufunc.LEFT_SHIFT;
      case RIGHT_SHIFT -> Ufunc.RIGHT_SHIFT;
      case IS, IS_NOT, IN, NOT_IN, MATMUL ->
          throw new IllegalStateException(operator + " is not a ufunc");
    };
  }

  private static Object[] operands(List<Object> values) {
    Object[] operands = new Object[values.size()];
    Arrays.setAll(operands, i -> Conversions.operand(values.get(i)));
    return operands;
  }
}
