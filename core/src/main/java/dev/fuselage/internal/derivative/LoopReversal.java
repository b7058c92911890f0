package dev.fuselage.internal.derivative;

import static dev.fuselage.internal.derivative.Passes.joined;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes cotangents back through a loop pass by pass, with no tape. A first run counts the passes.
 * The state before each is then computed again from a few checkpoints in registers: the passes are
 * cut into blocks, which are taken from the last to the first, and each block is cut likewise. With
 * four levels, n passes cost about 2 n<sup>5/4</sup> passes.
 *
 * <p>Only the last pass gives the loop's results, so it is taken by itself. If the others only add
 * to {@link LoopTotals}, they are taken in one more run.
 */
final class LoopReversal implements ReversibleLoop {
  private static final int LEVELS = 4;

  private final FunctionBuilder builder;
  private final ReverseSweep.Context context;
  private final Activity activity;
  private final ScalarFunction body;
  private final List<Value> inputs;
  private final int stateCount;
  private final Carrier carrier;
  private final List<Value> finalState;
  private final Value passCount;
  private final List<Value> beforeLastPass;

  LoopReversal(ReverseSweep.Context context, Activity checked, List<Value> inputs) {
    this.builder = inputs.getFirst().builder();
    this.context = context.insideLoop();
    this.activity = checked.in(checked.function().unchecked());
    this.body = activity.function();
    this.inputs = inputs;
    this.stateCount = body.results().size() - 1;
    this.carrier = new Carrier(builder, activity, inputs.size());
    List<Value> end =
        builder.loop(
            inputs.getFirst(),
            joined(initialState(), List.of(builder.constant(ScalarType.I64, 0))),
            (active, state) -> {
              List<Value> results = builder.inline(checked.function(), argumentsAt(active, state));
              List<Value> next = joined(stateAfter(results), List.of(state.getLast().add(1)));
              return new FunctionBuilder.Next(
                  results.getFirst(), joined(next, state.subList(0, stateCount)));
            });
    this.finalState = end.subList(0, stateCount);
    this.passCount = end.get(stateCount);
    this.beforeLastPass = end.subList(stateCount + 1, end.size());
  }

  @Override
  public List<Value> finalState() {
    return finalState;
  }

  @Override
  public List<@Nullable Differential> pullBack(List<@Nullable Differential> cotangents) {
    Value entered = inputs.getFirst();
    List<@Nullable Differential> ofEnd = new ArrayList<>(Collections.nCopies(inputs.size(), null));
    for (int state = 1; state <= stateCount; state++) {
      ofEnd.set(state, Differential.where(entered, cotangents.get(state)));
    }
    List<@Nullable Differential> last = pass(sweepAt(entered, beforeLastPass), ofEnd);
    Value earlier = passCount.sub(1);
    Value any = entered.and(earlier.gt(0));
    List<@Nullable Differential> pulled =
        LoopTotals.areAllOf(activity)
            ? inOrder(any, earlier, last)
            : backwards(needsNoCheckpoints() ? 1 : LEVELS, any, initialState(), earlier, last);
    for (int state = 1; state <= stateCount; state++) {
      Differential skipped = Differential.where(entered.not(), cotangents.get(state));
      pulled.set(state, Differential.sum(pulled.get(state), skipped));
    }
    return pulled;
  }

  /** From the cotangents of the state after a pass and of the invariants, those before it. */
  private List<@Nullable Differential> pass(
      ReverseSweep sweep, List<@Nullable Differential> after) {
    List<@Nullable Differential> before = sweep.pullBack(after.subList(0, 1 + stateCount));
    for (int invariant = 1 + stateCount; invariant < before.size(); invariant++) {
      before.set(invariant, Differential.sum(after.get(invariant), before.get(invariant)));
    }
    return before;
  }

  private List<@Nullable Differential> inOrder(
      Value guard, Value count, List<@Nullable Differential> after) {
    List<Value> end =
        builder.loop(
            guard,
            joined(joined(initialState(), List.of(count)), carrier.pack(after)),
            (active, state) -> {
              ReverseSweep sweep = sweepAt(active, state);
              Value left = state.get(stateCount).sub(1);
              List<@Nullable Differential> before = pass(sweep, withStateOf(after, state));
              List<Value> next = joined(stateAfter(sweep.results()), List.of(left));
              return new FunctionBuilder.Next(left.gt(0), joined(next, carrier.pack(before)));
            });
    return withStateOf(after, end);
  }

  /** The cotangents that {@link #inOrder} carries, but with these unchanging ones for the state. */
  private List<@Nullable Differential> withStateOf(
      List<@Nullable Differential> constant, List<Value> carried) {
    List<@Nullable Differential> cotangents = carrier.unpack(carried.listIterator(stateCount + 1));
    for (int state = 1; state <= stateCount; state++) {
      cotangents.set(state, constant.get(state));
    }
    return cotangents;
  }

  /**
   * Takes the cotangents back through {@code count} passes, of which the first has a checkpoint.
   */
  private List<@Nullable Differential> backwards(
      int levels,
      Value guard,
      List<Value> checkpoint,
      Value count,
      List<@Nullable Differential> after) {
    if (levels == 0) {
      return pass(sweepAt(guard, checkpoint), after);
    }
    Value countBits = count.like(Long.SIZE).sub(passCount.leadingZeros());
    Value block =
        levels == 1
            ? count.like(1)
            : count.like(1).shiftLeft(countBits.mul(levels - 1).div(LEVELS));
    Value lastStart = count.sub(1).and(block.neg());
    List<Value> end =
        builder.loop(
            guard,
            joined(List.of(lastStart), carrier.pack(after)),
            (active, state) -> {
              Value start = state.getFirst();
              List<@Nullable Differential> before =
                  backwards(
                      levels - 1,
                      active,
                      advanced(active, checkpoint, start),
                      block.min(count.sub(start)),
                      carrier.unpack(state.listIterator(1)));
              return new FunctionBuilder.Next(
                  start.gt(0), joined(List.of(start.sub(block)), carrier.pack(before)));
            });
    return carrier.unpack(end.listIterator(1));
  }

  private List<Value> advanced(Value guard, List<Value> from, Value passes) {
    List<Value> end =
        builder.loop(
            guard.and(passes.gt(0)),
            joined(from, List.of(passes)),
            (active, state) -> {
              List<Value> next = stateAfter(builder.inline(body, argumentsAt(active, state)));
              Value left = state.getLast().sub(1);
              return new FunctionBuilder.Next(left.gt(0), joined(next, List.of(left)));
            });
    List<Value> state = new ArrayList<>();
    for (Value start : from) {
      state.add(
          stepOf(1 + state.size()) instanceof Long step
              ? start.add(passes.to(start.type()).mul(step))
              : end.get(state.size()));
    }
    return state;
  }

  /** What each pass adds to a parameter of the body, if that is a counter. */
  private @Nullable Long stepOf(int parameter) {
    Instruction next = body.instruction(body.results().get(parameter));
    return next.operation() == Primitive.ADD
            && next.type().isInteger()
            && body.instruction(next.input(0)).operation() instanceof Operation.Parameter(int index)
            && index == parameter
            && body.instruction(next.input(1)).operation() instanceof Operation.Constant(long step)
        ? step
        : null;
  }

  /** Whether a pass is taken back with no state but counters, as one of a linear recurrence is. */
  private boolean needsNoCheckpoints() {
    FunctionBuilder trial = new FunctionBuilder();
    Primals primals = new Primals(trial, body, trial.parameters(body.parameters()));
    LoadSink sink = (load, _) -> trial.store(load.guard(), 0, load.offset(), load.amount());
    List<@Nullable Differential> after = new ArrayList<>();
    body.resultTypes().forEach(type -> after.add(Differential.of(trial.parameter(type))));
    List<@Nullable Differential> before =
        new ReverseSweep(new ReverseSweep.Context(context.chain(), sink, true), activity, primals)
            .pullBack(after);
    List<Value> results = new Carrier(trial, activity, inputs.size()).pack(before);
    return LoopPruning.of(trial.build(results)).asWritten().usedParameters().stream()
        .allMatch(index -> index == 0 || index > stateCount || stepOf(index) != null);
  }

  private ReverseSweep sweepAt(Value active, List<Value> state) {
    return new ReverseSweep(
        context, activity, new Primals(builder, body, argumentsAt(active, state)));
  }

  private List<Value> argumentsAt(Value active, List<Value> state) {
    return Passes.arguments(body, inputs, active, state);
  }

  private List<Value> initialState() {
    return inputs.subList(1, 1 + stateCount);
  }

  private static List<Value> stateAfter(List<Value> results) {
    return results.subList(1, results.size());
  }
}
