package dev.fuselage;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Iterations;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Compiled loops. The body is traced once, on stand-ins, so a step costs no planning and no
 * allocation. An element-wise body, or one on a few numbers, becomes a single kernel.
 *
 * {@snippet :
 * NdArray decayed = Loops.repeat(1000, Nd.ones(3), (step, x) -> x.sub(x.mul(0.001)));
 * assert Math.abs(decayed.at(0).getDouble() - Math.pow(0.999, 1000)) < 1e-12;
 *
 * NdArray prices = Nd.array(new double[] {1, 2, 3});
 * NdArray smoothed = Loops.scan(Nd.zeros(), prices, (mean, price) -> mean.mul(0.5).add(price));
 * assert smoothed.at(2).getDouble() == 4.25;
 * }
 *
 * <p>A loop is lazy, and may lie in a {@link Program} or in another loop. Its body is traced as a
 * program's function is, so it cannot read elements. It must give a state of the dtypes and shapes
 * that it was given. It may use any array, and what it computes from those alone is computed once,
 * beforehand: a bad index there throws even if {@link #repeatWhile} takes no step. It may write to
 * its state and to arrays that it made, but to no others.
 *
 * <p>The number of a step is a 0-d int64 that counts from 0, and is weak as a Java number is. It
 * can index an array, or {@linkplain RandomKey#split(NdArray) split a key}.
 *
 * <p>Every loop has derivatives in forward mode. All but {@link #repeatWhile} have them in reverse
 * mode too, in memory that grows with the square root of the steps.
 */
public final class Loops {
  private Loops() {}

  /** A loop's state and its outputs: those of one step, or those of all along a new first axis. */
  public static final class Result {
    private final List<NdArray> state;
    private final List<NdArray> outputs;

    private Result(List<NdArray> state, List<NdArray> outputs) {
      this.state = List.copyOf(state);
      this.outputs = List.copyOf(outputs);
    }

    /** What a step gives: the next state, and the arrays to stack. */
    public static Result of(List<NdArray> state, List<NdArray> outputs) {
      return new Result(state, outputs);
    }

    /** The state after the step, or after the last one. */
    public List<NdArray> state() {
      return state;
    }

    /** What the step put out, or what all of them did. */
    public List<NdArray> outputs() {
      return outputs;
    }

    @Override
    public String toString() {
      return "Result(state=" + state + ", outputs=" + outputs + ")";
    }
  }

  /**
   * The state after {@code count} steps. The body takes the step's number and the state.
   *
   * @throws IllegalArgumentException if the count is negative, or the body changes a shape
   * @throws DTypeException if the body changes a dtype
   */
  public static NdArray repeat(
      long count, NdArray initial, BiFunction<NdArray, NdArray, NdArray> body) {
    return repeat(count, List.of(initial), (step, state) -> one(body.apply(step, state.getFirst())))
        .getFirst();
  }

  /**
   * The same for a state of several arrays.
   *
   * {@snippet :
   * List<NdArray> start = List.of(Nd.array(0L), Nd.array(1L));
   * List<NdArray> fibonacci =
   *     Loops.repeat(10, start, (step, pair) -> List.of(pair.get(1), pair.get(0).add(pair.get(1))));
   * assert fibonacci.getFirst().toLong() == 55;
   * }
   */
  public static List<NdArray> repeat(
      long count, List<NdArray> initial, BiFunction<NdArray, List<NdArray>, List<NdArray>> body) {
    return repeatWithOutputs(
            count, initial, (step, state) -> Result.of(given(body.apply(step, state)), List.of()))
        .state();
  }

  /** As {@code repeat}, for steps that also put out arrays, which are stacked. */
  public static Result repeatWithOutputs(
      long count, List<NdArray> initial, BiFunction<NdArray, List<NdArray>, Result> body) {
    if (count < 0) {
      throw new IllegalArgumentException("a loop cannot take " + count + " steps");
    }
    return run(
        count, initial, List.of(), (step, state, _) -> joined(body.apply(step, state), state));
  }

  /**
   * The state after each item, along a new first axis. The items lie along the first axis of their
   * array, and the body takes the state and one of them.
   */
  public static NdArray scan(
      NdArray initial, NdArray items, BiFunction<NdArray, NdArray, NdArray> body) {
    return scan(
            List.of(initial),
            List.of(items),
            (state, item) -> one(body.apply(state.getFirst(), item.getFirst())))
        .getFirst();
  }

  /** The same for a state of several arrays, and for several arrays of items, all of one length. */
  public static List<NdArray> scan(
      List<NdArray> initial,
      List<NdArray> items,
      BiFunction<List<NdArray>, List<NdArray>, List<NdArray>> body) {
    Iterations.Body twice =
        (_, state, item) -> {
          List<NdArray> next = nextState(body.apply(state, item), state);
          return Lists.concat(next, next);
        };
    return Forms.apart(Iterations.run(lengthOf(items), initial, initial.size(), items, twice));
  }

  /**
   * As {@code scan}, for steps that put out other arrays than their state. It gives the last state
   * too.
   *
   * {@snippet :
   * Loops.Result changes =
   *     Loops.scanWithOutputs(
   *         List.of(Nd.zeros()),
   *         List.of(Nd.array(new double[] {1, 4, 9})),
   *         (last, item) -> Loops.Result.of(item, List.of(item.get(0).sub(last.get(0)))));
   * assert changes.outputs().getFirst().at(2).getDouble() == 5;
   * assert changes.state().getFirst().toDouble() == 9;
   * }
   */
  public static Result scanWithOutputs(
      List<NdArray> initial,
      List<NdArray> items,
      BiFunction<List<NdArray>, List<NdArray>, Result> body) {
    return run(
        lengthOf(items),
        initial,
        items,
        (_, state, item) -> joined(body.apply(state, item), state));
  }

  /**
   * The first state for which the condition, one bool, is false. A loop that never ends can be
   * interrupted. On a GPU, the host waits for each step's condition.
   */
  public static NdArray repeatWhile(
      NdArray initial, UnaryOperator<NdArray> condition, UnaryOperator<NdArray> body) {
    return repeatWhile(
            List.of(initial),
            state -> condition.apply(state.getFirst()),
            state -> one(body.apply(state.getFirst())))
        .getFirst();
  }

  /** The same for a state of several arrays. */
  public static List<NdArray> repeatWhile(
      List<NdArray> initial,
      Function<List<NdArray>, NdArray> condition,
      UnaryOperator<List<NdArray>> body) {
    return Forms.apart(
        Iterations.runWhile(
            initial,
            state -> flag(condition.apply(state)),
            state -> nextState(body.apply(state), state)));
  }

  private static Result run(
      long count, List<NdArray> initial, List<NdArray> items, Iterations.Body body) {
    List<NdArray> all = Forms.apart(Iterations.run(count, initial, 0, items, body));
    return new Result(all.subList(0, initial.size()), all.subList(initial.size(), all.size()));
  }

  private static List<NdArray> joined(Result result, List<NdArray> state) {
    return Lists.concat(nextState(given(result).state(), state), result.outputs());
  }

  private static List<NdArray> nextState(List<NdArray> next, List<NdArray> state) {
    if (given(next).size() != state.size()) {
      throw new IllegalArgumentException(
          "the loop's state is %d arrays, but its body gives %d"
              .formatted(state.size(), next.size()));
    }
    return next;
  }

  private static List<NdArray> one(NdArray next) {
    return List.of(given(next));
  }

  private static <T> T given(T result) {
    return Objects.requireNonNull(result, "a loop's body or condition returned null");
  }

  private static NdArray flag(NdArray condition) {
    if (given(condition).dtype() != DType.BOOL) {
      throw new DTypeException("a loop's condition must be a bool, not " + condition.dtype());
    }
    if (condition.size() != 1) {
      throw new IllegalArgumentException(
          "a loop's condition must be one bool, but has shape "
              + Shapes.format(condition.shape())
              + "; reduce it, as with any() or all()");
    }
    return condition.reshape(new long[0]);
  }

  private static long lengthOf(List<NdArray> items) {
    if (items.isEmpty()) {
      throw new IllegalArgumentException("a scan needs an array of items; use repeatWithOutputs");
    }
    for (NdArray item : items) {
      if (item.ndim() == 0) {
        throw new IllegalArgumentException(
            "a scan runs along the first axis, but " + item + " has none");
      }
      if (item.shape(0) != items.getFirst().shape(0)) {
        throw new IllegalArgumentException(
            "a scan's items must have one length, not both %d and %d"
                .formatted(items.getFirst().shape(0), item.shape(0)));
      }
    }
    return items.getFirst().shape(0);
  }
}
