package dev.fuselage.script.internal.transform;

import dev.fuselage.Loops;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.numpy.ArrayValue;
import dev.fuselage.script.internal.numpy.Conversions;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** {@code fori_loop}, {@code scan} and {@code while_loop}, with the signatures of JAX's lax. */
final class CompiledLoops {
  private final Arguments a;
  private final Leaves initial;

  /** The arrays of the state that stay Python numbers from step to step, such as a counter. */
  private final BitSet weak = new BitSet();

  /** How the outputs of a scan's step are nested. */
  private Tree outputs = new Tree.Leaf();

  private CompiledLoops(Arguments a, String initial) {
    this.a = a;
    this.initial = Leaves.of(a.get(initial)).requireNumeric("a loop's state");
  }

  static Object foriLoop(Arguments a) {
    return TracedArrays.repeatedly(new CompiledLoops(a, "init_val")::count);
  }

  static Object scan(Arguments a) {
    return TracedArrays.repeatedly(new CompiledLoops(a, "init")::scan);
  }

  static Object whileLoop(Arguments a) {
    return TracedArrays.repeatedly(new CompiledLoops(a, "init_val")::repeatWhile);
  }

  private Object count() {
    PyObject body = Transformed.function(a, "body_fun");
    Object lower = bound("lower");
    Object upper = bound("upper");
    BiFunction<NdArray, List<NdArray>, Object> step =
        (i, state) -> a.invoke(body, ArrayValue.result(TracedArrays.weak(i)), standIn(state));
    List<NdArray> start =
        settled(List.of(Nd.zeros(DType.INT64)), (i, state) -> step.apply(i.getFirst(), state));
    if (lower instanceof Long first && upper instanceof Long end) {
      return around(
          Loops.repeat(
              end > first ? Math.subtractExact(end, first) : 0,
              start,
              (i, state) -> next(step.apply(first == 0 ? i : i.add(first), state), state)));
    }
    // The count is not known yet, so it is part of the state.
    int size = start.size();
    List<NdArray> last =
        Loops.repeatWhile(
            joined(start, List.of(Nd.array(lower, DType.INT64))),
            all -> all.getLast().less(upper),
            all -> {
              List<NdArray> state = all.subList(0, size);
              return joined(
                  next(step.apply(all.getLast(), state), state), List.of(all.getLast().add(1)));
            });
    return around(last.subList(0, size));
  }

  /** A long, or an array if it is traced. */
  private Object bound(String name) {
    if (!(a.get(name) instanceof ArrayValue given && given.isTraced())) {
      return a.whole(name);
    }
    if (given.ndim() > 0 || !given.dtype().isInteger()) {
      throw ErrorClass.TYPE.error("fori_loop()'s bounds are integers, not " + given.repr());
    }
    return given.array();
  }

  private Object scan() {
    PyObject body = Transformed.function(a, "f");
    Leaves xs = Leaves.of(a.get("xs")).requireNumeric("what scan runs along");
    long length = lengthOf(xs.arrays());
    BiFunction<List<NdArray>, List<NdArray>, List<Object>> step =
        (item, state) -> pair(a.invoke(body, standIn(state), xs.tree().aroundArrays(item)));
    List<NdArray> items = inOrder(xs.arrays());
    List<NdArray> start =
        settled(
            items.stream().map(CompiledLoops::likeAnItem).toList(),
            (item, state) -> step.apply(item, state).getFirst());
    BiFunction<List<NdArray>, List<NdArray>, Loops.Result> recorded =
        (state, item) -> {
          List<Object> both = step.apply(item, state);
          Leaves given = Leaves.of(both.getLast()).requireNumeric("a scan's outputs");
          outputs = given.tree();
          return Loops.Result.of(next(both.getFirst(), state), given.arrays());
        };
    Loops.Result result =
        items.isEmpty()
            ? Loops.repeatWithOutputs(length, start, (_, state) -> recorded.apply(state, List.of()))
            : Loops.scanWithOutputs(start, items, recorded);
    return Tuple.of(around(result.state()), outputs.aroundArrays(inOrder(result.outputs())));
  }

  private long lengthOf(List<NdArray> items) {
    if (items.stream().anyMatch(item -> item.ndim() == 0)) {
      throw ErrorClass.VALUE.error("scan runs along a first axis, which a scalar in xs lacks");
    }
    long[] lengths =
        LongStream.concat(
                items.stream().mapToLong(item -> item.shape(0)),
                a.has("length") ? LongStream.of(a.whole("length")) : LongStream.of())
            .distinct()
            .toArray();
    if (lengths.length != 1) {
      throw ErrorClass.VALUE.error(
          "scan needs one length, from xs or from length, but has " + Tuple.ofInts(lengths).repr());
    }
    return lengths[0];
  }

  private static NdArray likeAnItem(NdArray items) {
    return Nd.zeros(items.dtype(), Arrays.copyOfRange(items.shape(), 1, items.ndim()));
  }

  private List<NdArray> inOrder(List<NdArray> arrays) {
    return a.flag("reverse") ? arrays.stream().map(array -> Nd.flip(array, 0)).toList() : arrays;
  }

  private static List<Object> pair(Object given) {
    if (!(given instanceof Sequence pair && pair.length() == 2)) {
      throw ErrorClass.TYPE.error(
          "a scan's body must give a pair (carry, y), not " + Tree.of(given).describe());
    }
    return pair.items();
  }

  private Object repeatWhile() {
    PyObject condition = Transformed.function(a, "cond_fun");
    PyObject body = Transformed.function(a, "body_fun");
    return around(
        Loops.repeatWhile(
            settled(List.of(), (_, state) -> a.invoke(body, standIn(state))),
            state -> flag(a.invoke(condition, standIn(state))),
            state -> next(a.invoke(body, standIn(state)), state)));
  }

  private static NdArray flag(Object given) {
    if (!(Tree.isLeaf(given)
        && Conversions.array(given) instanceof NdArray flag
        && flag.ndim() == 0
        && flag.dtype() == DType.BOOL)) {
      throw ErrorClass.TYPE.error("cond_fun must give one bool, not " + Values.repr(given));
    }
    return flag;
  }

  /**
   * The initial state, in which a Python number has the dtype that the steps make of it: a total
   * that starts at 0 may be a float32. That takes traces of its own, on inputs like the given ones.
   */
  private List<NdArray> settled(
      List<NdArray> inputs, BiFunction<List<NdArray>, List<NdArray>, Object> step) {
    List<NdArray> state = new ArrayList<>(initial.weakArrays());
    boolean hasChanged = true;
    while (hasChanged && state.stream().anyMatch(TracedArrays::isWeak)) {
      List<NdArray> stepped = traced(state, inputs, step);
      hasChanged = false;
      for (int i = 0; i < state.size(); i++) {
        NdArray before = state.get(i);
        if (TracedArrays.isWeak(before)) {
          NdArray after = before.astype(Nd.resultType(before, stepped.get(i)));
          boolean staysWeak = TracedArrays.isWeak(stepped.get(i));
          state.set(i, staysWeak ? TracedArrays.weak(after) : after);
          hasChanged |= !staysWeak || after.dtype() != before.dtype();
        }
      }
    }
    IntStream.range(0, state.size()).forEach(i -> weak.set(i, TracedArrays.isWeak(state.get(i))));
    return state;
  }

  /** What one step makes of stand-ins for a state. */
  private List<NdArray> traced(
      List<NdArray> state,
      List<NdArray> inputs,
      BiFunction<List<NdArray>, List<NdArray>, Object> step) {
    int size = state.size();
    List<NdArray> stepped = new ArrayList<>();
    var _ =
        TracedArrays.record(
            joined(state, inputs),
            all -> {
              Object given = step.apply(all.subList(size, all.size()), all.subList(0, size));
              leavesOfState(given).forEach(leaf -> stepped.add(Leaves.weakArray(leaf)));
              return List.of();
            });
    return stepped;
  }

  /** The arrays of what a step gave, which must be like those that it took. */
  private List<NdArray> next(Object given, List<NdArray> state) {
    List<NdArray> next = new ArrayList<>();
    for (Object leaf : leavesOfState(given)) {
      next.add(Leaves.like(state.get(next.size()), leaf, "the state that a loop's body gives"));
    }
    return next;
  }

  private List<Object> leavesOfState(Object given) {
    return initial.tree().leavesOf(given, "the state that a loop's body gives");
  }

  private Object around(List<NdArray> state) {
    return initial.tree().aroundArrays(state);
  }

  /** The state as a body or a condition gets it. */
  private Object standIn(List<NdArray> state) {
    List<NdArray> arrays = new ArrayList<>(state);
    weak.stream().forEach(i -> arrays.set(i, TracedArrays.weak(state.get(i))));
    return around(arrays);
  }

  private static List<NdArray> joined(List<NdArray> first, List<NdArray> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
