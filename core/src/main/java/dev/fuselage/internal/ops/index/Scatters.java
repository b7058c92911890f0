package dev.fuselage.internal.ops.index;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.ParallelLoop;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.array.Writes;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Captures;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.ElementFunction;
import dev.fuselage.internal.ufunc.Elementwise;
import dev.fuselage.internal.ufunc.Neutral;
import dev.fuselage.internal.ufunc.Operand;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes by index. With repeated indices the last write wins, except in {@link #at}. */
public final class Scatters {
  private Scatters() {}

  /** {@code target[entries] = values}. */
  public static void set(NdArray target, List<?> entries, Object values) {
    if (Gathers.wholeMask(target, entries) instanceof NdArray mask
        && !Words.isWide(target.dtype())) {
      NdArray given = Arguments.array(values, target.dtype());
      // Values that were selected by this very mask, as in a[mask] *= 2, are already in their
      // places.
      NdArray spread =
          Forms.isSameSelection(Forms.filter(mask, mask), given)
              ? Forms.unfiltered(given).map(Forms.Unfiltered::values).orElse(null)
              : null;
      if (given.ndim() == 0 || (spread != null && Arrays.equals(spread.shape(), target.shape()))) {
        Writes.update(target, present -> Nd.where(mask, spread != null ? spread : given, present));
        return;
      }
    }
    ArrayHandle handle = ArrayHandle.of(target);
    Subscript subscript = new Subscript(handle.layout(), entries);
    if (subscript.isBasic()) {
      Assignments.assign(handle.view(subscript.rest()), values);
    } else if (subscript.ofTracedMask() instanceof Subscript.Candidates candidates) {
      TracedMasks.set(handle, candidates, values);
    } else if (Writes.isTracedPart(target)) {
      throughCopy(target, copy -> set(copy, entries, values));
    } else {
      store(handle, subscript.offsets(), values, null);
    }
  }

  /** Writes {@code values}, repeated as needed, to the elements that {@code indices} count to. */
  public static void put(NdArray target, Object indices, Object values) {
    if (Writes.isTracedPart(target)) {
      throughCopy(target, copy -> put(copy, indices, values));
      return;
    }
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
    if (Writes.isTracedPart(target)) {
      throughCopy(target, copy -> at(function, copy, entries, others));
      return;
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
    Neutral neutral = dtype == DType.FLOAT16 ? null : function.neutral();
    combine(
        handle,
        offsets,
        overload,
        neutral == null || !dtype.equals(overload.result()) ? List.of() : neutral.bits(dtype),
        values);
  }

  /**
   * Combines each value with the element of a vector at its index; {@code identity} is as for a
   * {@link Combiner}.
   */
  public static void combine(
      NdArray vector, NdArray indices, Overload operator, List<Long> identity, NdArray values) {
    if (Writes.isTracedPart(vector)) {
      throughCopy(vector, copy -> combine(copy, indices, operator, identity, values));
      return;
    }
    ArrayHandle handle = ArrayHandle.of(vector);
    combine(handle, Offsets.flat(indices, handle.layout()), operator, identity, List.of(values));
  }

  private static void combine(
      ArrayHandle target,
      NdArray offsets,
      Overload overload,
      List<Long> identity,
      List<NdArray> values) {
    DType dtype = target.dtype();
    if (overload.captures().isEmpty()
        && overload.result().equals(dtype)
        && overload.parameters().equals(List.of(dtype, dtype))) {
      // Private copies and atomics, which an identity permits, work on aligned elements only.
      boolean isAligned = target.layout().isAligned(dtype.byteSize());
      store(
          target,
          offsets,
          values.getFirst(),
          new Combiner(overload.function(), isAligned ? identity : List.of(), false));
    } else if (isTraced(target, offsets, overload, values)) {
      bySorting(overload, target, offsets, values);
    } else if (overload.captures().fallback() == null) {
      oneByOne(overload, target, offsets, values);
    } else {
      Device.cpu().withThreads(1).run(() -> oneByOne(overload, target, offsets, values));
      Reference.reachabilityFence(overload);
    }
  }

  private static void throughCopy(NdArray target, Consumer<NdArray> write) {
    NdArray copy = target.copy();
    write.accept(copy);
    target.assign(copy);
  }

  private static void store(
      ArrayHandle target, NdArray offsets, Object values, @Nullable Combiner combiner) {
    NdArray conformed = Assignments.conform(values, target.dtype(), offsets.shape());
    NdArray places = offsets.add(target.layout().offset());
    if (combiner == null && Words.isWide(target.dtype())) {
      Words words = Words.of(target.dtype());
      NdArray rows = words.view(conformed);
      if (words.hasPadding()) {
        rows = words.withPaddingOf(Gathers.loadRows(target, offsets), rows);
      }
      Writes.scatter(words.view(target), words.offsets(places), rows, null);
    } else {
      Writes.scatter(target, places, conformed, combiner);
    }
  }

  /** Only a loop lets a function see its own writes, in a target that it captured. */
  private static boolean isTraced(
      ArrayHandle target, NdArray offsets, Overload overload, List<NdArray> values) {
    Captures captures = overload.captures();
    return Tracing.isActive()
        && captures.tables().stream().noneMatch(target::sharesStorageWith)
        && Stream.of(List.of(target, offsets), values, captures.scalars(), captures.tables())
            .flatMap(List::stream)
            .anyMatch(array -> ArrayHandle.of(array).isSymbolic());
  }

  /** What {@link #oneByOne} does, in a form that can be traced. */
  private static void bySorting(
      Overload overload, ArrayHandle target, NdArray offsets, List<NdArray> values) {
    if (offsets.size() == 0) {
      return;
    }
    DType dtype = target.dtype();
    Overload update =
        overload.around(
            Stream.concat(Stream.of(dtype), values.stream().map(NdArray::dtype)).toList(),
            dtype,
            (inner, x) ->
                updated(
                    overload,
                    inner,
                    x.getFirst().getFirst().builder().constant(true),
                    dtype,
                    x.getFirst(),
                    x.stream().skip(1).flatMap(List::stream).toList()));
    long origin = target.layout().offset();
    SortedUpdates updates = new SortedUpdates(offsets.add(origin));
    NdArray before = Gathers.load(target, updates.places().sub(origin));
    Writes.scatter(target, updates.finalPlaces(), updates.apply(update, before, values), null);
  }

  /** Casts an element of the target for the function, and the result back. */
  private static List<Value> updated(
      Overload overload,
      Overload.Inner inner,
      Value guard,
      DType dtype,
      List<Value> element,
      List<Value> others) {
    List<Value> first = Casts.convert(element, dtype, overload.parameters().getFirst());
    return Casts.convert(inner.apply(guard, first, others), overload.result(), dtype);
  }

  /**
   * For a function that captures, or does not keep to the target's dtype: one loop loads, computes
   * and casts back.
   */
  private static void oneByOne(
      Overload overload, NdArray target, NdArray offsets, List<NdArray> values) {
    DType dtype = target.dtype();
    IndexedArray changed = new IndexedArray(overload.captures().tableCount(), dtype);
    Overload loop =
        overload.around(
            List.of(DType.INT64),
            dtype,
            (inner, x) -> {
              Value count = x.getFirst().getFirst();
              count
                  .builder()
                  .loop(
                      count.gt(0),
                      List.of(count.like(0)),
                      (active, state) -> {
                        Value position = state.getFirst();
                        IndexedArray table = changed.next(DType.INT64);
                        Value offset = table.load(active, position.mul(Long.BYTES)).getFirst();
                        List<Value> others = new ArrayList<>();
                        for (NdArray operand : values) {
                          table = table.next(operand.dtype());
                          others.addAll(
                              table.load(active, position.mul(operand.dtype().byteSize())));
                        }
                        List<Value> element = changed.load(active, offset);
                        changed.store(
                            active,
                            offset,
                            updated(overload, inner, active, dtype, element, others));
                        return new FunctionBuilder.Next(
                            position.add(1).lt(count), List.of(position.add(1)));
                      });
              return List.of();
            });
    List<NdArray> tables = new ArrayList<>(overload.captures().tables());
    Collections.addAll(tables, target, offsets.copy());
    values.forEach(operand -> tables.add(operand.copy()));
    new ParallelLoop(loop.function())
        .run(overload.captures().after(List.of(Constants.of(offsets.size()))), tables);
  }
}
