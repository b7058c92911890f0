package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.ElementType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes loads and stores.
 *
 * <p>A recurrence such as {@code a[j] = f(a[j - 1])} reads what the last pass wrote, and the way
 * through memory takes longer than the arithmetic. So the last store to each array is also kept in
 * variables, and a load of the same place takes it from there, by a branch that is easy to predict.
 * Processors pass on integers quickly by themselves, so this is for floats alone.
 */
final class MemoryWriter {
  static final ClassDesc LINE = MethodWriter.named(Line.class);

  private static final int NOWHERE = -1;

  private final MethodWriter out;

  /** By the number of the input array. */
  private final Map<Integer, LastStore> lastStores = new TreeMap<>();

  /** The variables that hold a store's offset and value. */
  private record LastStore(ElementType type, int offset, int value) {}

  MemoryWriter(MethodWriter out) {
    this.out = out;
  }

  /** Sets up the variables, for the arrays that are written. */
  void begin(Routine.Ports ports) {
    CodeBuilder code = out.code();
    for (Type type : ports.inputTypes()) {
      if (type instanceof Type.View array
          && ports.written().get(array.origin())
          && (array.element() == ElementType.FLOAT64 || array.element() == ElementType.FLOAT32)) {
        TypeKind kind = array.element().kind();
        LastStore last =
            new LastStore(
                array.element(), code.allocateLocal(TypeKind.INT), code.allocateLocal(kind));
        code.loadConstant(NOWHERE).istore(last.offset);
        code.iconst_0().conversion(TypeKind.INT, kind).storeLocal(kind, last.value);
        lastStores.put(array.origin(), last);
      }
    }
  }

  /** Pushes the element of an array with no axes left. */
  void load(Value place) {
    CodeBuilder code = out.code();
    Label end = code.newLabel();
    if (lastStoreTo(place) instanceof LastStore last) {
      Label elsewhere = code.newLabel();
      place.push(out);
      code.iload(last.offset).if_icmpne(elsewhere);
      code.loadLocal(last.type.kind(), last.value).goto_(end).labelBinding(elsewhere);
    }
    pushPlace(place);
    out.elements().load(place.array().element());
    code.labelBinding(end);
  }

  /** Writes a value of the right type to an array with no axes left. */
  void store(Value place, Value value) {
    CodeBuilder code = out.code();
    pushPlace(place);
    value.push(out);
    code.arrayStore(place.array().element().elementKind());
    forgetStores(place.array().element());
    if (lastStoreTo(place) instanceof LastStore last) {
      place.push(out);
      code.istore(last.offset);
      value.push(out);
      code.storeLocal(last.type.kind(), last.value);
    }
  }

  /** Follows any write of this type, since any two arrays of one type may share their memory. */
  void forgetStores(ElementType type) {
    for (LastStore last : lastStores.values()) {
      if (last.type == type) {
        out.code().loadConstant(NOWHERE).istore(last.offset);
      }
    }
  }

  /** Replaces a Java array, an offset, a length and a stride with their line. */
  void newLine() {
    out.code()
        .invokestatic(
            LINE,
            "of",
            MethodTypeDesc.of(
                LINE,
                ConstantDescs.CD_Object,
                ConstantDescs.CD_int,
                ConstantDescs.CD_int,
                ConstantDescs.CD_int));
  }

  /** Replaces a line with its Java array. */
  void elementsOfLine(ElementType type) {
    out.code()
        .invokevirtual(LINE, "elements", MethodTypeDesc.of(ConstantDescs.CD_Object))
        .checkcast(type.elementKind().upperBound().arrayType());
  }

  /** Replaces a line with its offset, length or stride. */
  void partOfLine(String name) {
    out.code().invokevirtual(LINE, name, MethodTypeDesc.of(ConstantDescs.CD_int));
  }

  private @Nullable LastStore lastStoreTo(Value place) {
    return place.type() instanceof Type.View view ? lastStores.get(view.origin()) : null;
  }

  /** Pushes a Java array and an index. */
  private void pushPlace(Value place) {
    if (place.type() instanceof Type.View view) {
      out.code().aload(out.arraySlots(view).elements());
      place.push(out);
    } else {
      place.push(out);
      elementsOfLine(place.array().element());
      place.push(out);
      partOfLine("offset");
    }
  }
}
