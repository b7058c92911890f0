package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.ElementType;
import dev.fuselage.internal.element.ElementUfunc;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives a graph types, by basic-block versioning: a block has one version for each set of types
 * that its live registers arrive with. A variable that changes type, as {@code total = 0} does when
 * an element is added to it, thus leads from one version of its loop into another.
 */
final class Specializer {
  private static final int MOST_ACTIONS = 4000;

  private final Graph graph;
  private final Liveness liveness;
  private final BitSet marked = new BitSet();

  /** By a block's start, followed by the types of its live registers. */
  private final Map<List<Object>, Routine.Block> versions = new HashMap<>();

  private final Deque<Version> unfinished = new ArrayDeque<>();
  private final List<Routine.Block> blocks = new ArrayList<>();
  private final List<Value.Local> outputs = new ArrayList<>();
  private final BitSet written = new BitSet();
  private int actionCount;

  /** A block, and the type of each register at the point that has been reached in it. */
  private record Version(Routine.Block block, List<Type> types) {}

  private Specializer(Graph graph, Liveness liveness) {
    this.graph = graph;
    this.liveness = liveness;
    for (Instruction instruction : graph.instructions()) {
      if (instruction.jump() instanceof Instruction.Mark mark) {
        marked.set(mark.position);
      }
    }
  }

  static Routine specialize(
      Graph graph, Liveness liveness, List<Input> inputs, List<Type> inputTypes) {
    List<Type> types = new ArrayList<>(Collections.nCopies(graph.registerCount(), Type.UNBOUND));
    int arrays = 0;
    for (int i = 0; i < inputs.size(); i++) {
      types.set(inputs.get(i).register(), inputTypes.get(i));
      arrays += inputTypes.get(i) instanceof Type.View ? 1 : 0;
    }
    Specializer specializer = new Specializer(graph, liveness);
    specializer.versionOf(0, types);
    while (!specializer.unfinished.isEmpty()) {
      specializer.fill(specializer.unfinished.removeFirst());
    }
    Routine.Ports ports =
        new Routine.Ports(
            inputs,
            inputTypes,
            arrays,
            specializer.written,
            specializer.outputs,
            graph.registerCount());
    return new Routine(specializer.blocks, ports, graph.notes());
  }

  private Routine.Block versionOf(int start, List<Type> types) {
    BitSet live = liveness.before(start);
    List<Object> key = new ArrayList<>(List.of(start));
    for (int register = live.nextSetBit(0);
        register >= 0;
        register = live.nextSetBit(register + 1)) {
      key.add(types.get(register));
    }
    Routine.Block block = versions.get(key);
    if (block == null) {
      block = new Routine.Block(start);
      versions.put(key, block);
      unfinished.addLast(new Version(block, new ArrayList<>(types)));
      // In the order of the source, so that only the jumps that close loops go backward.
      int place = blocks.size();
      while (place > 0 && blocks.get(place - 1).start > start) {
        place--;
      }
      blocks.add(place, block);
    }
    return block;
  }

  private void fill(Version version) {
    for (int position = version.block.start; addOrLeave(version, position); position++) {
      if (++actionCount > MOST_ACTIONS) {
        throw new Refusal("has too many combinations of types");
      }
      if (marked.get(position + 1)) {
        jump(version, position + 1);
        return;
      }
    }
  }

  /** Says whether the block goes on after the instruction. */
  private boolean addOrLeave(Version version, int position) {
    Instruction instruction = graph.instructions().get(position);
    try {
      if (operands(instruction, version.types) instanceof List<Value> operands) {
        return add(version, instruction, operands);
      }
    } catch (Refusal refusal) {
      Graph.SourceLine source = graph.sourceOf(position);
      refusal.at(source.line());
      if (source.isRegular()) {
        throw refusal;
      }
      graph.notes().add(refusal.explanation());
    }
    version.block.actions.add(new Routine.Control(new Instruction.Leave()));
    return false;
  }

  /** An instruction's operands, or null if one is unbound, which the interpreter must report. */
  private static @Nullable List<Value> operands(Instruction instruction, List<Type> types) {
    List<Value> operands = new ArrayList<>();
    for (Operand operand : instruction.reads()) {
      if (operand instanceof Operand.Constant(ElementType type, long bits)) {
        operands.add(new Value.Literal(type, bits));
        continue;
      }
      int register = ((Operand.Register) operand).number();
      Type type = types.get(register);
      if (type == Type.UNBOUND) {
        return null;
      }
      if (type instanceof Type.Other) {
        throw new Refusal("uses ".concat(type.toString()));
      }
      operands.add(new Value.Local(register, type));
    }
    return operands;
  }

  private boolean add(Version version, Instruction instruction, List<Value> operands) {
    List<Routine.Action> actions = version.block.actions;
    switch (instruction) {
      case Instruction.Compute compute ->
          assign(version, compute.writes(), compute.rule().apply(operands));
      case Instruction.Unbind unbind -> version.types.set(unbind.writes(), Type.UNBOUND);
      case Instruction.Store _ -> {
        Value place = operands.getFirst();
        write(
            version,
            place,
            place.array().axesLeft() == 0
                ? new Routine.Store(place, operands.getLast())
                : new Routine.Write(LineRules.store(place, operands.getLast())));
      }
      case Instruction.InPlace update -> {
        Value target = operands.getFirst();
        if (target.isArray() && target.array().axesLeft() > 0) {
          if (!update.mayWrite()) {
            throw new Refusal("changes an array in a function");
          }
          write(
              version,
              target,
              new Routine.Write(LineRules.update(update.operator(), target, operands.getLast())));
          jump(version, update.jump().position);
          return false;
        }
      }
      case Instruction.Branch branch -> {
        Value truth = Casts.truth(operands.getFirst());
        if (!(truth instanceof Value.Literal known)) {
          actions.add(
              new Routine.Branch(
                  truth, branch.when(), versionOf(branch.jump().position, version.types)));
        } else if ((known.bits() != 0) == branch.when()) {
          jump(version, branch.jump().position);
          return false;
        }
      }
      case Instruction.IntegerExtreme extreme -> {
        ElementType type = operands.getFirst().element();
        if (type == operands.getLast().element() && type.dtype().isInteger()) {
          assign(
              version,
              extreme.best().number(),
              Arithmetic.ufunc(ElementUfunc.of(extreme.ufunc()), operands).as(type));
          jump(version, extreme.jump().position);
          return false;
        }
      }
      case Instruction.Goto always -> jump(version, always.jump().position);
      case Instruction.Count _ -> actions.add(new Routine.Count(operands.getFirst()));
      case Instruction.Begin _, Instruction.Leave _, Instruction.Pause _ ->
          actions.add(new Routine.Control(instruction));
    }
    return instruction.continues();
  }

  private void write(Version version, Value target, Routine.Action action) {
    if (target.array().origin() != Type.Array.FRESH) {
      written.set(target.array().origin());
    }
    version.block.actions.add(action);
  }

  private void jump(Version version, int position) {
    version.block.actions.add(new Routine.Goto(versionOf(position, version.types)));
  }

  private void assign(Version version, int register, Value value) {
    Value.Local target = new Value.Local(register, value.type());
    version.block.actions.add(
        new Routine.Assign(target, value, graph.isKept(register) ? outputOf(target) : -1));
    version.types.set(register, target.type());
  }

  private int outputOf(Value.Local target) {
    for (int output = 0; output < outputs.size(); output++) {
      if (outputs.get(output).register() == target.register()
          && outputs.get(output).type().equals(target.type())) {
        return output;
      }
    }
    outputs.add(target);
    return outputs.size() - 1;
  }
}
