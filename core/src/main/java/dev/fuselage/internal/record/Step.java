package dev.fuselage.internal.record;

import static java.lang.constant.ConstantDescs.BSM_CLASS_DATA_AT;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;

import dev.fuselage.internal.cpu.emit.HiddenClasses;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/**
 * A loop over a method handle. The handle is a constant of a class of its own, so the JIT inlines
 * all of it, as if the loop had been written by hand.
 */
public abstract class Step {
  /** The handle takes a frame of arrays and an index into them. */
  public static final MethodType TYPE =
      MethodType.methodType(void.class, Object[].class, int.class);

  private static final MethodTypeDesc DESCRIPTION = TYPE.describeConstable().orElseThrow();
  private static final MethodTypeDesc REPEAT = DESCRIPTION.insertParameterTypes(2, CD_int);
  private static final int FRAME = 1;
  private static final int INDEX = 2;
  private static final int END = 3;

  Step() {}

  /** The loop for frames of so many slots. */
  public static Step of(MethodHandle body, int slots) {
    return HiddenClasses.instantiate(
        MethodHandles.lookup(),
        Step.class,
        "Loop",
        List.of(body.asType(TYPE)),
        type ->
            type.withMethodBody(
                "repeat", REPEAT, ClassFile.ACC_PUBLIC, code -> writeLoop(code, slots)));
  }

  /** Runs the handle at each index of a range. It may throw a checked exception. */
  public abstract void repeat(Object[] frame, int from, int to);

  /** The JIT keeps a private copy of the frame in registers, and so checks each slot only once. */
  private static void writeLoop(CodeBuilder code, int slots) {
    code.loadConstant(slots).anewarray(CD_Object);
    for (int slot = 0; slot < slots; slot++) {
      code.dup().loadConstant(slot).aload(FRAME).loadConstant(slot).aaload().aastore();
    }
    code.astore(FRAME);
    Label end = code.newLabel();
    Label test = code.newBoundLabel();
    code.iload(INDEX)
        .iload(END)
        .if_icmpge(end)
        .ldc(DynamicConstantDesc.ofNamed(BSM_CLASS_DATA_AT, DEFAULT_NAME, CD_MethodHandle, 0))
        .aload(FRAME)
        .iload(INDEX)
        .invokevirtual(CD_MethodHandle, "invokeExact", DESCRIPTION)
        .iinc(INDEX, 1)
        .goto_(test)
        .labelBinding(end)
        .return_();
  }
}
