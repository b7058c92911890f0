package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.Value;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The control flow of one inlined call. Instructions are visited in the order of the bytecode, so
 * all paths to one have arrived, and been merged, before it runs. Only a loop goes back.
 */
final class Activation {
  private static final int MAX_UNROLLED_PASSES = 64;
  private static final int MAX_UNROLLED_STEPS = 2000;
  private static final int MAX_UNROLLING_SCALE = 32;

  private final Lifting lifting;
  private final Bytecode code;
  private final Operations operations;
  private final int firstSerial;

  /** The state that has arrived at each position, and at the exit. */
  private @Nullable State[] waiting;

  private Activation(Lifting lifting, Bytecode code) {
    this.lifting = lifting;
    this.code = code;
    this.operations = new Operations(lifting, code);
    this.firstSerial = lifting.allocations();
    this.waiting = new State[code.exit() + 1];
  }

  /** The state in which the method returns, with its result on the stack; null if it never does. */
  static @Nullable State run(Lifting lifting, Bytecode code, State entry) {
    Activation activation = new Activation(lifting, code);
    activation.arrive(0, entry);
    activation.visit(0, code.exit() - 1);
    State exit = activation.waiting[code.exit()];
    if (exit != null) {
      exit.prune(new BitSet(), activation.firstSerial);
    }
    return exit;
  }

  private void visit(int first, int last) {
    for (int at = first; at <= last; at = Math.max(at, code.loopEnd(at)) + 1) {
      try {
        if (code.loopEnd(at) < 0) {
          execute(at);
        } else {
          loop(at);
        }
      } catch (Unliftable refusal) {
        throw code.isUsers ? refusal.at(code.place(at)) : refusal.within(code);
      }
    }
  }

  private void execute(int at) {
    State state = take(at);
    if (state == null) {
      return;
    }
    lifting.step(code, at);
    Instruction instruction = code.instructions.get(at);
    switch (instruction) {
      case BranchInstruction jump when Bytecode.isGoto(jump) ->
          arrive(code.positionOf(jump.target()), state);
      case BranchInstruction branch ->
          arrive(
              at + 1,
              divert(
                  state,
                  Conditions.of(branch.opcode(), state, code, at),
                  code.positionOf(branch.target())));
      case LookupSwitchInstruction choice -> choose(state, choice.cases(), choice.defaultTarget());
      case TableSwitchInstruction choice -> choose(state, choice.cases(), choice.defaultTarget());
      case ReturnInstruction exit -> {
        state
            .stack
            .subList(0, state.stack.size() - (exit.typeKind() == TypeKind.VOID ? 0 : 1))
            .clear();
        arrive(code.exit(), state);
      }
      case ThrowInstruction _ -> Failures.raise(state.pop(), state.guard.value);
      default -> arrive(at + 1, operations.execute(at, state) ? state : null);
    }
  }

  private void choose(State state, List<SwitchCase> cases, Label otherwise) {
    Value selector = Primitives.number(state.pop());
    State rest = state;
    for (int i = 0; i < cases.size() && rest != null; i++) {
      rest =
          divert(
              rest, selector.eq(cases.get(i).caseValue()), code.positionOf(cases.get(i).target()));
    }
    arrive(code.positionOf(otherwise), rest);
  }

  /** Sends the state to {@code target} where the condition holds, and gives what is left. */
  private @Nullable State divert(State state, Value condition, int target) {
    if (condition.is(0)) {
      return state;
    }
    arrive(
        target, condition.isConstant() ? state : state.under(state.guard.branch(condition, true)));
    return condition.isConstant() ? null : state.under(state.guard.branch(condition, false));
  }

  private void arrive(int position, @Nullable State state) {
    State earlier = waiting[position];
    if (state != null && earlier != null) {
      state.prune(code.liveAt(position), firstSerial);
      earlier.prune(code.liveAt(position), firstSerial);
      waiting[position] = Pairing.merge(earlier, state);
    } else if (state != null) {
      waiting[position] = state;
    }
  }

  private @Nullable State take(int position) {
    State state = waiting[position];
    waiting[position] = null;
    return state;
  }

  /**
   * One pass through a loop's instructions, which leaves the next pass's state waiting at the
   * header.
   */
  private void pass(int header) {
    execute(header);
    visit(header + 1, code.loopEnd(header));
  }

  /** A short loop with a fixed count is unrolled, so that it indexes local arrays by constants. */
  private void loop(int header) {
    if (Arrays.stream(waiting, header + 1, code.loopEnd(header) + 1).anyMatch(Objects::nonNull)) {
      pass(header); // some compilers enter a loop at its test, which they put last
    }
    Lifting.Lesson rolled = new Lifting.Lesson(code, header, Lifting.Fact.DOES_NOT_UNROLL);
    if (lifting.knows(rolled) && take(header) instanceof State entry) {
      roll(header, entry);
    }
    int firstStep = lifting.steps();
    // A loop over a record's long array may be as much longer.
    int scale =
        Math.clamp(
            Math.ceilDiv(lifting.longestArray(), MAX_UNROLLED_PASSES), 1, MAX_UNROLLING_SCALE);
    for (int passes = 0; waiting[header] instanceof State entry; passes++) {
      Guard before = entry.guard;
      pass(header);
      if (waiting[header] instanceof State next
          && (next.guard != before
              || passes == scale * MAX_UNROLLED_PASSES
              || lifting.steps() - firstStep > scale * MAX_UNROLLED_STEPS)) {
        throw lifting.learn(rolled);
      }
    }
  }

  private void roll(int header, State entry) {
    entry.prune(code.liveAt(header), firstSerial);
    @Nullable State[] outside = waiting;
    waiting = new State[outside.length];
    RolledLoop loop = new RolledLoop(lifting, code, header, entry);
    List<RolledLoop.Exit> exits =
        loop.build(
            start -> {
              arrive(header, start);
              pass(header);
              Map<Integer, State> arrived = new TreeMap<>();
              for (int position = 0; position < waiting.length; position++) {
                if (waiting[position] instanceof State state) {
                  state.prune(code.liveAt(position), firstSerial);
                  arrived.put(position, state);
                }
              }
              return arrived;
            });
    waiting = outside;
    exits.forEach(exit -> arrive(exit.position(), exit.state()));
  }
}
