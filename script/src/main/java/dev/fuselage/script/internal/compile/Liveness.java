package dev.fuselage.script.internal.compile;

import java.util.BitSet;
import java.util.List;

/** Which registers may still be read at each instruction. Only their types tell versions apart. */
final class Liveness {
  private final BitSet[] live;

  Liveness(Graph graph) {
    List<Instruction> instructions = graph.instructions();
    live = new BitSet[instructions.size()];
    for (int position = 0; position < live.length; position++) {
      live[position] = new BitSet();
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int position = live.length - 1; position >= 0; position--) {
        BitSet now = before(instructions.get(position), position);
        changed |= !now.equals(live[position]);
        live[position] = now;
      }
    }
  }

  BitSet before(int position) {
    return live[position];
  }

  private BitSet before(Instruction instruction, int position) {
    BitSet registers = new BitSet();
    if (instruction.continues()) {
      registers.or(live[position + 1]);
    }
    if (instruction.jump() instanceof Instruction.Mark mark) {
      registers.or(live[mark.position]);
    }
    if (instruction.writes() >= 0) {
      registers.clear(instruction.writes());
    }
    for (Operand operand : instruction.reads()) {
      if (operand instanceof Operand.Register register) {
        registers.set(register.number());
      }
    }
    return registers;
  }
}
