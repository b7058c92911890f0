package dev.fuselage.internal.vec;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.cpu.threads.Interrupts;
import dev.fuselage.internal.lift.Lambdas;
import dev.fuselage.internal.lift.SortKey;
import dev.fuselage.internal.lift.Use;
import dev.fuselage.internal.memory.Headroom;
import dev.fuselage.internal.ops.order.Sorting;
import dev.fuselage.internal.record.Codes;
import dev.fuselage.internal.record.Conversions;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.ValueTypes;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sorts by a comparator that runs as plain Java. Where it only compares keys, Java computes each
 * key once, and the engine sorts those.
 */
final class PlainSorts {
  /** Integers in the order of {@link Double#compare}. */
  private static final ScalarFunction AS_JAVA_COMPARES =
      ScalarFunction.of(
          List.of(ScalarType.F64),
          (_, x) -> {
            Value bits = x.getFirst().bits();
            Value ordered = bits.xor(bits.shiftRight(Long.SIZE - 1).and(Long.MAX_VALUE));
            return List.of(x.getFirst().isNaN().select(bits.like(Long.MAX_VALUE), ordered));
          });

  private PlainSorts() {}

  /** The stable order of a vector that is in memory. */
  static <T> NdArray argsort(
      NdArray vector, ElementCodec<T> codec, Comparator<? super T> comparator, String reason) {
    NdArray order = vector.size() > 1 ? byKeys(vector, codec, comparator, reason) : null;
    order = order != null ? order : byObjects(vector, codec, comparator);
    ArrayHandle.of(order).noteFallback(reason);
    return Forms.onDeviceOf(List.of(vector), order);
  }

  private static @Nullable NdArray byKeys(
      NdArray vector, ElementCodec<?> codec, Comparator<?> comparator, String reason) {
    if (!(SortKey.of(comparator) instanceof List<SortKey> keys)) {
      return null;
    }
    List<NdArray> columns = new ArrayList<>();
    try {
      for (SortKey key : keys) {
        if (!(codecOf(key, vector, codec) instanceof ElementCodec<?> result)) {
          return null;
        }
        Use use = new Use(key.face(), List.of(codec), result.withNewLabels());
        columns.addAll(
            integersOf(Lambdas.mapWithin(reason, key.extractor(), use, List.of(vector)), key));
      }
      Reads.evaluate(columns); // a key that was compiled is lazy
    } catch (EvaluationInterruptedException interrupted) {
      throw interrupted;
    } catch (RuntimeException | AssertionError _) {
      return null; // the comparator asks for a later key only on a tie, and so may not meet this
    }
    return Sorting.lexsort(columns.reversed(), 0);
  }

  /** That of a key whose order is the engine's own, going by the first element's; or null. */
  @SuppressWarnings("unchecked") // the comparator takes these elements
  private static @Nullable ElementCodec<?> codecOf(
      SortKey key, NdArray vector, ElementCodec<?> codec) {
    if (key.face() != Function.class) {
      return ElementCodec.of(Lambdas.typeOf(key.extractor(), key.face()).returnType());
    }
    Object first = Conversions.load(codec, vector.slice(Index.to(1)))[0];
    Class<?> type = ElementCodec.classOf(((Function<Object, ?>) key.extractor()).apply(first));
    return type.isEnum()
            || MethodType.methodType(type).hasWrappers()
            || ValueTypes.dtypeOf(type) != null
        ? ElementCodec.of(type)
        : null;
  }

  private static List<NdArray> integersOf(Lambdas.Mapped keys, SortKey key) {
    NdArray array = Codes.in(keys.codec().labels().sorted(), keys.array(), keys.codec());
    return Columns.lazy(array).stream()
        .map(
            column ->
                column.dtype().isFloat()
                    ? Forms.map(
                        DType.INT64, AS_JAVA_COMPARES, List.of(column.astype(DType.FLOAT64)))
                    : column)
        .map(column -> key.descends() ? column.invert() : column)
        .toList();
  }

  @SuppressWarnings("unchecked") // the codec makes Ts
  private static <T> NdArray byObjects(
      NdArray vector, ElementCodec<T> codec, Comparator<? super T> comparator) {
    record Placed(Object element, int position) {}
    return Headroom.making(
        "the elements to sort",
        vector.size() * vector.dtype().byteSize(),
        () -> {
          Object[] elements = Conversions.load(codec, vector);
          Placed[] all = new Placed[elements.length];
          Arrays.setAll(all, i -> new Placed(elements[i], i));
          Arrays.sort(
              all,
              (a, b) -> {
                Interrupts.checkOwn();
                return comparator.compare((T) a.element, (T) b.element);
              });
          return Nd.array(Arrays.stream(all).mapToLong(Placed::position).toArray());
        });
  }
}
