package dev.fuselage.internal.lift;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.loader.Origins;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.lang.classfile.Opcode;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The instructions on objects and Java arrays. Those that a lambda makes live in registers. */
final class Heap {
  private static final int MAX_LOCAL_ARRAY = 64;

  /** Past this length, the selects that stand for a varying index are slower than plain Java. */
  private static final int MAX_INDEXED_ARRAY = 512;

  private final Lifting lifting;

  Heap(Lifting lifting) {
    this.lifting = lifting;
  }

  Symbol instantiate(State state, Class<?> type) {
    if (type == StringBuilder.class) {
      return lifting.allocate(state, type, List.of(Texts.EMPTY));
    }
    boolean exception = Throwable.class.isAssignableFrom(type);
    if (Origins.isJdk(type) && !exception) {
      throw new Unliftable(
          CharSequence.class.isAssignableFrom(type)
              ? "uses a string"
              : "makes a " + type.getName());
    }
    lifting.initialisers.run(type, state.guard);
    return lifting.allocate(
        state,
        type,
        exception
            ? List.of()
            : Classes.fieldsOf(type).stream()
                .map(field -> Primitives.zero(lifting.builder, field.getType()))
                .toList());
  }

  Symbol newArray(State state, Class<?> element, Symbol count) {
    Value length = Primitives.number(count);
    if (!length.isConstant()
        || length.constantBits() < 0
        || length.constantBits() > MAX_LOCAL_ARRAY) {
      throw new Unliftable(
          "makes an array whose length is not a constant up to " + MAX_LOCAL_ARRAY);
    }
    return lifting.allocate(
        state,
        element.arrayType(),
        Collections.nCopies(
            (int) length.constantBits(), Primitives.zero(lifting.builder, element)));
  }

  void access(Opcode opcode, Field field, State state) {
    if (opcode == Opcode.GETSTATIC) {
      lifting.initialisers.run(field.getDeclaringClass(), state.guard);
      state.push(lifting.surroundings.field(null, field));
    } else if (opcode == Opcode.GETFIELD) {
      state.push(read(state, state.pop(), field));
    } else {
      Symbol value = state.pop();
      if (opcode == Opcode.PUTSTATIC || !(state.pop() instanceof Symbol.Allocated object)) {
        throw new Unliftable(
            "assigns to the field "
                + field.getName()
                + ", outside itself (to total in parallel, use reduce or atomicAdd)");
      }
      state.setPart(object, Classes.fieldsOf(object.type()).indexOf(field), value);
    }
  }

  Value length(State state, Symbol array) {
    return switch (array) {
      case Symbol.Memory memory -> memory.shape().getFirst().to(ScalarType.I32);
      case Symbol.Captured outside ->
          lifting.surroundings.scalar(outside.source().then(Source.Step.LENGTH, 0), int.class);
      default -> lifting.builder.constant(ScalarType.I32, state.partsOf(array).size());
    };
  }

  void loadElement(State state) {
    Value index = Primitives.number(state.pop());
    Symbol array = state.pop();
    Value valid = checkIndex(state, array, index);
    Class<?> element = array.type().componentType();
    state.push(
        switch (array) {
          case Symbol.Memory memory when element.isArray() ->
              MemoryViews.dropFirstAxis(memory, element, index.to(ScalarType.I64));
          case Symbol.Memory memory ->
              new Symbol.Scalar(
                  Primitives.convert(
                      lifting.tables.of(memory).load(valid, offsetOf(memory, index)).getFirst(),
                      element));
          case Symbol.Captured outside when index.isConstant() && index.constantBits() >= 0 ->
              lifting.surroundings.capture(
                  outside.source().then(Source.Step.ELEMENT, (int) index.constantBits()), element);
          case Symbol.Captured outside ->
              throw new Unliftable("indexes " + lifting.surroundings.describeRows(outside));
          default ->
              pick(state, index, state.partsOf(array), Primitives.zero(lifting.builder, element));
        });
  }

  void storeElement(State state) {
    Symbol value = state.pop();
    Value index = Primitives.number(state.pop());
    Symbol array = state.pop();
    Value valid = checkIndex(state, array, index);
    if (array instanceof Symbol.Memory memory && !lifting.surroundings.isCopy(memory)) {
      lifting.tables.store(
          memory,
          state.guard,
          valid,
          offsetOf(memory, index),
          List.of(Primitives.valueOf(value).to(DTypes.scalar(memory.dtype()))));
    } else if (array instanceof Symbol.Allocated local) {
      Class<?> element = local.type().componentType();
      if (!element.isPrimitive()
          && value != Symbol.Null.NULL
          && !element.isAssignableFrom(value.type())) {
        throw new Unliftable(
            "stores a " + value.type().getTypeName() + " in a " + local.type().getTypeName());
      }
      List<Symbol> elements = state.partsOf(local);
      for (int i = 0; i < elements.size(); i++) {
        if (!index.eq(i).is(0)) {
          state.setPart(
              local,
              i,
              index.isConstant()
                  ? value
                  : Pairing.select(state, index.eq(i), value, elements.get(i)));
        }
      }
    } else {
      throw new Unliftable("writes to a captured array of arrays or of objects");
    }
  }

  private Symbol read(State state, Symbol object, Field field) {
    return switch (object) {
      case Symbol.Box box -> new Symbol.Scalar(box.value());
      case Symbol.Captured outside -> lifting.surroundings.field(outside.source(), field);
      case Symbol.Member member ->
          pick(
              state,
              member.ordinal(),
              Arrays.stream(member.type().getEnumConstants())
                  .map(constant -> lifting.surroundings.field(new Source.Fixed(constant), field))
                  .toList(),
              Symbol.Null.NULL);
      default -> state.partsOf(object).get(Classes.fieldsOf(object.type()).indexOf(field));
    };
  }

  /**
   * The choice at {@code index}. Registers have no addresses, so a varying index is a chain of
   * selects.
   */
  private static Symbol pick(State state, Value index, List<Symbol> choices, Symbol ifNone) {
    if (index.isConstant() || choices.isEmpty()) {
      return !choices.isEmpty()
              && index.constantBits() >= 0
              && index.constantBits() < choices.size()
          ? choices.get((int) index.constantBits())
          : ifNone;
    }
    Symbol picked = choices.getFirst();
    for (int i = 1; i < choices.size(); i++) {
      picked = Pairing.select(state, index.eq(i), choices.get(i), picked);
    }
    return picked;
  }

  /** Fails where the index is out of range, and tells where the access happens. */
  private Value checkIndex(State state, Symbol array, Value index) {
    Value length = length(state, array);
    if (array instanceof Symbol.Allocated
        && !index.isConstant()
        && length.constantBits() > MAX_INDEXED_ARRAY) {
      throw new Unliftable(
          "indexes a record's array of over " + MAX_INDEXED_ARRAY + " items by a variable");
    }
    Value inside = index.to(ScalarType.U32).lt(length.to(ScalarType.U32));
    lifting.builder.failIf(
        state.guard.value.and(inside.not()), Failures.Implicit.ARRAY_INDEX, index, length);
    return state.guard.value.and(inside);
  }

  private static Value offsetOf(Symbol.Memory memory, Value index) {
    return memory.offset().add(index.to(ScalarType.I64).mul(memory.strides().getFirst()));
  }
}
