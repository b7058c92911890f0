package dev.fuselage;

import dev.fuselage.function.Function1;
import dev.fuselage.function.Function2;
import dev.fuselage.function.Function3;
import dev.fuselage.function.Function4;
import dev.fuselage.internal.array.InlinedCall;
import dev.fuselage.internal.array.Trace;
import dev.fuselage.internal.array.Traces;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.memory.Pool;
import dev.fuselage.internal.runtime.Replay;
import dev.fuselage.internal.transform.Transformations;
import dev.fuselage.internal.transform.batch.Batching;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.type.Complex;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A function of arrays that is traced and planned once for each set of dtypes, shapes and strides,
 * and then called with no graph building. It is thread-safe.
 *
 * {@snippet :
 * Program axpy = Program.of((a, x, y) -> x.mul(a).add(y));
 * NdArray x = Nd.arange(4.0, 8.0, 1.0);
 * assert axpy.call(2, x, x).sum().toDouble() == 66;
 * }
 *
 * <p>An argument is an array, a number or a {@link RandomKey}. The function gets read-only
 * stand-ins that have no values: it cannot read their elements, or make an array whose length
 * depends on them. A number arrives as a weak 0-d array, so another value needs no new plan. Arrays
 * that the function captures are taken as they are when it is traced, and a later write to one logs
 * a warning; see {@link #withLiveCaptures}.
 *
 * <p>{@link #grad}, {@link #vmap} and their kin each give another program, so they compose. They
 * name arguments by position, from 0.
 */
public final class Program {
  private final int arity;
  private final Function<Inputs, List<NdArray>> function;
  private final Traces.Captures captures;
  private final Traces<Key> traces;
  private final Pool<Replay> replays = new Pool<>();

  /** The last call without keys, whose like usually follows. Races only cost a look-up. */
  private volatile @Nullable Trace recent;

  /** The stand-ins for a call's arguments. */
  public static final class Inputs {
    private final List<Object> values;

    Inputs(List<Object> values) {
      this.values = values;
    }

    /** The number of arguments. */
    public int size() {
      return values.size();
    }

    /** An argument that is an array or a number. */
    public NdArray array(int index) {
      return get(index, NdArray.class);
    }

    /** An argument that is a key. */
    public RandomKey key(int index) {
      return get(index, RandomKey.class);
    }

    private List<NdArray> arraysFrom(int first) {
      return IntStream.range(first, size()).mapToObj(this::array).toList();
    }

    private int[] positionsOfArrays() {
      return IntStream.range(0, size()).filter(i -> values.get(i) instanceof NdArray).toArray();
    }

    private <T> T get(int index, Class<T> type) {
      if (index < 0 || index >= values.size() || !type.isInstance(values.get(index))) {
        throw new IllegalArgumentException(
            "the program wants argument "
                + index
                + " to be a "
                + type.getSimpleName()
                + ", but was given "
                + values);
      }
      return type.cast(values.get(index));
    }
  }

  /** A key takes two of the signature's arguments. */
  private record Key(Trace.Signature signature, BitSet keys) {}

  private Program(int arity, Function<Inputs, List<NdArray>> function) {
    this(arity, function, Traces.Captures.AS_TRACED);
  }

  private Program(int arity, Function<Inputs, List<NdArray>> function, Traces.Captures captures) {
    this.arity = arity;
    this.function = function;
    this.captures = captures;
    this.traces = new Traces<>(captures, this::trace);
  }

  /** A program of one argument. */
  public static Program of(Function1<NdArray, NdArray> function) {
    return new Program(1, in -> List.of(function.apply(in.array(0))));
  }

  /** A program of two arguments. */
  public static Program of(Function2<NdArray, NdArray, NdArray> function) {
    return new Program(2, in -> List.of(function.apply(in.array(0), in.array(1))));
  }

  /** A program of three arguments. */
  public static Program of(Function3<NdArray, NdArray, NdArray, NdArray> function) {
    return new Program(3, in -> List.of(function.apply(in.array(0), in.array(1), in.array(2))));
  }

  /** A program of four arguments. */
  public static Program of(Function4<NdArray, NdArray, NdArray, NdArray, NdArray> function) {
    return new Program(
        4, in -> List.of(function.apply(in.array(0), in.array(1), in.array(2), in.array(3))));
  }

  /** A program of any number of arguments, keys among them, with any number of results. */
  public static Program ofMany(Function<Inputs, List<NdArray>> function) {
    return new Program(-1, function);
  }

  /** The same, of exactly {@code count} arguments. */
  public static Program ofMany(int count, Function<Inputs, List<NdArray>> function) {
    if (count < 0) {
      throw new IllegalArgumentException("a program cannot take " + count + " arguments");
    }
    return new Program(count, function);
  }

  /**
   * The same function, but each call sees the arrays that it captures as they are then. The first
   * call after a write to one traces it again, so an array that changes at every call is quicker as
   * an argument. A Java array that is an operand is copied when traced, unless it is wrapped.
   *
   * {@snippet :
   * NdArray weights = Nd.ones(3);
   * Program score = Program.of(x -> x.mul(weights).sum()).withLiveCaptures();
   * assert score.call(Nd.ones(3)).toDouble() == 3;
   * weights.assign(2);
   * assert score.call(Nd.ones(3)).toDouble() == 6;
   * }
   */
  public Program withLiveCaptures() {
    return new Program(arity, function, Traces.Captures.LIVE);
  }

  /**
   * The program that gives the gradient of the first result in each of some arguments, and then any
   * other results. That result is one real float. With no positions, the argument is the first.
   *
   * {@snippet :
   * Program cube = Program.of(x -> x.pow(3));
   * assert cube.grad().call(2.0).toDouble() == 12;
   * assert cube.grad().grad().call(5.0).toDouble() == 30;
   * }
   *
   * <p>A complex gradient is {@code ∂f/∂x - i ∂f/∂y}, as in JAX. A call throws {@link
   * dev.fuselage.error.NotDifferentiableException} if an operation on the way has no derivative.
   */
  public Program grad(int... arguments) {
    return derivative(
        arguments,
        at -> {
          List<NdArray> all = Transformations.valueAndGrad(at::apply, at.floats());
          return all.subList(1, all.size());
        });
  }

  /** As {@link #grad}, with the first result's value before the gradients. */
  public Program valueAndGrad(int... arguments) {
    return derivative(arguments, at -> Transformations.valueAndGrad(at::apply, at.floats()));
  }

  /**
   * As {@link #grad}, for a first result of any shape. Each Jacobian has that result's axes, and
   * then its argument's. So {@code grad(0).jacobian(0)} is a Hessian.
   */
  public Program jacobian(int... arguments) {
    return derivative(arguments, at -> Transformations.jacobian(at::apply, at.floats()));
  }

  /**
   * Forward mode. The new program takes this one's arguments, and then a direction for each chosen
   * one. It gives this one's results, and then the rate at which each changes in that direction.
   *
   * {@snippet :
   * Program area = Program.of((width, height) -> width.mul(height));
   * assert area.jvp(0, 1).callAll(3.0, 4.0, 1.0, 10.0).getLast().toDouble() == 34;
   * }
   */
  public Program jvp(int... arguments) {
    int[] positions = orFirst(arguments);
    return transformed(
        arity < 0 ? arity : arity + positions.length,
        in -> {
          int own = Math.max(in.size() - positions.length, 0);
          ChosenArguments at = new ChosenArguments(function, in.values.subList(0, own), positions);
          return Transformations.jvp(at::apply, at.floats(), in.arraysFrom(own));
        });
  }

  /**
   * Reverse mode. The new program takes this one's arguments, and then weights for the elements of
   * its first results. It gives this one's results, and then the weighted sum's gradient in each
   * chosen argument. Where the number of arguments is not stated, only the last one holds weights.
   *
   * {@snippet :
   * Program squares = Program.of(x -> x.square());
   * NdArray gradient = squares.vjp().callAll(new double[] {1, 2}, new double[] {1, 10}).getLast();
   * assert gradient.sum().toDouble() == 42;
   * }
   */
  public Program vjp(int... arguments) {
    int[] positions = orFirst(arguments);
    return transformed(
        -1,
        in -> {
          int own = arity < 0 ? Math.max(in.size() - 1, 0) : arity;
          if (in.size() <= own) {
            throw new IllegalArgumentException(
                "vjp takes the program's %d arguments and then weights, but was given %d in all"
                    .formatted(own, in.size()));
          }
          ChosenArguments at = new ChosenArguments(function, in.values.subList(0, own), positions);
          return Transformations.vjp(at::apply, at.floats(), in.arraysFrom(own));
        });
  }

  /**
   * The program in which some arguments, and all results, have one more leading axis. It does what
   * this one does for each index on that axis, all at once. With no positions, every argument but a
   * key has the axis.
   *
   * {@snippet :
   * Program dot = Program.of((weights, row) -> weights.mul(row).sum());
   * assert dot.vmap(1).call(Nd.ones(3), Nd.ones(5, 3)).shape(0) == 5;
   * }
   */
  public Program vmap(int... arguments) {
    int[] given = ChosenArguments.checked(arity, arguments);
    return transformed(
        arity,
        in -> {
          int[] positions = given.length > 0 ? given : in.positionsOfArrays();
          ChosenArguments chosen = new ChosenArguments(function, in.values, positions);
          return Batching.vmap(chosen::apply, chosen.examples());
        });
  }

  /**
   * Runs the function now, on read-only views of the arguments, and gives new lazy arrays, which
   * fuse with what is done to them next. No trace is kept, so each call sees captured arrays as
   * they are then.
   */
  public List<NdArray> callLazily(Object... arguments) {
    return inlined(
        arraysOf(arguments).stream().map(InlinedCall::readOnly).toList(), keysAmong(arguments));
  }

  /** Computes the only result. */
  public NdArray call(Object... arguments) {
    List<NdArray> results = callAll(arguments);
    if (results.size() != 1) {
      throw new IllegalStateException(
          "the program has " + results.size() + " results; use callAll");
    }
    return results.getFirst();
  }

  /**
   * Computes all results. Called while another program is traced, it becomes part of that one, and
   * may write to an argument that its caller could write to.
   */
  public List<NdArray> callAll(Object... arguments) {
    if (Tracing.isActive()) {
      return inlined(arraysOf(arguments), keysAmong(arguments));
    }
    List<NdArray> arrays = arraysOf(arguments);
    return traceOf(arguments, arrays, List.of()).call(arrays);
  }

  /** Writes the only result to an array of its dtype and shape, which may be an argument. */
  public void callInto(NdArray out, Object... arguments) {
    callAllInto(List.of(out), arguments);
  }

  /** Writes each result to an array of its dtype and shape. */
  public void callAllInto(List<? extends NdArray> outs, Object... arguments) {
    if (outs.isEmpty() || Tracing.isActive()) {
      throw new IllegalArgumentException(
          outs.isEmpty()
              ? "there are no arrays for the results"
              : "while a program is traced, use the results of call");
    }
    List<NdArray> arrays = arraysOf(arguments);
    traceOf(arguments, arrays, outs).callInto(outs, arrays);
  }

  /**
   * Runs the program on sample arguments, and returns once calls like it run on optimised vector
   * code.
   */
  public void warmUp(Object... arguments) {
    List<NdArray> arrays = arraysOf(arguments);
    Trace trace = traceOf(arguments, arrays, List.of());
    trace.warmUp(arrays);
  }

  /** The kernels that a call with such arguments runs. */
  public Plan explain(Object... arguments) {
    return traceOf(arguments, arraysOf(arguments), List.of()).explain();
  }

  private List<NdArray> inlined(List<NdArray> arrays, BitSet keys) {
    return InlinedCall.results(() -> function.apply(inputsOf(arrays, keys)));
  }

  private Program derivative(int[] arguments, Function<ChosenArguments, List<NdArray>> results) {
    int[] positions = orFirst(arguments);
    return transformed(
        arity, in -> results.apply(new ChosenArguments(function, in.values, positions)));
  }

  private int[] orFirst(int[] arguments) {
    return ChosenArguments.checked(arity, arguments.length > 0 ? arguments : new int[] {0});
  }

  /** A transformation's result may be a read-only view of something else, and is then copied. */
  private Program transformed(int count, Function<Inputs, List<NdArray>> results) {
    return new Program(
        count,
        in -> results.apply(in).stream().map(one -> one.isWritable() ? one : one.copy()).toList(),
        captures);
  }

  private Trace traceOf(Object[] arguments, List<NdArray> arrays, List<? extends NdArray> outs) {
    boolean hasKeys = arrays.size() > arguments.length;
    Trace trace = recent;
    if (!hasKeys
        && trace != null
        && trace.signature().describes(arrays, outs)
        && !trace.isStale()) {
      return trace;
    }
    trace = traces.get(new Key(Trace.Signature.of(arrays, outs), keysAmong(arguments)));
    if (!hasKeys) {
      recent = trace;
    }
    return trace;
  }

  private Trace trace(Key key) {
    return new Trace(
        key.signature(), standIns -> function.apply(inputsOf(standIns, key.keys())), replays);
  }

  private List<NdArray> arraysOf(Object[] arguments) {
    if (arity >= 0 && arguments.length != arity) {
      throw new IllegalArgumentException(
          "the program takes " + arity + " arguments, not " + arguments.length);
    }
    List<NdArray> arrays = new ArrayList<>(arguments.length);
    for (Object argument : arguments) {
      if (argument instanceof RandomKey key) {
        Collections.addAll(arrays, key.arrays().key0(), key.arrays().key1());
      } else if (argument instanceof Number || argument instanceof Complex) {
        arrays.add(Arguments.array(argument).weak());
      } else {
        arrays.add(Arguments.array(argument));
      }
    }
    return arrays;
  }

  private static BitSet keysAmong(Object[] arguments) {
    BitSet keys = new BitSet(0);
    for (int i = 0; i < arguments.length; i++) {
      keys.set(i, arguments[i] instanceof RandomKey);
    }
    return keys;
  }

  private static Inputs inputsOf(List<NdArray> arrays, BitSet keys) {
    List<Object> values = new ArrayList<>();
    for (Iterator<NdArray> next = arrays.iterator(); next.hasNext(); ) {
      values.add(
          keys.get(values.size()) ? RandomKey.traced(next.next(), next.next()) : next.next());
    }
    return new Inputs(values);
  }
}
