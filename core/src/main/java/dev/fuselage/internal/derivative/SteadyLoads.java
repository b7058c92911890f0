package dev.fuselage.internal.derivative;

import static java.util.Collections.nCopies;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of a loop the loads that read one element in every pass, as {@code model.at(0)} does.
 * The element is then one more input of the loop, whose cotangent is summed in a register, and a
 * loop with no other loads needs no reversal.
 *
 * <p>An offset need be in range only if some pass loads from it. So a first run of the loop makes
 * its checks and finds that out, and {@link LoopPruning} leaves little else of that run.
 */
final class SteadyLoads {
  private final FunctionBuilder builder;
  private final Activity activity;
  private final List<Load> loads = new ArrayList<>();

  /** What each load gives; empty during the first run. */
  private final List<Value> elements = new ArrayList<>();

  /** Its offset was made outside all loops. */
  private record Load(int table, ScalarType type, Value offset) {}

  private SteadyLoads(FunctionBuilder builder, Activity activity) {
    this.builder = builder;
    this.activity = activity;
  }

  /** The same for an equal function. It writes to no table, and only varying loads move. */
  static Activity hoisted(Activity activity) {
    ScalarFunction function = activity.function();
    if (!activity.loads() || !function.loops()) {
      return activity;
    }
    FunctionBuilder builder = new FunctionBuilder();
    Primals primals = new Primals(builder, function, builder.parameters(function.parameters()));
    for (Instruction instruction : function.instructions()) {
      if (instruction.operation() instanceof Operation.Loop(ScalarFunction body)) {
        primals.replaceLoop(
            new SteadyLoads(builder, activity).rebuilt(body, primals.inputsOf(instruction)));
      } else {
        primals.repeat();
      }
    }
    return activity.in(builder.build(primals.results()));
  }

  /** The final state of an outermost loop. */
  private List<Value> rebuilt(ScalarFunction body, List<Value> inputs) {
    find(body.asWritten(), inputs);
    List<Value> reached = new ArrayList<>(nCopies(loads.size(), builder.constant(false)));
    List<Value> end = run(body.asWritten(), inputs, reached);
    for (Load load : loads) {
      Value guard = reached.get(elements.size());
      elements.add(builder.load(guard, load.table(), load.type(), load.offset()));
    }
    return loads.isEmpty() ? end : run(body.asWritten(), inputs, new ArrayList<>());
  }

  /** An input is null if it changes with the passes of an enclosing loop. */
  private void find(ScalarFunction body, List<? extends @Nullable Value> inputs) {
    List<@Nullable Value> steady = new ArrayList<>();
    for (Instruction instruction : body.instructions()) {
      List<@Nullable Value> given = new ArrayList<>();
      instruction.inputs().forEach(position -> given.add(steady.get(position)));
      List<Value> known = given.stream().filter(Objects::nonNull).toList();
      Value value = null;
      switch (instruction.operation()) {
        case Operation.Parameter(int index) ->
            value = index < body.results().size() ? null : inputs.get(index);
        case Operation.Loop(ScalarFunction inner) -> find(inner.asWritten(), given);
        case Operation.Load(int table) -> {
          if (activity.isTableActive(table)
              && given.getLast() instanceof Value offset
              && !loads.contains(new Load(table, instruction.type(), offset))) {
            loads.add(new Load(table, instruction.type(), offset));
          }
        }
        case Operation.Guarded _ -> {}
        default -> value = known.size() == given.size() ? builder.copy(instruction, known) : null;
      }
      steady.add(value);
    }
  }

  /** Builds a loop. The first run updates {@code reached}, which says if each load was made. */
  private List<Value> run(ScalarFunction body, List<Value> inputs, List<Value> reached) {
    int states = body.results().size() - 1;
    List<Value> end =
        builder.loop(
            inputs.getFirst(),
            Passes.joined(inputs.subList(1, 1 + states), reached),
            (active, state) -> {
              List<Value> soFar = new ArrayList<>(state.subList(states, state.size()));
              Primals pass =
                  new Primals(builder, body, Passes.arguments(body, inputs, active, state));
              body.instructions().forEach(instruction -> follow(instruction, pass, soFar));
              List<Value> results = pass.results();
              return new FunctionBuilder.Next(
                  results.getFirst(), Passes.joined(results.subList(1, 1 + states), soFar));
            });
    Collections.copy(reached, end.subList(states, end.size()));
    return end.subList(0, states);
  }

  private void follow(Instruction instruction, Primals pass, List<Value> reached) {
    List<Value> inputs = pass.inputsOf(instruction);
    int load =
        instruction.operation() instanceof Operation.Load(int table)
            ? loads.indexOf(new Load(table, instruction.type(), inputs.getLast()))
            : -1;
    if (instruction.operation() instanceof Operation.Loop(ScalarFunction inner)) {
      pass.replaceLoop(run(inner.asWritten(), inputs, reached));
    } else if (elements.isEmpty()) {
      pass.repeat();
      if (load >= 0) {
        reached.set(load, reached.get(load).or(inputs.getFirst()));
      }
    } else if (load >= 0) {
      pass.replace(elements.get(load));
    } else if (instruction.operation() instanceof Operation.Fail) {
      pass.skip();
    } else {
      pass.repeat();
    }
  }
}
