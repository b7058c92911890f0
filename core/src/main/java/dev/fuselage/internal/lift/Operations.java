package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.scalar.Value;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.NopInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The instructions of one method that do not jump. */
final class Operations {
  private final Lifting lifting;
  private final Bytecode code;
  private final Heap heap;
  private final Calls calls;

  Operations(Lifting lifting, Bytecode code) {
    this.lifting = lifting;
    this.code = code;
    this.heap = new Heap(lifting);
    this.calls = new Calls(lifting);
  }

  /**
   * Changes the state, and tells whether control can go on, as it cannot after a call that always
   * throws.
   */
  boolean execute(int position, State state) {
    Instruction instruction = code.instructions.get(position);
    if (instruction instanceof InvokeInstruction || instruction instanceof ConvertInstruction) {
      lifting.builder.setPlace(lifting.place());
    }
    switch (instruction) {
      case LoadInstruction load -> state.push(requireNonNull(state.locals[load.slot()]));
      case StoreInstruction store -> state.locals[store.slot()] = state.pop();
      case IncrementInstruction increment ->
          state.locals[increment.slot()] =
              new Symbol.Scalar(
                  Primitives.number(requireNonNull(state.locals[increment.slot()]))
                      .add(increment.constant()));
      case ConstantInstruction constant -> state.push(constant(constant.constantValue()));
      case StackInstruction shuffle -> shuffle(shuffle.opcode(), state);
      case ConvertInstruction convert ->
          state.push(
              Primitives.convert(
                  Primitives.valueOf(state.pop()), resolve(convert.toType().upperBound())));
      case OperatorInstruction length when length.opcode() == Opcode.ARRAYLENGTH ->
          state.push(heap.length(state, state.pop()));
      case OperatorInstruction operator -> JavaArithmetic.apply(operator.opcode(), state);
      case FieldInstruction access ->
          heap.access(
              access.opcode(),
              Classes.field(resolve(access.owner().asSymbol()), access.name().stringValue()),
              state);
      case NewObjectInstruction made ->
          state.push(heap.instantiate(state, resolve(made.className().asSymbol())));
      case NewPrimitiveArrayInstruction made ->
          state.push(heap.newArray(state, resolve(made.typeKind().upperBound()), state.pop()));
      case NewReferenceArrayInstruction made ->
          state.push(heap.newArray(state, resolve(made.componentType().asSymbol()), state.pop()));
      case ArrayLoadInstruction _ -> heap.loadElement(state);
      case ArrayStoreInstruction _ -> heap.storeElement(state);
      case TypeCheckInstruction check ->
          check(check.opcode(), resolve(check.type().asSymbol()), state);
      case InvokeDynamicInstruction site -> calls.link(site, code.owner, state);
      case InvokeInstruction call -> {
        Opcode next = code.instructions.get(position + 1).opcode();
        return calls.invoke(call, code.owner, state, next != Opcode.POP && next != Opcode.POP2);
      }
      case NewMultiArrayInstruction _ -> throw new Unliftable("makes an array of arrays at once");
      case NopInstruction _ -> {}
      default ->
          throw new Unliftable(
              "uses the instruction " + instruction.opcode().name().toLowerCase(Locale.ROOT));
    }
    return true;
  }

  private Class<?> resolve(ClassDesc name) {
    return Classes.resolve(name, code.owner);
  }

  private Symbol constant(ConstantDesc constant) {
    return switch (constant) {
      case Number number ->
          new Symbol.Scalar(
              lifting.builder.fromBits(
                  Primitives.typeOf(number.getClass()), Primitives.bitsOf(number)));
      case String text -> new Symbol.Text(List.of(text), List.of());
      default -> {
        if (!constant.equals(ConstantDescs.NULL)) {
          throw new Unliftable(
              constant instanceof ClassDesc type
                  ? "uses " + type.displayName() + ".class"
                  : "uses the constant " + constant);
        }
        yield Symbol.Null.NULL;
      }
    };
  }

  private void check(Opcode opcode, Class<?> type, State state) {
    Symbol object = state.stack.getLast();
    Value isInstance =
        object instanceof Symbol.Mixed number
            ? MixedBoxes.isInstance(number, type)
            : lifting.builder.constant(
                object != Symbol.Null.NULL && type.isAssignableFrom(object.type()));
    if (opcode == Opcode.INSTANCEOF) {
      state.pop();
      state.push(isInstance);
    } else if (!isInstance.is(1) && object != Symbol.Null.NULL) {
      throw new Unliftable("casts a " + object.type().getTypeName() + " to " + type.getTypeName());
    }
  }

  /** These instructions count a long or a double as two words. */
  private static void shuffle(Opcode opcode, State state) {
    String name = opcode.name();
    List<Symbol> top = popWords(state, name.startsWith("POP2") || name.startsWith("DUP2") ? 2 : 1);
    List<Symbol> below =
        popWords(
            state, name.endsWith("X2") ? 2 : name.endsWith("X1") || opcode == Opcode.SWAP ? 1 : 0);
    if (!name.startsWith("POP")) {
      state.stack.addAll(top);
      state.stack.addAll(below);
      state.stack.addAll(opcode == Opcode.SWAP ? List.of() : top);
    }
  }

  private static List<Symbol> popWords(State state, int words) {
    List<Symbol> popped = new ArrayList<>();
    for (int left = words; left > 0; left -= Primitives.words(popped.getFirst())) {
      popped.addFirst(state.pop());
    }
    return popped;
  }
}
