package dev.fuselage.internal.cpu.schedule;

import dev.fuselage.internal.cpu.jit.Stage;
import dev.fuselage.internal.loop.LoopNest;
import dev.fuselage.internal.loop.Stepping;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a stage of each group of instructions, and gives registers to the values that pass between.
 */
final class PipelineBuilder {
  private final LoopNest nest;
  private final ScalarFunction function;
  private final List<List<Integer>> groups;

  /** For each instruction, the last group that uses its value. */
  private final int[] lastUse;

  /** For each instruction whose value has been stored, its register. */
  private final Map<Integer, Integer> homes = new HashMap<>();

  private final List<ScalarType> temporaries = new ArrayList<>();
  private final BitSet free = new BitSet();
  private final List<Pipeline.Step> steps = new ArrayList<>();
  private final BitSet storedResults = new BitSet();

  private PipelineBuilder(LoopNest nest, List<List<Integer>> groups) {
    this.nest = nest;
    this.function = nest.function();
    this.groups = groups;
    this.lastUse = new int[function.instructions().size()];
    for (int group = 0; group < groups.size(); group++) {
      for (int position : groups.get(group)) {
        for (int input : function.instruction(position).inputs()) {
          lastUse[input] = group;
        }
      }
    }
  }

  static Pipeline build(LoopNest nest, BitSet writtenTables) {
    PipelineBuilder builder = new PipelineBuilder(nest, Partition.of(nest, writtenTables));
    for (int group = 0; group < builder.groups.size(); group++) {
      builder.steps.add(builder.new StageBuilder(group).build());
    }
    return new Pipeline(nest, builder.temporaries, builder.steps);
  }

  private Stepping stepping(int register) {
    return register < nest.operands().size() ? nest.operands().get(register) : Stepping.CONTIGUOUS;
  }

  private int allocate(ScalarType type) {
    int index = free.nextSetBit(0);
    while (index >= 0 && temporaries.get(index) != type.carrier()) {
      index = free.nextSetBit(index + 1);
    }
    if (index < 0) {
      index = temporaries.size();
      temporaries.add(type.carrier());
    }
    free.clear(index);
    return nest.operands().size() + index;
  }

  private final class StageBuilder {
    private final int group;
    private final boolean isLast;
    private final FunctionBuilder builder = new FunctionBuilder();
    private final Map<Integer, Value> values = new HashMap<>();

    private final List<Integer> registers = new ArrayList<>();
    private final List<Value> results = new ArrayList<>();

    StageBuilder(int group) {
      this.group = group;
      this.isLast = group == groups.size() - 1;
    }

    Pipeline.Step build() {
      Set<Integer> members = new LinkedHashSet<>(groups.get(group));
      for (int position : members) {
        function.instruction(position).inputs().forEach(input -> declare(input, members));
      }
      if (isLast) {
        for (int i = 0; i < function.results().size(); i++) {
          if (!storedResults.get(i)) {
            declare(function.results().get(i), members);
          }
        }
      }
      members.forEach(this::valueOf);
      storeOutputs(members);
      Stage stage =
          Stage.of(
              LoopNest.map(
                  builder.build(results),
                  registers.stream().map(PipelineBuilder.this::stepping).toList()));
      int[] numbers = new int[registers.size()];
      Arrays.setAll(numbers, registers::get);
      return new Pipeline.Step(stage, numbers);
    }

    /** Makes parameters of the registers that a value from outside the group is computed from. */
    private void declare(int position, Set<Integer> members) {
      if (values.containsKey(position) || members.contains(position)) {
        return;
      }
      Instruction instruction = function.instruction(position);
      Integer home = homes.get(position);
      if (home != null) {
        values.put(position, parameter(home, instruction.type()));
        if (lastUse[position] == group && home >= nest.operands().size()) {
          free.set(home - nest.operands().size());
        }
      } else if (!(instruction.operation() instanceof Operation.Parameter(int index))) {
        instruction.inputs().forEach(input -> declare(input, members));
        valueOf(position);
      } else {
        values.put(position, parameter(index, instruction.type()));
      }
    }

    private Value parameter(int register, ScalarType type) {
      registers.add(register);

      return builder.parameter(type);
    }

    private Value valueOf(int position) {
      Value value = values.get(position);
      if (value == null) {
        Instruction instruction = function.instruction(position);
        List<Value> inputs = new ArrayList<>();
        instruction.inputs().forEach(input -> inputs.add(valueOf(input)));
        value =
            instruction.operation() instanceof Operation.Call(Routine routine)
                    && groups.get(group).equals(List.of(position))
                ? builder.inline(routine.function(), inputs).getFirst()
                : builder.copy(instruction, inputs, builder.constant(true), table -> table);
        values.put(position, value);
      }
      return value;
    }

    /** None is stored before the stage that computes it, so not before a check that it needs. */
    private void storeOutputs(Set<Integer> members) {
      for (int i = 0; i < nest.outputCount(); i++) {
        int position = function.results().get(i);
        if (!storedResults.get(i) && (isLast || members.contains(position))) {
          storedResults.set(i);
          store(position, nest.operandOfResult(i));
        }
      }
      for (int position : members) {
        if (lastUse[position] > group && !homes.containsKey(position)) {
          store(position, allocate(function.instruction(position).type()));
        }
      }
    }

    private void store(int position, int register) {
      results.add(valueOf(position));
      registers.add(register);
      homes.put(position, register);
    }
  }
}
