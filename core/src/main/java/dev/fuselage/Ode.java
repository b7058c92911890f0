package dev.fuselage;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Iterations;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.lift.Lambdas;
import dev.fuselage.internal.lift.Use;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fixed-step solver for large systems of ordinary differential equations, by Kutta's fourth-order
 * 3/8 rule. Each of a step's four stages is one kernel, which computes the derivative and the next
 * state together.
 *
 * {@snippet :
 * Ode decay = Ode.of((t, y, i) -> -y.at(i).getDouble());
 * NdArray end = decay.last(Nd.ones(1000), 0, 1, 0.01);
 * assert Math.abs(end.at(0).getDouble() - Math.exp(-1)) < 1e-9;
 * }
 *
 * <p>Time runs from {@code start} to {@code end}, and the last step is shortened to stop there.
 *
 * <p>The steps are a {@linkplain Loops compiled loop}. In a {@link Program}, a solution therefore
 * has derivatives in the initial state, and in the traced arrays that the lambdas capture.
 */
public final class Ode {
  /** A number of steps this close to a whole one is that one, spoilt by rounding. */
  private static final double SLACK = 1e-9;

  /** The most runs of steps in which a solution is filled. */
  private static final long PIECES = 32;

  private final StateLambda derivative;
  private final @Nullable StateLambda afterStep;

  /**
   * A real function of the time, the whole state, and the position of one of its elements in C
   * order.
   */
  @FunctionalInterface
  public interface RealFunction extends Serializable {
    /** The value for element {@code i}. */
    double apply(double t, NdArray y, long i);
  }

  /** The same for a complex state, whose elements {@link Cell#getComplex} reads. */
  @FunctionalInterface
  public interface ComplexFunction extends Serializable {
    /** The value for element {@code i}. */
    Complex apply(double t, NdArray y, long i);
  }

  private record StateLambda(Object lambda, Class<?> face, Class<?> result) {
    NdArray apply(NdArray time, NdArray state) {
      return bind(state).map(List.of(time, Forms.positions(state.shape())));
    }

    boolean isCompiled(NdArray state) {
      return bind(state).captures().fallback() == null;
    }

    private Overload bind(NdArray state) {
      Use use =
          new Use(
              face,
              List.of(
                  ElementCodec.of(Double.class),
                  ArrayHandle.of(state).readOnly(),
                  ElementCodec.of(Long.class)),
              ElementCodec.of(result, state.dtype()));
      return Lambdas.bind(lambda, use).overload();
    }
  }

  private Ode(StateLambda derivative, @Nullable StateLambda afterStep) {
    this.derivative = derivative;
    this.afterStep = afterStep;
  }

  /** The system of float32 or float64 states in which each element has this derivative. */
  public static Ode of(RealFunction derivative) {
    return new Ode(new StateLambda(derivative, RealFunction.class, Double.class), null);
  }

  /** The system of complex states in which each element has this derivative. */
  public static Ode ofComplex(ComplexFunction derivative) {
    return new Ode(new StateLambda(derivative, ComplexFunction.class, Complex.class), null);
  }

  /**
   * This system, with each element replaced by a function's value after every step, as to impose a
   * bound.
   */
  public Ode afterEachStep(RealFunction value) {
    return new Ode(derivative, new StateLambda(value, RealFunction.class, Double.class));
  }

  /** The same for a complex system. */
  public Ode afterEachComplexStep(ComplexFunction value) {
    return new Ode(derivative, new StateLambda(value, ComplexFunction.class, Complex.class));
  }

  /** The initial state and the state after each step, along a new first axis. */
  public NdArray solve(NdArray initial, double start, double end, double step) {
    return solve(initial, start, end, step, 1);
  }

  /** The initial state and the state after every {@code every}-th step, along a new first axis. */
  public NdArray solve(NdArray initial, double start, double end, double step, long every) {
    if (every < 1) {
      throw new IllegalArgumentException("cannot keep every " + every + "th state");
    }
    long count = stepCount(start, end, step) / every;
    NdArray first = checked(initial);
    Stepper stepper = new Stepper(start, end, step, first);
    if (stepper.isCompiled ? Tracing.isActive() : ArrayHandle.of(first).isSymbolic()) {
      NdArray later = stepper.statesAfter(first, 0, count, every);
      return computed(Nd.concatenate(first.slice(Index.newAxis()), later));
    }
    NdArray states = first.broadcastTo(Shapes.stacked(count + 1, first.shape())).copy().eval();
    // A loop's outputs are an array of their own, so all at once would take the memory twice.
    long fewest = Threshold.ODE_PIECE.value() / Math.max(first.size(), 1);
    long most = stepper.isCompiled ? Math.max(Math.ceilDiv(count, PIECES), fewest) : 1;
    NdArray state = first;
    for (long kept = 0; kept < count; kept += most) {
      long length = Math.min(most, count - kept);
      NdArray piece = stepper.statesAfter(state, kept * every, length, every).eval();
      states.slice(Index.range(kept + 1, kept + 1 + length)).assign(piece);
      state = piece.get(-1);
    }
    return states.eval();
  }

  /** The state at {@code end} alone. */
  public NdArray last(NdArray initial, double start, double end, double step) {
    NdArray first = checked(initial);
    Stepper stepper = new Stepper(start, end, step, first);
    return computed(
        stepper.count == 0
            ? first.copy()
            : stepper.advance(first, Constants.of(0).weak(), stepper.count));
  }

  /** The steps from one time to another. Their numbers and times are weak 0-d arrays. */
  private final class Stepper {
    private final NdArray start;
    private final NdArray end;
    private final NdArray step;
    private final long count;

    /** A lambda that runs as plain Java needs each state's values, so it cannot be traced. */
    private final boolean isCompiled;

    Stepper(double start, double end, double step, NdArray state) {
      this.start = stored(Nd.array(start));
      this.end = stored(Nd.array(end));
      this.step = stored(Nd.array(step));
      this.count = stepCount(start, end, step);
      this.isCompiled =
          derivative.isCompiled(state) && (afterStep == null || afterStep.isCompiled(state));
    }

    /** So many states along a new first axis, each some steps after the last. */
    NdArray statesAfter(NdArray state, long firstStep, long length, long every) {
      NdArray from = stored(Nd.array(firstStep));
      if (length == 1) {
        return advance(state, from, every).slice(Index.newAxis());
      }
      Iterations.Body keeping =
          (kept, before, _) -> {
            NdArray next = advance(before.getFirst(), from.add(kept.mul(every)), every);
            return List.of(next, next);
          };
      return Iterations.run(length, List.of(state), 1, List.of(), keeping).getFirst();
    }

    NdArray advance(NdArray state, NdArray firstStep, long steps) {
      if (isCompiled && steps > 1) {
        return Loops.repeat(steps, state, (n, y) -> take(firstStep.add(n), y));
      }
      NdArray y = state;
      for (long n = 0; n < steps; n++) {
        y = take(firstStep.add(n), y);
      }
      return y;
    }

    /**
     * Each slope is recovered from the states that it led to, so a stage stores one array and no
     * slopes.
     */
    private NdArray take(NdArray number, NdArray y) {
      NdArray t = number.mul(step).add(start);
      NdArray h = ArrayHandle.of(Nd.where(number.equal(count - 1), end.sub(t), step)).weak();
      NdArray y1 = y.add(derivative.apply(t, y).mul(h.div(3)));
      NdArray y2 = y.add(y.sub(y1).add(derivative.apply(t.add(h.div(3)), y1).mul(h)));
      NdArray y3 = y1.add(y1.sub(y2).add(derivative.apply(t.add(h.mul(2).div(3)), y2).mul(h)));
      NdArray next =
          y.add(
              y2.sub(y)
                  .mul(0.75)
                  .add(y3.sub(y).mul(0.375))
                  .add(derivative.apply(t.add(h), y3).mul(h.div(8))));
      return afterStep == null ? next : afterStep.apply(t.add(h), next);
    }
  }

  /** A constant would be part of a loop's plan, and other times would need another. */
  private static NdArray stored(NdArray number) {
    return ArrayHandle.of(number.reshape(1).copy().eval().reshape()).weak();
  }

  private static NdArray computed(NdArray states) {
    return ArrayHandle.of(states).isSymbolic() ? states : states.eval();
  }

  private NdArray checked(NdArray initial) {
    boolean complex = derivative.result() == Complex.class;
    if (initial.dtype() instanceof StructType
        || initial.dtype() == DType.FLOAT16
        || (initial.dtype().isComplex() && !complex)) {
      throw new DTypeException(
          "a "
              + (complex ? "complex" : "real")
              + " system cannot have a state of "
              + initial.dtype());
    }
    return Casts.to(initial, Nd.resultType(initial, complex ? new Complex(0, 0) : 0.0));
  }

  private static long stepCount(double start, double end, double step) {
    double steps = (end - start) / step;
    if (!Double.isFinite(step) || !(steps >= 0 && steps < 0x1p53)) {
      throw new IllegalArgumentException(
          "a step of " + step + " does not lead from " + start + " to " + end);
    }
    return (long) Math.ceil(Math.max(steps * (1 - SLACK), Math.floor(steps)));
  }
}
