package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Slice;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * {@code np.r_} and {@code np.c_}, which join numbers, ranges and arrays.
 *
 * @param leastRank the rank that a part is brought up to
 * @param placement where its own axes then begin, counting from the end if negative
 */
record Concatenator(int axis, int leastRank, int placement) implements PyObject {
  static final Concatenator ROWS = new Concatenator(0, 1, -1);
  static final Concatenator COLUMNS = new Concatenator(-1, 2, 0);

  @Override
  public String typeName() {
    return "AxisConcatenator";
  }

  @Override
  public Object item(Object key) {
    List<Object> parts = key instanceof Tuple(List<Object> several) ? several : List.of(key);
    if (!parts.isEmpty() && parts.getFirst() instanceof String directive) {
      return ArrayValue.of(directedBy(directive).join(parts.subList(1, parts.size())));
    }
    return ArrayValue.of(join(parts));
  }

  private Concatenator directedBy(String directive) {
    if (directive.equals("r") || directive.equals("c")) {
      throw PythonError.unsupported("np.matrix, which the directive '" + directive + "' makes,");
    }
    if (!directive.matches("( *-?\\d{1,3} *,){0,2} *-?\\d{1,3} *")) {
      throw ErrorClass.VALUE.error(
          "a directive is 'axis', 'axis,rank' or 'axis,rank,place', not " + Values.repr(directive));
    }
    int[] given =
        Arrays.stream(directive.split(","))
            .map(String::strip)
            .mapToInt(Integer::parseInt)
            .toArray();
    return new Concatenator(
        given[0], given.length > 1 ? given[1] : leastRank, given.length > 2 ? given[2] : placement);
  }

  private NdArray join(List<Object> parts) {
    List<Object> operands = parts.stream().map(Concatenator::operand).toList();
    if (operands.isEmpty()) {
      throw ErrorClass.VALUE.error("there is nothing to concatenate");
    }
    DType dtype = Nd.resultType(operands.toArray());
    return Nd.concatenate(operands.stream().map(x -> raised(Nd.array(x, dtype))).toList(), axis);
  }

  /** Python's numbers stay weak. */
  private static Object operand(Object part) {
    return switch (part) {
      case String _ -> throw ErrorClass.VALUE.error("a directive must be the first entry");
      case Slice _ -> Grids.Spacing.of(part).range();
      default -> Numbers.isNumber(part) ? Conversions.operand(part) : Conversions.array(part);
    };
  }

  private NdArray raised(NdArray part) {
    int added = leastRank - part.ndim();
    if (added <= 0) {
      return part;
    }
    int before = part.ndim() == 0 ? 0 : placement < 0 ? placement + added + 1 : placement;
    if (before < 0 || before > added) {
      throw ErrorClass.VALUE.error(
          "%d axes cannot be placed at %d among %d".formatted(part.ndim(), placement, leastRank));
    }
    return Nd.expandDims(
        part, IntStream.range(0, added).map(i -> i < before ? i : i + part.ndim()).toArray());
  }
}
