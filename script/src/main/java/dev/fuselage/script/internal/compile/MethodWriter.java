package dev.fuselage.script.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.element.ElementCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DynamicConstantDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The variables and constants of the method that is being written. */
final class MethodWriter {
  private final CodeBuilder code;
  private final ElementCode elements;
  private final MemoryWriter memory;
  private final List<Object> constants;
  private final Map<Integer, ArraySlots> arrays = new HashMap<>();

  /** By a register and a kind of variable. A register has only one type at a time. */
  private final Map<Integer, Integer> slots = new HashMap<>();

  /** Registers that are the method's own count down from here. */
  private int lastScratch;

  /** The variables of an input array: its Java array, and its extent and stride on each axis. */
  record ArraySlots(int elements, List<Integer> extents, List<Integer> strides) {
    int extent(int axis) {
      return extents.get(axis);
    }

    int stride(int axis) {
      return strides.get(axis);
    }
  }

  /** A writer that adds the class's constants to a list. */
  MethodWriter(CodeBuilder code, List<Object> constants) {
    this.code = code;
    this.elements = new ElementCode(code);
    this.memory = new MemoryWriter(this);
    this.constants = constants;
  }

  static ClassDesc named(Class<?> type) {
    return ClassDesc.of(type.getName());
  }

  CodeBuilder code() {
    return code;
  }

  ElementCode elements() {
    return elements;
  }

  MemoryWriter memory() {
    return memory;
  }

  int slotOf(Value.Local local) {
    TypeKind kind = local.type().kind();
    int key = local.register() * TypeKind.values().length + kind.ordinal();
    if (!slots.containsKey(key)) {
      slots.put(key, code.allocateLocal(kind));
    }
    return requireNonNull(slots.get(key));
  }

  /** Pops a value into a register. */
  void store(Value.Local local) {
    code.storeLocal(local.type().kind(), slotOf(local));
  }

  /** Computes a value now, and gives one that only fetches it. */
  Value evaluated(Value value) {
    if (isAtHand(value)) {
      return value;
    }
    Value.Local scratch = new Value.Local(--lastScratch, value.type());
    value.push(this);
    store(scratch);
    return scratch;
  }

  /** Lets what {@link #evaluated} gave be overwritten. */
  void releaseScratch() {
    lastScratch = 0;
  }

  ArraySlots arraySlots(Type.View array) {
    if (!arrays.containsKey(array.origin())) {
      ArraySlots fresh =
          new ArraySlots(
              code.allocateLocal(TypeKind.REFERENCE), new ArrayList<>(), new ArrayList<>());
      for (int axis = 0; axis < array.rank(); axis++) {
        fresh.extents.add(code.allocateLocal(TypeKind.LONG));
        fresh.strides.add(code.allocateLocal(TypeKind.INT));
      }
      arrays.put(array.origin(), fresh);
    }
    return requireNonNull(arrays.get(array.origin()));
  }

  /** Pushes an object that the JIT knows to be constant, so that it can inline calls on it. */
  void pushConstant(Object constant, Class<?> type) {
    code.ldc(
        DynamicConstantDesc.ofNamed(
            ConstantDescs.BSM_CLASS_DATA_AT,
            ConstantDescs.DEFAULT_NAME,
            named(type),
            constants.size()));
    constants.add(constant);
  }

  private static boolean isAtHand(Value value) {
    return value instanceof Value.Relabelled same
        ? isAtHand(same.value())
        : value instanceof Value.Local || value instanceof Value.Literal;
  }
}
