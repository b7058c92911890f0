package dev.fuselage.internal.ops.index;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Writes;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.ops.Assignments;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.ElementFunction;
import dev.fuselage.internal.ufunc.Elementwise;
import dev.fuselage.internal.ufunc.Neutral;
import dev.fuselage.internal.ufunc.Operand;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes by index. With repeated indices the last write wins, except in {@link #at}. */
public final class Scatters {
  private Scatters() {}

  /** {@code target[entries] = values}. */
  public static void set(NdArray target, List<?> entries, Object values) {
    if (Gathers.wholeMask(target, entries) instanceof NdArray mask) {
      NdArray given = Arguments.array(values, target.dtype());
      if (given.ndim() == 0) {
        Writes.update(target, present -> Nd.where(mask, given, present));
        return;
      }
    }
    ArrayHandle handle = ArrayHandle.of(target);
    Subscript subscript = new Subscript(handle.layout(), entries);
    if (subscript.isBasic()) {
      Assignments.assign(handle.view(subscript.rest()), values);
    } else {
      store(handle, subscript.offsets(), values, null);
    }
  }

  /** {@code target[entries] op= operand}: all are read, then all are written. */
  public static void update(
      NdArray target, List<?> entries, ElementFunction function, Object given) {
    Object operand = given instanceof Number ? given : Arguments.array(given);
    if (Gathers.wholeMask(target, entries) instanceof NdArray mask
        && isTotal(function, target, operand)) {
      Writes.update(target, present -> Nd.where(mask, apply(function, present, operand), present));
      return;
    }
    ArrayHandle handle = ArrayHandle.of(target);
    Subscript subscript = new Subscript(handle.layout(), entries);
    if (subscript.isBasic()) {
      NdArray view = handle.view(subscript.rest());
      Assignments.applyInto(view, function, view, operand);
    } else {
      NdArray offsets = subscript.offsets();
      NdArray changed = apply(function, Gathers.load(target, offsets), operand);
      store(handle, offsets, Views.broadcastTo(changed, offsets.shape()), null);
    }
  }

  /** Writes {@code values}, repeated as needed, to the elements that {@code indices} count to. */
  public static void put(NdArray target, Object indices, Object values) {
    ArrayHandle handle = ArrayHandle.of(target);
    NdArray offsets = Offsets.flat(Keys.indexArray(indices, false), handle.layout()).reshape(-1);
    NdArray given = Arguments.array(values, target.dtype()).reshape(-1);
    if (given.size() > 0) {
      boolean broadcasts = given.size() == 1 || given.size() == offsets.size();
      store(
          handle,
          offsets,
          broadcasts ? given : given.take(Forms.positions(offsets.size()).mod(given.size())),
          null);
    }
  }

  /**
   * A ufunc's {@code at}: applies {@code function} in place, once for each time an index occurs.
   */
  public static void at(
      ElementFunction function, NdArray target, List<?> entries, Object... others) {
    if (function.arity() != 1 + others.length) {
      throw new IllegalArgumentException(
          function.name()
              + " takes "
              + (function.arity() - 1)
              + " operands beside the target, not "
              + others.length);
    }
    ArrayHandle handle = ArrayHandle.of(target);
    Subscript subscript = new Subscript(handle.layout(), entries);
    Layout rest = subscript.rest();
    NdArray offsets =
        subscript.isBasic()
            ? Offsets.of(rest).add(rest.offset() - handle.layout().offset())
            : subscript.offsets();
    DType dtype = target.dtype();
    List<Operand> operands = new ArrayList<>(List.of(new Operand.Values(handle)));
    for (Object other : others) {
      operands.add(Operand.of(other));
    }
    Overload overload = Elementwise.overload(function, operands.toArray(new Operand[0]));
    List<NdArray> values = new ArrayList<>();
    for (int i = 1; i < operands.size(); i++) {
      values.add(
          Views.broadcastTo(operands.get(i).as(overload.parameters().get(i)), offsets.shape()));
    }
    if (overload.result().equals(dtype) && overload.parameters().equals(List.of(dtype, dtype))) {
      Neutral neutral = dtype == DType.FLOAT16 ? null : function.neutral();
      store(
          handle,
          offsets,
          values.getFirst(),
          new Combiner(overload.function(), neutral == null ? List.of() : neutral.bits(dtype)));
    } else {
      oneByOne(overload, target, offsets, values);
    }
  }

  private static NdArray apply(ElementFunction function, NdArray present, Object operand) {
    return Assignments.narrow(
        Elementwise.apply(function, present, operand), present.dtype(), function);
  }

  /**
   * Whether the operand is one value, and the function is harmless on elements that are not
   * selected.
   */
  private static boolean isTotal(ElementFunction function, NdArray target, Object operand) {
    if (function.arity() != 2 || (operand instanceof NdArray array && array.ndim() > 0)) {
      return false;
    }
    ScalarFunction body =
        Elementwise.overload(function, Operand.of(target), Operand.of(operand)).function();
    return !body.hasEffect() && !body.loops();
  }

  private static void store(
      ArrayHandle target, NdArray offsets, Object values, @Nullable Combiner combiner) {
    NdArray conformed = Assignments.conform(values, target.dtype(), offsets.shape());
    Writes.scatter(target, offsets.add(target.layout().offset()), conformed, combiner);
  }

  /**
   * For a function that does not keep to the target's dtype: one loop loads, computes and casts
   * back.
   */
  private static void oneByOne(
      Overload overload, NdArray target, NdArray offsets, List<NdArray> values) {
    DType dtype = target.dtype();
    Table changed = new Table(0, dtype);
    ScalarFunction loop =
        ScalarFunction.of(
            List.of(ScalarType.I64),
            (f, x) -> {
              f.loop(
                  x.getFirst().gt(0),
                  List.of(x.getFirst().like(0)),
                  (active, state) -> {
                    Value position = state.getFirst();
                    Table table = changed.next(DType.INT64);
                    Value offset = table.load(active, position.mul(Long.BYTES)).getFirst();
                    List<Value> arguments =
                        new ArrayList<>(
                            Casts.convert(
                                changed.load(active, offset),
                                dtype,
                                overload.parameters().getFirst()));
                    for (NdArray operand : values) {
                      table = table.next(operand.dtype());
                      arguments.addAll(
                          table.load(active, position.mul(operand.dtype().byteSize())));
                    }
                    List<Value> result =
                        f.inline(overload.function(), arguments, active, number -> number);
                    changed.store(active, offset, Casts.convert(result, overload.result(), dtype));
                    return new FunctionBuilder.Next(
                        position.add(1).lt(x.getFirst()), List.of(position.add(1)));
                  });
              return List.of();
            });
    List<NdArray> tables = new ArrayList<>(List.of(target, offsets.copy()));
    values.forEach(operand -> tables.add(operand.copy()));
    Writes.forEach(loop, List.of(Constants.of(offsets.size())), tables);
  }
}
