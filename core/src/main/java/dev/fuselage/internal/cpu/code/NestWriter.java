package dev.fuselage.internal.cpu.code;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;

/** Writes {@link LoopNest#run}, with each instruction in the outermost loop that it can be in. */
final class NestWriter {
  static final MethodTypeDesc RUN =
      MethodTypeDesc.of(
          CD_void,
          ScalarEmitter.TABLE.arrayType(),
          CD_long.arrayType(),
          CD_long.arrayType(),
          CD_int,
          CD_int,
          CD_int);

  private static final int TABLES = 1;
  private static final int SHARED = 2;
  private static final int OWN = 3;
  private static final int FIRST_EXTENT = 4;

  private final CodeBuilder code;
  private final ScalarFunction function;
  private final int sharedCount;
  private final ScalarEmitter emitter;
  private final Local[] values;
  private final Local[] counters = new Local[LoopNest.DEPTH];

  /** For each instruction, how many loops are around it. */
  private final int[] depths;

  private NestWriter(
      CodeBuilder code, GeneratedClass owner, ScalarFunction function, int sharedCount) {
    this.code = code;
    this.function = function;
    this.sharedCount = sharedCount;
    this.emitter = new ScalarEmitter(code, owner);
    this.values = new Local[function.instructions().size()];
    this.depths = new int[values.length];
    for (int i = 0; i < depths.length; i++) {
      depths[i] = depthOf(function.instruction(i));
    }
  }

  static void write(
      CodeBuilder code, GeneratedClass owner, ScalarFunction function, int sharedCount) {
    NestWriter writer = new NestWriter(code, owner, function, sharedCount);
    writer.emitter.prepare(function.instructions(), () -> code.aload(TABLES));
    writer.writeFrom(0);
    code.return_();
    for (int i = 0; i < LoopWriter.NEVER_INLINED; i++) {
      code.nop();
    }
  }

  private int depthOf(Instruction instruction) {
    if (instruction.operation() instanceof Operation.Parameter(int index)) {
      return index < LoopNest.DEPTH ? index + 1 : 0;
    }
    int depth = instruction.operation() instanceof Operation.Guarded ? LoopNest.DEPTH : 0;
    for (int input : instruction.inputs()) {
      depth = Math.max(depth, depths[input]);
    }
    return depth;
  }

  private void writeFrom(int depth) {
    for (int i = 0; i < values.length; i++) {
      if (depths[i] == depth) {
        values[i] = emitter.emit(function.instruction(i), values, this::argument);
      }
    }
    if (depth < LoopNest.DEPTH) {
      int counter = code.allocateLocal(TypeKind.INT);
      counters[depth] = new Local.Scalar(ScalarType.I32, counter);
      Label exit = code.newLabel();
      Label top = code.iconst_0().istore(counter).newBoundLabel();
      code.iload(counter).iload(FIRST_EXTENT + depth).if_icmpge(exit);
      writeFrom(depth + 1);
      code.iinc(counter, 1).goto_(top).labelBinding(exit);
    }
  }

  private Local argument(int index) {
    if (index < LoopNest.DEPTH) {
      return counters[index];
    }
    int number = index - LoopNest.DEPTH;
    boolean isShared = number < sharedCount;
    return emitter.loadBits(
        function.parameters().get(index),
        () ->
            code.aload(isShared ? SHARED : OWN)
                .loadConstant(isShared ? number : number - sharedCount));
  }
}
