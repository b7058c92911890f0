package dev.fuselage.internal.cpu.emit;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_long;

import dev.fuselage.internal.loop.LoopNest;
import dev.fuselage.internal.loop.Stepping;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;

/** The variables in which a generated method keeps its part of a {@link Frame}. */
final class Registers {
  private static final int FRAME = 1;
  private static final int NUMBERS = 2;

  private final CodeBuilder code;
  private final LoopNest nest;
  private final int[] arrays;
  private final int[] offsets;

  /** For each operand, the variable of each of its steps that is an argument. */
  private final int[][] steps;

  /** Writes the code that fetches them. */
  Registers(CodeBuilder code, LoopNest nest) {
    this.code = code;
    this.nest = nest;
    this.arrays = new int[nest.operands().size()];
    this.offsets = new int[arrays.length];
    this.steps = new int[arrays.length][Frame.STEPS];
    for (int operand = 0; operand < arrays.length; operand++) {
      if (!nest.operands().get(operand).isPosition()) {
        arrays[operand] = code.allocateLocal(TypeKind.REFERENCE);
        pushField(code, "arrays", CD_Object.arrayType());
        pushNumber(operand)
            .aaload()
            .checkcast(ScalarOps.elementKind(nest.typeOf(operand)).upperBound().arrayType())
            .astore(arrays[operand]);
      }
      pushField(code, "offsets", CD_long.arrayType());
      pushNumber(operand);
      offsets[operand] = fetch(operand);
      for (int along = 0; along < Frame.STEPS; along++) {
        if (constantStep(operand, along) == Stepping.ANY) {
          pushField(code, "steps", CD_long.arrayType());
          pushNumber(operand).loadConstant(Frame.STEPS).imul().loadConstant(along).iadd();
          steps[operand][along] = fetch(operand);
        }
      }
    }
  }

  /** Pushes the frame that is a method's first argument. */
  static CodeBuilder pushFrame(CodeBuilder code) {
    return code.aload(FRAME);
  }

  static CodeBuilder pushField(CodeBuilder code, String name, ClassDesc type) {
    return pushFrame(code).getfield(GeneratedClass.FRAME, name, type);
  }

  void pushArray(int operand) {
    code.aload(arrays[operand]);
  }

  /** The variable that holds an operand's first index. */
  int offset(int operand) {
    return offsets[operand];
  }

  /** An index is an int, and a position has its own type. */
  TypeKind indexKind(int operand) {
    return nest.operands().get(operand).isPosition()
        ? ScalarOps.kind(nest.typeOf(operand))
        : TypeKind.INT;
  }

  /** The variable that holds an index, moved by as many steps as {@code count} pushes. */
  int moved(int operand, int index, int along, Runnable count) {
    if (constantStep(operand, along) == 0) {
      return index;
    }
    TypeKind kind = indexKind(operand);
    code.loadLocal(kind, index);
    count.run();
    code.conversion(TypeKind.INT, kind);
    if (constantStep(operand, along) != 1) {
      pushStep(operand, along);
      code.with(OperatorInstruction.of(kind == TypeKind.INT ? Opcode.IMUL : Opcode.LMUL));
    }
    return keep(
        kind, code.with(OperatorInstruction.of(kind == TypeKind.INT ? Opcode.IADD : Opcode.LADD)));
  }

  /** The variable that holds an operand's step from lane to lane. */
  int laneStep(int operand) {
    pushStep(operand, Frame.LANE);
    return keep(indexKind(operand), code);
  }

  private void pushStep(int operand, int along) {
    if (constantStep(operand, along) == Stepping.ANY) {
      code.loadLocal(indexKind(operand), steps[operand][along]);
    } else {
      code.loadConstant(constantStep(operand, along)).conversion(TypeKind.INT, indexKind(operand));
    }
  }

  private int constantStep(int operand, int along) {
    Stepping stepping = nest.operands().get(operand);
    return along == Frame.ROW
        ? (stepping.repeats() ? 0 : Stepping.ANY)
        : along == Frame.LANE ? stepping.perLane() : stepping.perTerm();
  }

  private int fetch(int operand) {
    return keep(indexKind(operand), code.laload().conversion(TypeKind.LONG, indexKind(operand)));
  }

  /** Pops a value into a new variable. */
  static int keep(TypeKind kind, CodeBuilder pushed) {
    int slot = pushed.allocateLocal(kind);
    pushed.storeLocal(kind, slot);
    return slot;
  }

  private CodeBuilder pushNumber(int operand) {
    return code.aload(NUMBERS).loadConstant(operand).iaload();
  }
}
