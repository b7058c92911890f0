package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.ElementOperation;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes the loop of a {@link LineKernel}: once for contiguous lines, and once for any strides. */
final class LineKernelWriter {
  private final MethodWriter out;
  private final CodeBuilder code;
  private final Slots target;
  private final List<Slots> operands = new ArrayList<>();
  private final Value result;
  private final int length;
  private final int index;

  /** The variables of one line, and the register that takes its element. */
  private record Slots(
      Value.Local element, boolean isRepeated, int elements, int offset, int stride) {}

  private LineKernelWriter(
      MethodWriter out, ElementOperation operation, List<LineKernel.Operand> given) {
    this.out = out;
    this.code = out.code();
    this.target = fetch(0, new LineKernel.Operand(operation.result(), false));
    List<Value> elements = new ArrayList<>();
    for (LineKernel.Operand operand : given) {
      operands.add(fetch(1 + operands.size(), operand));
      elements.add(operands.getLast().element);
    }
    this.result = Arithmetic.applied(operation, elements);
    this.length = fetchInt(0, "length");
    this.index = code.allocateLocal(TypeKind.INT);
  }

  static LineKernel.Loop compile(ElementOperation operation, List<LineKernel.Operand> operands) {
    MethodTypeDesc run =
        MethodTypeDesc.of(ConstantDescs.CD_void, Collections.nCopies(3, MemoryWriter.LINE));
    return GeneratedClass.instantiate(
        LineKernel.Loop.class,
        "ScriptLine",
        run,
        out -> new LineKernelWriter(out, operation, operands).write());
  }

  private void write() {
    Label strided = code.newLabel();
    for (Slots operand : operands) {
      if (operand.isRepeated) {
        code.aload(operand.elements).iconst_0();
        takeElement(operand);
      }
    }
    for (Slots operand : operands) {
      if (!operand.isRepeated) {
        code.iload(operand.stride).iconst_1().if_icmpne(strided);
      }
    }
    code.iload(target.stride).iconst_1().if_icmpne(strided);
    writeLoop(true);
    code.labelBinding(strided);
    writeLoop(false);
  }

  private void writeLoop(boolean isContiguous) {
    Label end = code.newLabel();
    code.iconst_0().istore(index);
    Label top = code.newBoundLabel();
    code.iload(index).iload(length).if_icmpge(end);
    for (Slots operand : operands) {
      if (!operand.isRepeated) {
        pushPlace(operand, isContiguous);
        takeElement(operand);
      }
    }
    pushPlace(target, isContiguous);
    result.push(out);
    code.arrayStore(result.element().elementKind());
    code.iinc(index, 1).goto_(top).labelBinding(end).return_();
  }

  private void takeElement(Slots line) {
    out.elements().load(line.element.element());
    out.store(line.element);
  }

  private void pushPlace(Slots line, boolean isContiguous) {
    code.aload(line.elements).iload(line.offset).iload(index);
    if (!isContiguous) {
      code.iload(line.stride).imul();
    }
    code.iadd();
  }

  private Slots fetch(int parameter, LineKernel.Operand line) {
    int elements = code.allocateLocal(TypeKind.REFERENCE);
    code.aload(code.parameterSlot(parameter));
    out.memory().elementsOfLine(line.type());
    code.astore(elements);
    Value.Local element = new Value.Local(parameter, Type.Scalar.of(line.type()));
    return new Slots(
        element,
        line.isRepeated(),
        elements,
        fetchInt(parameter, "offset"),
        fetchInt(parameter, "stride"));
  }

  private int fetchInt(int parameter, String part) {
    int slot = code.allocateLocal(TypeKind.INT);
    code.aload(code.parameterSlot(parameter));
    out.memory().partOfLine(part);
    code.istore(slot);
    return slot;
  }
}
