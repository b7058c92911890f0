package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.Cell;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.ops.Atomics;
import dev.fuselage.internal.ops.Exchange;
import dev.fuselage.internal.ops.index.IndexedArray;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.Locale;

/** Reads, writes and atomic updates of one element, whose indices have been checked. */
final class MemoryCells {
  private final Lifting lifting;
  private final State state;
  private final Symbol.Memory cell;
  private final IndexedArray table;

  MemoryCells(Lifting lifting, State state, Symbol.Memory cell) {
    this.lifting = lifting;
    this.state = state;
    this.cell = cell;
    this.table = lifting.tables.of(cell);
  }

  /** A method of {@link Cell}; pushes the result, if it has one. */
  void call(Calls.Target target, List<Symbol> arguments, boolean resultUsed) {
    Class<?> result = Classes.resolve(target.type().returnType(), Cell.class);
    switch (target.name()) {
      case "getDouble", "getFloat", "getLong", "getInt", "getBoolean" -> get(result);
      case "getComplex" ->
          state.push(
              Elements.read(
                  lifting,
                  state,
                  ElementCodec.of(Complex.class),
                  Casts.convert(load(), cell.dtype(), DType.COMPLEX128)));
      case "set" ->
          store(
              arguments.getFirst().type() == Complex.class
                  ? Casts.convert(
                      Elements.write(
                          state, ElementCodec.of(Complex.class).form(), arguments.getFirst()),
                      DType.COMPLEX128,
                      Exchange.requireComplex(cell.dtype()))
                  : operand(arguments.getFirst()));
      case "compareAndSwap" -> atomic(AtomicUpdate.COMPARE_AND_SWAP, arguments, result, resultUsed);
      case "atomicSub" ->
          atomic(
              AtomicUpdate.ADD,
              List.of(new Symbol.Scalar(Primitives.number(arguments.getFirst()).neg())),
              result,
              resultUsed);
      case String name when name.startsWith("atomic") ->
          atomic(
              AtomicUpdate.valueOf(name.substring("atomic".length()).toUpperCase(Locale.ROOT)),
              arguments,
              result,
              resultUsed);
      default ->
          throw new Unliftable("calls Cell." + target.name() + ", whose result has no fixed type");
    }
  }

  /** A Vec's {@code get}, or with a value its {@code set}. */
  void callOfVec(List<Symbol> value) {
    ElementCodec<?> codec = ElementCodec.of(cell.elementType(), cell.dtype());
    if (value.isEmpty()) {
      List<Value> fields = load();
      Source vec = requireNonNull(cell.source().origin());
      codec.textScalars().stream()
          .forEach(i -> fields.set(i, lifting.strings.recode(vec, fields.get(i), state)));
      state.push(Elements.read(lifting, state, codec, fields));
    } else if (codec.hasText()) {
      throw new Unliftable("writes strings to a Vec");
    } else {
      store(Elements.write(state, codec.form(), value.getFirst()));
    }
  }

  void get(Class<?> type) {
    Exchange.requireReal(cell.dtype());
    state.push(Primitives.convert(load().getFirst(), type));
  }

  private List<Value> load() {
    return table.load(state.guard.value, cell.offset());
  }

  private void store(List<Value> fields) {
    lifting.tables.store(cell, state.guard, state.guard.value, cell.offset(), fields);
  }

  private List<Value> operand(Symbol number) {
    Value value = Primitives.valueOf(number);
    return Casts.convert(List.of(value), DTypes.of(value.type()), cell.dtype());
  }

  private void atomic(
      AtomicUpdate update, List<Symbol> arguments, Class<?> result, boolean resultUsed) {
    Atomics.check(update, cell.dtype(), result == double.class);
    if (resultUsed && cell.dtype().isFloat() && result != double.class) {
      throw new DTypeException(
          "the old value of a "
              + cell.dtype()
              + " element does not fit a long; pass the atomic method a double");
    }
    Value[] operands =
        Atomics.fit(
                update,
                DTypes.scalar(cell.dtype()),
                state.guard.value,
                arguments.stream().map(Primitives::number).toList())
            .toArray(Value[]::new);
    state.push(
        Primitives.convert(
            lifting.builder.atomic(
                state.guard.value, table.number(), cell.offset(), update, operands),
            result));
  }
}
