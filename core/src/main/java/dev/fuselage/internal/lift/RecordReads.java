package dev.fuselage.internal.lift;

import dev.fuselage.internal.record.JavaForm;
import dev.fuselage.internal.scalar.Value;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Passes a stored record through its canonical constructor, as {@link JavaForm.OfRecord#read} does,
 * since the bytes may have come from a file or from arithmetic on fields.
 */
final class RecordReads {
  /** The instructions of an implicit constructor: to call super and return, and for each field. */
  private static final int FRAME = 3;

  private static final int PER_FIELD = 3;

  private final Lifting lifting;
  private final State state;
  private final JavaForm.OfRecord form;
  private final Calls.Target constructor;

  private enum Habit {
    ONLY_ASSIGNS,
    CHECKS,
    MAY_CHANGE
  }

  RecordReads(Lifting lifting, State state, JavaForm.OfRecord form) {
    this.lifting = lifting;
    this.state = state;
    this.form = form;
    MethodTypeDesc type =
        MethodTypeDesc.ofDescriptor(
            MethodType.methodType(void.class, form.constructor().getParameterTypes())
                .descriptorString());
    this.constructor =
        new Calls.Target(
            form.constructor().getDeclaringClass(),
            ConstantDescs.INIT_NAME,
            type,
            Calls.Dispatch.EXACT);
  }

  /** The record that a lambda sees for these stored components. */
  Symbol construct(Symbol.Frozen stored) {
    Lifting.Lesson unchecked = new Lifting.Lesson(stored.type(), 0, Lifting.Fact.CANNOT_BE_CHECKED);
    Habit habit =
        ClassFiles.scan(stored.type(), constructor.name(), constructor.type(), this::habitOf)
            .orElse(Habit.ONLY_ASSIGNS);
    if (habit == Habit.ONLY_ASSIGNS || lifting.knows(unchecked)) {
      return stored;
    }
    if (habit == Habit.MAY_CHANGE) {
      return settle(stored);
    }
    try {
      return rebuild(stored);
    } catch (Unliftable _) {
      // It changes no value, so a check that a kernel cannot make is not worth the whole kernel.
      throw lifting.learn(unchecked);
    }
  }

  /** A constructor that changes its own results has already run on what Java code stored. */
  private Symbol settle(Symbol stored) {
    List<Value> raw = Elements.write(state, form, stored);
    Symbol first = rebuild(stored);
    List<Value> once = Elements.write(state, form, first);
    List<Value> twice = Elements.write(state, form, rebuild(first));
    Value settled =
        IntStream.range(0, raw.size())
            .mapToObj(i -> Equality.same(comparable(once.get(i)), comparable(twice.get(i))))
            .reduce(lifting.builder.constant(true), Value::and);
    return Elements.readAsStored(
        lifting,
        state,
        form,
        IntStream.range(0, raw.size())
            .mapToObj(i -> settled.select(once.get(i), raw.get(i)))
            .toList());
  }

  private static Value comparable(Value stored) {
    return Primitives.widen(stored.type().isFloat() ? stored.bits() : stored);
  }

  private Symbol rebuild(Symbol record) {
    List<Symbol> arguments = new ArrayList<>(state.partsOf(record));
    arguments.addFirst(new Heap(lifting).instantiate(state, record.type()));
    state.push(arguments.getFirst());
    if (!new Calls(lifting).call(constructor, arguments, state, true)) {
      throw new Unliftable("reads a " + record.type().getName() + ", which cannot be made");
    }
    return state.pop();
  }

  /** It keeps the components if it leaves its parameters alone, and ends by assigning each. */
  private Habit habitOf(List<Instruction> code) {
    int count = form.components().size();
    int checksEnd = code.size() - 1 - PER_FIELD * count;
    int slot = 1;
    for (int i = 0; i < count; i++) {
      int at = checksEnd + PER_FIELD * i;
      if (!(at > 0
          && code.get(at + 1) instanceof LoadInstruction load
          && load.slot() == slot
          && code.get(at + 2) instanceof FieldInstruction put
          && put.name().equalsString(form.fields().get(i).getName()))) {
        return Habit.MAY_CHANGE;
      }
      slot += load.typeKind().slotSize();
    }
    int parameterSlots = slot;
    if (code.size() == FRAME + PER_FIELD * count) {
      return Habit.ONLY_ASSIGNS;
    }
    return code.subList(0, checksEnd).stream().anyMatch(each -> mayChange(each, parameterSlots))
        ? Habit.MAY_CHANGE
        : Habit.CHECKS;
  }

  private static boolean mayChange(Instruction instruction, int parameterSlots) {
    return switch (instruction) {
      case StoreInstruction store -> store.slot() < parameterSlots;
      case IncrementInstruction increment -> increment.slot() < parameterSlots;
      default -> instruction.opcode() == Opcode.PUTFIELD;
    };
  }
}
