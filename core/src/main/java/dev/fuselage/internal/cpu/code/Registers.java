package dev.fuselage.internal.cpu.code;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;

/** The variables in which a generated method keeps its part of a {@link Frame}. */
final class Registers {
  private static final int FRAME = 1;
  private static final int NUMBERS = 2;

  private final CodeBuilder code;
  private final int[] arrays;
  private final int[] offsets;
  private final int[] rowSteps;

  /** Writes the code that fetches them. */
  Registers(CodeBuilder code, Signature signature) {
    this.code = code;
    this.arrays = new int[signature.registerCount()];
    this.offsets = new int[arrays.length];
    this.rowSteps = new int[signature.takesRows() ? arrays.length : 0];
    for (int register = 0; register < arrays.length; register++) {
      arrays[register] = code.allocateLocal(TypeKind.REFERENCE);
      pushField("arrays", ConstantDescs.CD_Object.arrayType());
      pushNumber(register)
          .aaload()
          .checkcast(
              ScalarOps.elementKind(signature.registerType(register)).upperBound().arrayType())
          .astore(arrays[register]);
      offsets[register] = fetch("offsets", register);
    }
    for (int register = 0; register < rowSteps.length; register++) {
      rowSteps[register] = fetch("rowSteps", register);
    }
  }

  CodeBuilder pushArray(int register) {
    return code.aload(arrays[register]);
  }

  CodeBuilder pushOffset(int register) {
    return code.iload(offsets[register]);
  }

  CodeBuilder pushField(String name, ClassDesc type) {
    return pushField(code, name, type);
  }

  /** Pushes a field of the frame that is a method's first argument. */
  static CodeBuilder pushField(CodeBuilder code, String name, ClassDesc type) {
    return code.aload(FRAME).getfield(GeneratedClass.FRAME, name, type);
  }

  /** Moves the variables on by a row. The frame stays as it is. */
  void nextRow() {
    for (int register = 0; register < rowSteps.length; register++) {
      pushOffset(register).iload(rowSteps[register]).iadd().istore(offsets[register]);
    }
  }

  private int fetch(String field, int register) {
    int slot = code.allocateLocal(TypeKind.INT);
    pushField(field, ConstantDescs.CD_int.arrayType());
    pushNumber(register).iaload().istore(slot);
    return slot;
  }

  private CodeBuilder pushNumber(int register) {
    return code.aload(NUMBERS).loadConstant(register).iaload();
  }
}
