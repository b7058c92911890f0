package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.ElementCode;
import dev.fuselage.internal.element.ElementOperation;
import dev.fuselage.internal.element.ElementType;
import dev.fuselage.script.internal.numpy.UfuncValue;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.type.Casting;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Code for work on arrays with one axis. As in NumPy, each operation makes a new array. */
final class LineRules {
  static final String SEVERAL_AXES = "works on several axes of an array";

  private LineRules() {}

  /** The rule of NumPy's function with this name and so many arguments, or null. */
  static @Nullable Rule function(String name, int count) {
    if (count != (name.equals("dot") ? 2 : 1)) {
      return null;
    }
    return switch (name) {
      case "dot" -> x -> dot(x.getFirst(), x.getLast());
      case "sum" -> x -> sum(x.getFirst());
      case "min", "max" -> x -> extreme(x.getFirst(), name.equals("min"));
      case "copy" -> x -> copy(x.getFirst(), x.getFirst().array().element());
      case "flip" ->
          x ->
              slice(
                  line(x.getFirst()),
                  Value.Literal.of(Line.OMITTED),
                  Value.Literal.of(Line.OMITTED),
                  Value.Literal.of(-1));
      default -> null;
    };
  }

  /** An array with one axis, as a line. */
  static Value line(Value array) {
    if (array.array().axesLeft() != 1) {
      throw new Refusal(SEVERAL_AXES);
    }
    return array.type() instanceof Type.View view ? new Value.Along(array, view.axis()) : array;
  }

  static Value slice(Value line, Value start, Value stop, Value step) {
    return new Value.Called(
        Line.class, null, "slice", line.type(), List.of(line, start, stop, step));
  }

  static Value gather(Value array, Value indices) {
    ElementType type = indices.array().element();
    if (!type.dtype().isInteger() || type == ElementType.UINT64) {
      throw new Refusal("indexes with an array of " + type.dtype());
    }
    ElementType element = array.array().element();
    return new Value.Called(
        Line.Gather.class,
        new Line.Gather(element),
        "apply",
        fresh(element),
        List.of(line(array), as(indices, ElementType.INT64)));
  }

  /** An operation on scalars and arrays, of which one at least is an array. */
  static Value map(ElementOperation operation, List<Value> operands) {
    List<Value> lines = lines(operation, operands);
    return call(
        kernel(operation, lines),
        "apply",
        fresh(operation.result()),
        lines.getFirst(),
        lines.getLast());
  }

  /** {@code target[...] = value}. */
  static Value store(Value target, Value value) {
    ElementType type = target.array().element();
    // Views of two dtypes, such as int16 and float16, can be of one Java array.
    boolean mayShareElements =
        mayOverlap(target, value) && value.array().element().elementKind() == type.elementKind();
    Value source =
        mayShareElements
            ? as(value, type)
            : value.isArray() ? line(value) : new Value.Repeated(Casts.stored(value, type));
    Value line = line(target);
    return call(
        kernel(ElementOperation.cast(source.array().element(), type), List.of(source)),
        "store",
        line.type(),
        line,
        source);
  }

  /** {@code target op= operand}. */
  static Value update(Operator operator, Value target, Value operand) {
    if (operator == Operator.MATMUL) {
      throw new Refusal("uses '@='");
    }
    List<Value> operands = List.of(target, operand);
    ElementOperation operation =
        Arithmetic.operation(UfuncValue.of(operator).onElements(), operands);
    ElementType type = target.array().element();
    if (!operation.result().dtype().canCast(type.dtype(), Casting.SAME_KIND)) {
      throw new Refusal("has a result that its target cannot take");
    }
    List<Value> used = operands.subList(0, operation.arity());
    if (operation.result() != type
        || !ElementCode.canInline(operation)
        || mayOverlap(target, operand)) {
      return store(target, map(operation, used));
    }
    List<Value> lines = lines(operation, used);
    return call(
        kernel(operation, lines),
        "update",
        lines.getFirst().type(),
        lines.getFirst(),
        lines.getLast());
  }

  static Value dot(Value left, Value right) {
    ElementType type = left.array().element();
    if (type != right.array().element() || !isComputedFloat(type)) {
      throw new Refusal("has a product of other than two float64 or two float32 arrays");
    }
    return new Value.Called(
        Line.class,
        type == ElementType.FLOAT64 ? "dotOfDoubles" : "dotOfFloats",
        type,
        line(left),
        line(right));
  }

  private static Value sum(Value array) {
    ElementType type = array.array().element();
    if (isComputedFloat(type)) {
      return new Value.Called(
          Line.class,
          type == ElementType.FLOAT64 ? "sumOfDoubles" : "sumOfFloats",
          type,
          line(array));
    }
    if (type == ElementType.FLOAT16) {
      throw new Refusal("sums float16");
    }
    ElementType wide =
        type.dtype().kind() == DType.Kind.UNSIGNED ? ElementType.UINT64 : ElementType.INT64;
    return new Value.Called(Line.class, "sumOfLongs", wide, as(array, wide));
  }

  private static Value extreme(Value array, boolean isMinimum) {
    ElementType type = array.array().element();
    if (type == ElementType.UINT64) {
      throw new Refusal("takes an extreme of uint64");
    }
    boolean isFloat = type.dtype().isFloat();
    ElementType wide = isFloat ? ElementType.FLOAT64 : ElementType.INT64;
    Value which = new Value.Literal(ElementType.PLAIN_BOOL, isMinimum ? 1 : 0);
    return Casts.convert(
        new Value.Called(
            Line.class,
            isFloat ? "extremeOfDoubles" : "extremeOfLongs",
            wide,
            as(array, wide),
            which),
        type);
  }

  private static Value as(Value array, ElementType type) {
    return array.array().element() == type ? line(array) : copy(array, type);
  }

  private static Value copy(Value array, ElementType type) {
    return map(ElementOperation.cast(array.array().element(), type), List.of(array));
  }

  /** A scalar is converted, and so checked, once for all the elements. */
  private static List<Value> lines(ElementOperation operation, List<Value> operands) {
    List<Value> lines = new ArrayList<>();
    for (Value operand : operands) {
      lines.add(
          operand.isArray()
              ? line(operand)
              : new Value.Repeated(Casts.convert(operand, operation.parameter(lines.size()))));
    }
    return lines;
  }

  private static LineKernel kernel(ElementOperation operation, List<Value> lines) {
    List<LineKernel.Operand> operands = new ArrayList<>();
    for (Value line : lines) {
      operands.add(new LineKernel.Operand(line.array().element(), line instanceof Value.Repeated));
    }
    return LineKernel.of(operation, operands);
  }

  private static Value call(
      LineKernel kernel, String method, Type result, Value first, Value second) {
    return new Value.Called(LineKernel.class, kernel, method, result, List.of(first, second));
  }

  private static boolean mayOverlap(Value target, Value operand) {
    return operand.isArray()
        && (target.array().origin() == Type.Array.FRESH)
            == (operand.array().origin() == Type.Array.FRESH);
  }

  private static boolean isComputedFloat(ElementType type) {
    return type == ElementType.FLOAT64 || type == ElementType.FLOAT32;
  }

  private static Type fresh(ElementType type) {
    return new Type.OfLine(Type.Array.FRESH, type, 1);
  }
}
