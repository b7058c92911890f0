package dev.fuselage.script.internal.compile;

import dev.fuselage.script.internal.run.Frame;
import dev.fuselage.script.internal.run.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A loop as untyped instructions, with what they read from a frame and assume about it. */
final class Graph {
  private static final int MOST_INSTRUCTIONS = 4000;

  private final Frame frame;
  private final List<Instruction> instructions = new ArrayList<>();
  private final List<SourceLine> sources = new ArrayList<>();
  private final List<Assumption> assumptions = new ArrayList<>();
  private final List<Input> inputs = new ArrayList<>();
  private final Registers registers = new Registers(new ArrayList<>(), new ArrayList<>());
  private final Set<String> notes = new LinkedHashSet<>();

  /** The registers that the interpreter needs when it takes over. */
  private final BitSet kept = new BitSet();

  /** Temporaries are reused from step to step, since small slot numbers make shorter bytecode. */
  private final List<Operand.Register> temporaries = new ArrayList<>();

  private int instructionsMade;
  private int temporariesInUse;
  private int registerCount;
  private SourceLine source = new SourceLine(0, true);

  /**
   * Where an instruction came from.
   *
   * @param isRegular whether no {@code if} guards it, so that compiling is pointless without it
   */
  record SourceLine(int line, boolean isRegular) {}

  /**
   * What the kept registers stand for.
   *
   * @param walks of the loop itself, and then of those inside it, outer ones first
   */
  record Registers(List<Input.OfVariable> assigned, List<Walk> walks) {}

  /** An empty graph, for a loop of this frame. */
  Graph(Frame frame) {
    this.frame = frame;
  }

  Frame frame() {
    return frame;
  }

  List<Instruction> instructions() {
    return instructions;
  }

  SourceLine sourceOf(int position) {
    return sources.get(position);
  }

  List<Assumption> assumptions() {
    return assumptions;
  }

  List<Input> inputs() {
    return inputs;
  }

  Registers registers() {
    return registers;
  }

  /** Why some steps are left to the interpreter. */
  Set<String> notes() {
    return notes;
  }

  int registerCount() {
    return registerCount;
  }

  boolean isKept(int register) {
    return kept.get(register);
  }

  SourceLine source() {
    return source;
  }

  /** Says where the instructions come from that are added next. */
  void moveTo(SourceLine next) {
    source = next;
  }

  void add(Instruction instruction) {
    // Those that were dropped count too, which bounds the time that inlining can take.
    if (++instructionsMade > MOST_INSTRUCTIONS) {
      throw new Refusal("makes the loop too long");
    }
    instructions.add(instruction);
    sources.add(source);
  }

  /** Adds an instruction that computes a new temporary. */
  Operand.Register compute(Rule rule, Operand... operands) {
    Operand.Register result = temporary();
    add(new Instruction.Compute(result.number(), rule, List.of(operands)));
    return result;
  }

  void move(Operand.Register to, Operand from) {
    add(new Instruction.Compute(to.number(), Rules.SAME, List.of(from)));
  }

  /** Makes a mark stand for the instruction that is added next. */
  void bind(Instruction.Mark mark) {
    mark.position = instructions.size();
  }

  /** Drops all but the first instructions. */
  void truncate(int count) {
    instructions.subList(count, instructions.size()).clear();
    sources.subList(count, sources.size()).clear();
  }

  void assume(Assumption assumption) {
    assumptions.add(assumption);
  }

  Operand.Register newRegister() {
    return new Operand.Register(registerCount++);
  }

  void keep(Operand.Register register) {
    kept.set(register.number());
  }

  /** A register that is its caller's until it is {@linkplain #releaseTemporaries released}. */
  Operand.Register temporary() {
    if (temporariesInUse == temporaries.size()) {
      temporaries.add(newRegister());
    }
    return temporaries.get(temporariesInUse++);
  }

  int temporariesInUse() {
    return temporariesInUse;
  }

  /** Releases all but the first temporaries. */
  void releaseTemporaries(int count) {
    temporariesInUse = count;
  }

  Operand.Register cursorPart(Input.OfCursor.Part part, int column) {
    Operand.Register register = newRegister();
    inputs.add(new Input.OfCursor(register.number(), part, column));
    return register;
  }

  /** The one register of a variable, as the loop's frame sees it. */
  Operand.Register variable(Variable variable) {
    for (Input input : inputs) {
      if (input instanceof Input.OfVariable known && known.variable().isSame(variable)) {
        return new Operand.Register(known.register());
      }
    }
    Operand.Register register = newRegister();
    inputs.add(new Input.OfVariable(register.number(), variable));
    return register;
  }

  /** As {@link #variable}, for one that the loop assigns. */
  Operand.Register assignedVariable(Variable variable) {
    Operand.Register register = variable(variable);
    if (!isKept(register.number())) {
      keep(register);
      registers.assigned.add(new Input.OfVariable(register.number(), variable));
    }
    return register;
  }

  /** Refuses a loop that changes a variable whose value has been assumed. */
  void checkAssumptions() {
    for (Assumption assumption : assumptions) {
      Variable assumed =
          switch (assumption) {
            case Assumption.Identity identity -> identity.variable();
            case Assumption.Function function -> function.variable();
            case Assumption.Imported module -> module.variable();
            default -> null;
          };
      if (assumed != null && isKept(variable(assumed).number())) {
        throw new Refusal("assigns to " + assumed.name() + ", which it also calls");
      }
    }
  }
}
