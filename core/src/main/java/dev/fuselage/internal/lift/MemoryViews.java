package dev.fuselage.internal.lift;

import dev.fuselage.Axes;
import dev.fuselage.Cell;
import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.Vec;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.ops.index.Offsets;
import dev.fuselage.internal.ops.index.ZeroStep;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The methods of NdArray and Vec that a kernel has: shapes, views and elements. */
final class MemoryViews {
  private final Lifting lifting;
  private final State state;
  private final Symbol.Memory view;

  MemoryViews(Lifting lifting, State state, Symbol.Memory view) {
    this.lifting = lifting;
    this.state = state;
    this.view = view;
  }

  static Symbol.Memory dropFirstAxis(Symbol.Memory view, Class<?> as, Value position) {
    int rank = view.shape().size();
    return view.with(
        as,
        view.offset().add(position.mul(view.strides().getFirst())),
        view.shape().subList(1, rank),
        view.strides().subList(1, rank));
  }

  /** Pushes the result, if the method has one. */
  void call(Calls.Target target, List<Symbol> arguments, boolean resultUsed) {
    try {
      dispatch(target, arguments, resultUsed);
    } catch (DTypeException | IllegalArgumentException | IndexOutOfBoundsException misuse) {
      if (state.guard.always()) {
        throw misuse;
      }
      throw new Unliftable("has a path that would fail: " + misuse.getMessage());
    }
  }

  private void dispatch(Calls.Target target, List<Symbol> arguments, boolean resultUsed) {
    String name = target.name();
    if (view.type() == Cell.class) {
      new MemoryCells(lifting, state, view).call(target, arguments, resultUsed);
    } else if (view.type() == Vec.class && (name.equals("get") || name.equals("set"))) {
      new MemoryCells(lifting, state, at(arguments.subList(0, 1)))
          .callOfVec(arguments.subList(1, arguments.size()));
    } else if (name.equals("toDouble") && view.shape().isEmpty()) {
      new MemoryCells(lifting, state, view).get(double.class);
    } else {
      state.push(query(name, arguments));
    }
  }

  private Symbol query(String name, List<Symbol> arguments) {
    boolean ofArray = view.type() == NdArray.class;
    return switch (name) {
      case "size" -> new Symbol.Scalar(size());
      case "ndim" ->
          new Symbol.Scalar(lifting.builder.constant(ScalarType.I32, view.shape().size()));
      case "shape" ->
          arguments.isEmpty()
              ? lifting.allocate(
                  state,
                  long[].class,
                  view.shape().stream().<Symbol>map(Symbol.Scalar::new).toList())
              : new Symbol.Scalar(view.shape().get(axisOf(arguments.getFirst())));
      case "at" -> at(state.partsOf(arguments.getFirst()));
      case "atFlat" -> atFlat(Primitives.number(arguments.getFirst()));
      case String _
          when name.equals("transpose") && state.partsOf(arguments.getFirst()).isEmpty() ->
          view.with(view.type(), view.offset(), view.shape().reversed(), view.strides().reversed());
      case String _ when ofArray && (name.equals("slice") || name.equals("get")) ->
          slice(entries(arguments.getFirst()));
      default ->
          throw new Unliftable(
              "calls "
                  + view.type().getSimpleName()
                  + "."
                  + name
                  + "; a kernel can only measure, slice and index an array");
    };
  }

  private Value size() {
    return view.shape().stream().reduce(view.offset().like(1), Value::mul);
  }

  private int axisOf(Symbol axis) {
    Value number = Primitives.number(axis);
    if (!number.isConstant()) {
      throw new Unliftable("asks for the extent of an axis that is not a constant");
    }
    return Axes.resolve((int) number.constantBits(), view.shape().size());
  }

  private Symbol.Memory at(List<Symbol> indices) {
    if (indices.size() != view.shape().size()) {
      throw new IndexOutOfBoundsException(
          "an element of an array with "
              + view.shape().size()
              + " axes takes as many indices, not "
              + indices.size());
    }
    Symbol.Memory rest = view.with(Cell.class, view.offset(), view.shape(), view.strides());
    for (int axis = 0; axis < indices.size(); axis++) {
      rest =
          dropFirstAxis(
              rest,
              Cell.class,
              position(Primitives.number(indices.get(axis)), axis, view.shape().get(axis)));
    }
    return rest;
  }

  private Symbol.Memory atFlat(Value index) {
    Value rest = position(index, 0, size());
    Value offset = view.offset();
    for (int axis = view.shape().size() - 1; axis >= 0; axis--) {
      offset =
          offset.add(
              (axis == 0 ? rest : rest.rem(view.shape().get(axis))).mul(view.strides().get(axis)));
      rest = rest.div(view.shape().get(axis));
    }
    return view.with(Cell.class, offset, List.of(), List.of());
  }

  /** Wraps a negative index and checks it. No guarded operation runs after a check that fails. */
  private Value position(Value given, int axis, Value extent) {
    Value index = given.to(ScalarType.I64);
    Value position = index.lt(0).select(index.add(extent), index);
    Value outside = position.to(ScalarType.U64).ge(extent.to(ScalarType.U64));
    lifting.builder.failIf(
        state.guard.value.and(outside),
        new Offsets.OutOfBounds(false),
        index,
        index.like(axis),
        extent);
    return position;
  }

  private List<Symbol> entries(Symbol key) {
    if (key instanceof Symbol.Text(List<String> literals, List<Symbol.Box> numbers)
        && numbers.isEmpty()) {
      return Index.parse(literals.getFirst()).stream()
          .map(entry -> lifting.surroundings.capture(new Source.Fixed(entry), Index.class))
          .toList();
    }
    return state.partsOf(key).stream()
        .flatMap(entry -> entry instanceof Symbol.Text ? entries(entry).stream() : Stream.of(entry))
        .toList();
  }

  private Symbol slice(List<Symbol> entries) {
    List<Value> shape = new ArrayList<>(view.shape());
    List<Value> strides = new ArrayList<>(view.strides());
    Value offset = view.offset();
    int unnamed =
        shape.size()
            - (int) entries.stream().filter(entry -> entry.type() != Index.Marker.class).count();
    if (unnamed < 0) {
      throw new IndexOutOfBoundsException(
          "too many indices for an array with " + shape.size() + " axes");
    }
    int at = 0;
    for (Symbol entry : entries) {
      if (entry instanceof Symbol.Member marker
          && marker.ordinal().is(Index.Marker.ELLIPSIS.ordinal())) {
        at += unnamed;
      } else if (entry instanceof Symbol.Member marker && marker.ordinal().isConstant()) {
        shape.add(at, offset.like(1));
        strides.add(at++, offset.like(0));
      } else if (entry.type() == Index.Slice.class) {
        Range range = Range.of(state.partsOf(entry), shape.get(at));
        lifting.builder.failIf(state.guard.value.and(range.step().eq(0)), ZeroStep.OF_SLICE);
        offset = offset.add(range.start().mul(strides.get(at)));
        shape.set(at, range.count());
        strides.set(at, strides.get(at++).mul(range.step()));
      } else {
        Value index =
            Primitives.number(
                entry.type() == Index.Position.class ? state.partsOf(entry).getFirst() : entry);
        int axis = view.shape().size() - (shape.size() - at);
        offset = offset.add(position(index, axis, shape.remove(at)).mul(strides.remove(at)));
      }
    }
    return view.with(NdArray.class, offset, shape, strides);
  }

  /** The positions that a slice picks, by Python's clamping. */
  private record Range(Value start, Value count, Value step) {
    static Range of(List<Symbol> slice, Value extent) {
      Value step = Primitives.number(slice.get(2));
      Value backwards = step.lt(0);
      Value lowest = backwards.select(step.like(-1), step.like(0));
      Value highest = extent.add(lowest);
      Value start = bound(slice.get(0), backwards.select(highest, lowest), extent, lowest);
      Value span =
          bound(slice.get(1), backwards.select(lowest, highest), extent, lowest).sub(start);
      Value distance = backwards.select(span.neg(), span);
      return new Range(
          start, distance.gt(0).select(distance.sub(1).div(step.abs()).add(1), step.like(0)), step);
    }

    private static Value bound(Symbol given, Value missing, Value extent, Value lowest) {
      Value index = given == Symbol.Null.NULL ? null : Primitives.number(given);
      return index == null
          ? missing
          : index.lt(0).select(index.add(extent), index).max(lowest).min(extent.add(lowest));
    }
  }
}
