package dev.fuselage.internal.cpu.code;

import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Copies runs between primitive arrays, with steps that are constants of its generated class. The
 * JIT can then unroll the loop and check its range once, which makes it about three times as quick
 * as a loop for any step. Pixels, points and complex numbers have such short steps.
 */
public abstract class StridedCopy {
  private static final int LONGEST_STEP = 32;
  private static final MethodTypeDesc COPY =
      MethodTypeDesc.ofDescriptor("(Ljava/lang/Object;IILjava/lang/Object;IIII)V");
  private static final Map<List<Object>, StridedCopy> KNOWN = new ConcurrentHashMap<>();

  private static final @Nullable StridedCopy[] PAIRS =
      new StridedCopy[2 * ScalarType.values().length];

  StridedCopy() {}

  /** The copy with these steps, in elements; null if one is long, or if neither or both are 1. */
  public static @Nullable StridedCopy of(ScalarType type, long fromStep, long toStep) {
    if ((fromStep == 1) == (toStep == 1) || Math.abs(fromStep * toStep) > LONGEST_STEP) {
      return null;
    }
    TypeKind element = ScalarOps.elementKind(type);
    return KNOWN.computeIfAbsent(
        List.of(element, fromStep, toStep), _ -> define(element, (int) fromStep, (int) toStep));
  }

  /** As {@link #of}, but only for a step of 2, as complex numbers have, and much quicker to ask. */
  public static @Nullable StridedCopy ofPairs(ScalarType type, int fromStep, int toStep) {
    if (Math.min(fromStep, toStep) != 1 || Math.max(fromStep, toStep) != 2) {
      return null;
    }
    int index = 2 * type.ordinal() + fromStep - 1;
    if (PAIRS[index] == null) {
      PAIRS[index] = of(type, fromStep, toStep);
    }
    return PAIRS[index];
  }

  /**
   * Copies {@code runs} runs of {@code count} elements; a pitch leads from each run to the next.
   */
  public abstract void copy(
      Object source,
      int from,
      int fromPitch,
      Object target,
      int to,
      int toPitch,
      int runs,
      int count);

  private static StridedCopy define(TypeKind element, int fromStep, int toStep) {
    return HiddenClasses.instantiate(
        MethodHandles.lookup(),
        StridedCopy.class,
        "FixedStrideCopy",
        new ArrayList<>(),
        type ->
            type.withMethodBody(
                "copy",
                COPY,
                ClassFile.ACC_PUBLIC,
                code -> write(code, element, fromStep, toStep)));
  }

  private static void write(CodeBuilder code, TypeKind element, int fromStep, int toStep) {
    ClassDesc array = element.upperBound().arrayType();
    int source = code.parameterSlot(0);
    int from = code.parameterSlot(1);
    int target = code.parameterSlot(3);
    int to = code.parameterSlot(4);
    int runs = code.parameterSlot(6);
    int index = code.allocateLocal(TypeKind.INT);
    code.aload(source)
        .checkcast(array)
        .astore(source)
        .aload(target)
        .checkcast(array)
        .astore(target);
    Label endOfRun = code.newLabel();
    Label run = code.newBoundLabel();
    Label next = code.iconst_0().istore(index).newBoundLabel();
    code.iload(index).iload(code.parameterSlot(7)).if_icmpge(endOfRun);
    code.aload(target).iload(index).loadConstant(toStep).imul().iload(to).iadd();
    code.aload(source).iload(index).loadConstant(fromStep).imul().iload(from).iadd();
    code.arrayLoad(element).arrayStore(element).iinc(index, 1).goto_(next).labelBinding(endOfRun);
    code.iload(from).iload(code.parameterSlot(2)).iadd().istore(from);
    code.iload(to).iload(code.parameterSlot(5)).iadd().istore(to);
    code.iinc(runs, -1).iload(runs).ifgt(run).return_();
  }
}
