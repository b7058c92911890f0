package dev.fuselage.script.internal.compile;

import dev.fuselage.Ufunc;
import dev.fuselage.internal.element.ElementType;
import java.util.List;

/**
 * The rule of a subscript. Its operands are the array and then the parts of the key, of which a
 * slice gives three.
 *
 * @param sliced the position of the one part that is a slice, or {@link #NO_SLICE}
 * @param mayGather whether the result may be a copy, as it may not be for a target
 */
record Subscripts(int sliced, boolean mayGather) implements Rule {
  static final int NO_SLICE = -1;

  /** A part of a slice, as a Python int that cannot be taken for one that was left out. */
  static final Rule BOUND =
      operands ->
          Arithmetic.plain(
              Ufunc.MAXIMUM, Rules.WHOLE.apply(operands), Value.Literal.of(Line.OMITTED + 1));

  /** The extent of one of the axes that an array has left. */
  static Value extent(Value array, int axis) {
    return array.array() instanceof Type.View view
        ? new Value.Extent(view, axis)
        : new Value.Called(Line.class, "lengthOf", ElementType.PLAIN_INT, array);
  }

  @Override
  public Value apply(List<Value> operands) {
    Value array = operands.getFirst();
    List<Value> parts = operands.subList(1, operands.size());
    int spare = array.array().axesLeft() - (sliced == NO_SLICE ? parts.size() : parts.size() - 2);
    if (spare < 0) {
      throw new Refusal("has more indices than its array has axes");
    }
    if (sliced == NO_SLICE) {
      return mayGather && parts.size() == 1 && parts.getFirst().isArray()
          ? LineRules.gather(array, parts.getFirst())
          : select(array, parts);
    }
    if (spare > 0) {
      throw new Refusal(LineRules.SEVERAL_AXES);
    }
    Value line = select(array, parts.subList(0, sliced));
    if (line.type() instanceof Type.View view) {
      line =
          new Value.Along(
              select(new Value.Selected(line, null), parts.subList(sliced + 3, parts.size())),
              view.axis());
    }
    return LineRules.slice(line, parts.get(sliced), parts.get(sliced + 1), parts.get(sliced + 2));
  }

  private static Value select(Value array, List<Value> indices) {
    Value part = array;
    for (Value index : indices) {
      if (index.isArray() || !index.element().dtype().isInteger()) {
        throw new Refusal("has an index that is not an integer");
      }
      part =
          part.type() instanceof Type.OfLine line
              ? new Value.Called(
                  Line.class,
                  null,
                  "at",
                  new Type.OfLine(line.origin(), line.element(), 0),
                  List.of(part, Casts.toInt(index)))
              : new Value.Selected(part, Casts.toInt(index));
    }
    return part;
  }
}
