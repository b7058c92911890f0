package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Repeats a function that writes to no table, and then takes cotangents back through it. */
final class ReverseSweep {
  private final Context context;
  private final Activity activity;
  private final ScalarFunction function;
  private final Primals primals;
  private final Map<Integer, ReversibleLoop> loops = new HashMap<>();

  /** What the sweep of a function shares with those of its loops. */
  record Context(ChainRule chain, LoadSink sink, boolean isInLoop) {
    Context insideLoop() {
      return new Context(chain, sink, true);
    }
  }

  /** Fills in the primals. */
  ReverseSweep(Context context, Activity activity, Primals primals) {
    this.context = context;
    this.activity = activity;
    this.function = activity.function();
    this.primals = primals;
    for (int position = 0; position < function.instructions().size(); position++) {
      if (pullbackAt(position) instanceof ReversibleLoop loop) {
        loops.put(position, loop);
        primals.replaceLoop(loop.finalState());
      } else {
        primals.repeat();
      }
    }
  }

  List<Value> results() {
    return primals.results();
  }

  /** The cotangents of the parameters, from those of the results. */
  List<@Nullable Differential> pullBack(List<@Nullable Differential> ofResults) {
    @Nullable Differential[] cotangents = new Differential[function.instructions().size()];
    addAll(cotangents, function.results(), ofResults);
    List<@Nullable Differential> ofParameters =
        new ArrayList<>(Collections.nCopies(function.parameters().size(), null));
    for (int position = cotangents.length - 1; position >= 0; position--) {
      Instruction instruction = function.instruction(position);
      if (loops.get(position) instanceof ReversibleLoop loop) {
        List<@Nullable Differential> ofEnd = cotangentsOfEnd(position, cotangents);
        if (ofEnd.stream().anyMatch(Objects::nonNull)) {
          addAll(cotangents, instruction.inputs(), loop.pullBack(ofEnd));
        }
      } else if (cotangents[position] instanceof Differential cotangent) {
        switch (instruction.operation()) {
          case Operation.Parameter(int index) -> ofParameters.set(index, cotangent);
          case Operation.Load(int table) -> addToTable(table, instruction, cotangent);
          case Operation.LoopResult _ -> {}
          default -> addAll(cotangents, instruction.inputs(), acrossPure(position, cotangent));
        }
      }
    }
    return ofParameters;
  }

  /** Null unless a loop is there, of which something varies. */
  private @Nullable ReversibleLoop pullbackAt(int position) {
    Instruction instruction = function.instruction(position);
    if (!(instruction.operation() instanceof Operation.Loop)) {
      return null;
    }
    Activity body = activity.bodyAt(position);
    List<Value> inputs = primals.inputsOf(instruction);
    List<Integer> active = activity.activeInputsOf(instruction);
    if (active.isEmpty() && !body.loads()) {
      return null;
    }
    return LoopJacobian.suits(body, active)
        ? new LoopJacobian(context.chain(), body, inputs, active)
        : new LoopReversal(context, body, inputs);
  }

  private List<@Nullable Differential> cotangentsOfEnd(
      int loop, @Nullable Differential[] cotangents) {
    int places = activity.bodyAt(loop).function().results().size();
    List<@Nullable Differential> ofEnd = new ArrayList<>(Collections.nCopies(places, null));
    for (int position = loop + 1; position < cotangents.length; position++) {
      Instruction instruction = function.instruction(position);
      if (instruction.operation() instanceof Operation.LoopResult(int index)
          && instruction.input(0) == loop) {
        ofEnd.set(1 + index, cotangents[position]);
      }
    }
    return ofEnd;
  }

  private List<@Nullable Differential> acrossPure(int position, Differential cotangent) {
    Instruction instruction = function.instruction(position);
    List<Value> inputs = primals.inputsOf(instruction);
    List<@Nullable Differential> terms = new ArrayList<>();
    for (int which = 0; which < inputs.size(); which++) {
      terms.add(
          activity.isActive(instruction.input(which))
              ? context.chain().across(instruction, inputs, primals.at(position), which, cotangent)
              : null);
    }
    return terms;
  }

  private void addToTable(int table, Instruction load, Differential cotangent) {
    Value guard = primals.at(load.input(0)).and(cotangent.taken());
    Value offset = primals.at(load.input(1));
    context
        .sink()
        .add(new LoadSink.Addition(table, guard, offset, cotangent.raw()), context.isInLoop());
  }

  private void addAll(
      @Nullable Differential[] cotangents,
      List<Integer> positions,
      List<@Nullable Differential> terms) {
    for (int i = 0; i < positions.size(); i++) {
      int position = positions.get(i);
      if (terms.get(i) instanceof Differential term && activity.isActive(position)) {
        ScalarType type = function.instruction(position).type();
        cotangents[position] = Differential.sum(cotangents[position], term.of(type));
      }
    }
  }
}
