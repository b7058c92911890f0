package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.ElementCode;
import dev.fuselage.internal.element.ElementOperation;
import dev.fuselage.internal.element.ElementType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** A typed expression, which can write the bytecode that pushes it. That code throws to give up. */
sealed interface Value {
  Type type();

  void push(MethodWriter out);

  /** Its type as a scalar; an array is refused. */
  default ElementType element() {
    if (type() instanceof Type.Scalar scalar) {
      return scalar.element();
    }
    throw new Refusal("takes an array where only a scalar is compiled");
  }

  /** Its type as an array; a scalar is refused. */
  default Type.Array array() {
    if (type() instanceof Type.Array array) {
      return array;
    }
    throw new Refusal("takes a scalar for an array");
  }

  default boolean isArray() {
    return type() instanceof Type.Array;
  }

  /** The same bits, as another type of the same dtype. */
  default Value as(ElementType other) {
    return element() == other ? this : new Relabelled(Type.Scalar.of(other), this);
  }

  /** A register. */
  record Local(int register, Type type) implements Value {
    @Override
    public void push(MethodWriter out) {
      out.code().loadLocal(type.kind(), out.slotOf(this));
    }
  }

  /** A constant. */
  record Literal(ElementType element, long bits) implements Value {
    static Literal of(long value) {
      return new Literal(ElementType.PLAIN_INT, value);
    }

    @Override
    public Type type() {
      return Type.Scalar.of(element);
    }

    @Override
    public Value as(ElementType other) {
      return new Literal(other, bits);
    }

    @Override
    public void push(MethodWriter out) {
      out.elements().constant(element, bits);
    }
  }

  /** See {@link #as}. */
  record Relabelled(Type type, Value value) implements Value {
    @Override
    public void push(MethodWriter out) {
      value.push(out);
    }
  }

  /** A ufunc or a cast, of operands that have its parameters' types. */
  record Applied(ElementOperation operation, List<Value> operands) implements Value {
    @Override
    public Type type() {
      return Type.Scalar.of(operation.result());
    }

    @Override
    public void push(MethodWriter out) {
      if (ElementCode.canInline(operation)) {
        // A formula may skip an operand, but not the checks in it.
        List<Value> ready = new ArrayList<>();
        for (Value operand : operands) {
          ready.add(out.evaluated(operand));
        }
        out.elements().apply(operation, position -> ready.get(position).push(out));
        return;
      }
      out.pushConstant(operation.function(), LongBinaryOperator.class);
      for (Value operand : operands) {
        operand.push(out);
        out.elements().toBits(operand.element());
      }
      if (operands.size() == 1) {
        out.code().lconst_0();
      }
      out.code()
          .invokeinterface(
              MethodWriter.named(LongBinaryOperator.class),
              "applyAsLong",
              MethodTypeDesc.ofDescriptor("(JJ)J"));
      out.elements().fromBits(operation.result());
    }
  }

  /**
   * A call of a Java method on scalars and lines.
   *
   * @param receiver null for a static method
   */
  record Called(
      Class<?> owner, @Nullable Object receiver, String method, Type type, List<Value> arguments)
      implements Value {
    /** A static method's, whose result is a scalar. */
    Called(Class<?> owner, String method, ElementType result, Value... arguments) {
      this(owner, null, method, Type.Scalar.of(result), List.of(arguments));
    }

    @Override
    public void push(MethodWriter out) {
      if (receiver != null) {
        out.pushConstant(receiver, owner);
      }
      List<ClassDesc> parameters = new ArrayList<>();
      for (Value argument : arguments) {
        argument.push(out);
        parameters.add(descriptor(argument.type()));
      }
      Opcode opcode =
          receiver == null
              ? Opcode.INVOKESTATIC
              : owner.isInterface() ? Opcode.INVOKEINTERFACE : Opcode.INVOKEVIRTUAL;
      out.code()
          .invoke(
              opcode,
              MethodWriter.named(owner),
              method,
              MethodTypeDesc.of(descriptor(type), parameters),
              owner.isInterface());
    }

    private static ClassDesc descriptor(Type type) {
      return type instanceof Type.Scalar scalar
          ? scalar.element().elementKind().upperBound()
          : MemoryWriter.LINE;
    }
  }

  /**
   * {@code view[index]}, for a Python int that may be negative.
   *
   * @param index null to pass over the axis, as if it were indexed at 0 with no check
   */
  record Selected(Value view, @Nullable Value index) implements Value {
    @Override
    public Type type() {
      Type.View whole = (Type.View) view.type();
      return new Type.View(whole.origin(), whole.element(), whole.rank(), whole.axis() + 1);
    }

    @Override
    public void push(MethodWriter out) {
      view.push(out);
      if (index == null) {
        return;
      }
      CodeBuilder code = out.code();
      Type.View whole = (Type.View) view.type();
      MethodWriter.ArraySlots slots = out.arraySlots(whole);
      index.push(out);
      // The branch is here and not in a helper, so that the JIT has a profile of this very index.
      Label counted = code.newLabel();
      code.dup2().lconst_0().lcmp().ifge(counted);
      code.lload(slots.extent(whole.axis())).ladd().labelBinding(counted);
      code.lload(slots.extent(whole.axis()));
      code.invokestatic(
          MethodWriter.named(Objects.class), "checkIndex", MethodTypeDesc.ofDescriptor("(JJ)J"));
      code.l2i().iload(slots.stride(whole.axis())).imul().iadd();
    }
  }

  /** The line along one axis of an input array, from the first element of a view. */
  record Along(Value start, int axis) implements Value {
    @Override
    public Type type() {
      return new Type.OfLine(start.array().origin(), start.array().element(), 1);
    }

    @Override
    public void push(MethodWriter out) {
      MethodWriter.ArraySlots slots = out.arraySlots((Type.View) start.type());
      out.code().aload(slots.elements());
      start.push(out);
      out.code().lload(slots.extent(axis)).l2i().iload(slots.stride(axis));
      out.memory().newLine();
    }
  }

  /** A scalar as a line of any length. */
  record Repeated(Value scalar) implements Value {
    @Override
    public Type type() {
      return new Type.OfLine(Type.Array.FRESH, scalar.element(), 1);
    }

    @Override
    public void push(MethodWriter out) {
      TypeKind kind = scalar.element().elementKind();
      out.code().iconst_1().newarray(kind).dup().iconst_0();
      scalar.push(out);
      out.code().arrayStore(kind).iconst_0().loadConstant(Line.ANY_LENGTH).iconst_0();
      out.memory().newLine();
    }
  }

  /** The element of an array with no axes left. */
  record Loaded(Value place) implements Value {
    @Override
    public Type type() {
      return Type.Scalar.of(place.array().element());
    }

    @Override
    public void push(MethodWriter out) {
      out.memory().load(place);
    }
  }

  /** The extent of one of the axes that a view has left. */
  record Extent(Type.View array, int axis) implements Value {
    @Override
    public Type type() {
      return Type.Scalar.of(ElementType.PLAIN_INT);
    }

    @Override
    public void push(MethodWriter out) {
      out.code().lload(out.arraySlots(array).extent(array.axis() + axis));
    }
  }
}
