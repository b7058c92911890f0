package dev.fuselage.internal.record;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Converts many elements of one class and dtype at once. Only the first few take reflection. */
public final class Conversions {
  /** The frame holds a batch's Java values, and then its scalars. */
  private static final int VALUES = 0;

  private static final ScalarPlaces SCALARS = new ScalarPlaces(1, false);

  private final LazyStep storing = new LazyStep();
  private final LazyStep loading = new LazyStep();

  Conversions() {}

  /** A new vector of the values. */
  public static <T> NdArray store(ElementCodec<T> codec, Collection<? extends T> values) {
    Object[] all = values.toArray();
    Step step =
        isNarrow(codec)
            ? codec.conversions().storing.stepFor(all.length, () -> storing(codec))
            : null;
    if (step == null) {
      return storeEach(codec, all.length, i -> all[(int) i]);
    }
    Object[] frame = new Object[slotsOf(codec)];
    BatchWriter writer = new BatchWriter(codec, all.length, frame, SCALARS.first());
    for (int done = 0; done < all.length; ) {
      int count = Math.min(Batch.LENGTH, all.length - done);
      frame[VALUES] = Arrays.copyOfRange(all, done, done + count);
      step.repeat(frame, 0, count);
      writer.append(count);
      done += count;
    }
    return writer.finish();
  }

  /** The elements of a vector that a Java array can hold. */
  public static Object[] load(ElementCodec<?> codec, NdArray vector) {
    Object[] all = new Object[Math.toIntExact(vector.size())];
    Step step =
        isNarrow(codec)
            ? codec.conversions().loading.stepFor(all.length, () -> loading(codec))
            : null;
    if (step == null) {
      Arrays.setAll(all, loadEach(codec, vector)::apply);
      return all;
    }
    Object[] frame = new Object[slotsOf(codec)];
    BatchReader reader = new BatchReader(codec, vector, frame, SCALARS.first());
    for (int done = 0, count; (count = reader.next()) > 0; done += count) {
      // Stores into a young array skip the collector's barrier.
      frame[VALUES] = new Object[count];
      step.repeat(frame, 0, count);
      System.arraycopy(frame[VALUES], 0, all, done, count);
    }
    Reference.reachabilityFence(reader);
    return all;
  }

  /** Whether handles can take its elements: they have few scalars, and at least one. */
  public static boolean isNarrow(ElementCodec<?> codec) {
    return !Words.isWide(codec.dtype()) && DTypes.element(codec.dtype()).fieldCount() > 0;
  }

  /** A new vector of the value at each position, by reflection. */
  public static NdArray storeEach(
      ElementCodec<?> codec, long size, LongFunction<@Nullable Object> values) {
    Element element = DTypes.element(codec.dtype());
    Buffer buffer = Allocator.allocate(element, size);
    for (long i = 0; i < size; i++) {
      element.store(codec.encodeAny(values.apply(i)), buffer, i * element.byteSize());
    }
    return ArrayHandle.owning(codec.dtype(), new long[] {size}, buffer);
  }

  /** The element at each position of a vector as it is now, by reflection. */
  public static LongFunction<Object> loadEach(ElementCodec<?> codec, NdArray vector) {
    NdArray stored = vector.copy().eval();
    Layout layout = ArrayHandle.of(stored).layout();
    return i -> codec.read(stored, layout.offset() + i * layout.stride(0));
  }

  private static Step storing(ElementCodec<?> codec) {
    return Step.of(
        Handles.pipe(
            Handles.call(MethodHandles.arrayElementGetter(Object[].class), placeOfValue()),
            FormHandles.sink(codec, SCALARS, ElementCodec.NULL_ELEMENT)),
        slotsOf(codec));
  }

  private static Step loading(ElementCodec<?> codec) {
    return Step.of(
        Handles.pipe(
            FormHandles.source(codec, SCALARS), Handles.storeAt(Object[].class, placeOfValue())),
        slotsOf(codec));
  }

  private static int slotsOf(ElementCodec<?> codec) {
    return SCALARS.first() + Batch.slotsOf(codec);
  }

  private static List<MethodHandle> placeOfValue() {
    return List.of(Handles.entry(VALUES, Object[].class), Handles.INDEX);
  }
}
