package dev.fuselage.internal.record;

import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.internal.memory.Headroom;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Threshold;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The elements of a vector as a Java stream or list. */
public final class ElementStreams {
  private static final long PART = Threshold.STREAMED.value();

  private ElementStreams() {}

  /** The elements as they are now, in order, computed a part at a time. */
  @SuppressWarnings("unchecked") // the codec makes Ts
  public static <T> Stream<T> of(ElementCodec<T> codec, NdArray vector) {
    return (Stream<T>)
        parts(vector.copy(), PART)
            .flatMap(part -> parts(Columns.settled(part), Batch.LENGTH))
            .flatMap(batch -> elementsOf(codec, batch));
  }

  /** All of them, in a list that cannot be changed. */
  @SuppressWarnings("unchecked") // the codec makes Ts
  public static <T> List<T> listOf(ElementCodec<T> codec, NdArray vector) {
    if (vector.size() > JavaArrays.MAX_LENGTH) {
      throw new IllegalArgumentException("a list cannot hold " + vector.size() + " elements");
    }
    return Headroom.making(
        "a list of the elements",
        vector.size() * vector.dtype().byteSize(),
        () ->
            (List<T>) Collections.unmodifiableList(Arrays.asList(Conversions.load(codec, vector))));
  }

  /** An element that cannot be read throws only if the stream gets as far. */
  private static Stream<Object> elementsOf(ElementCodec<?> codec, NdArray batch) {
    try {
      return Arrays.stream(Conversions.load(codec, batch));
    } catch (EvaluationInterruptedException interrupted) {
      throw interrupted;
    } catch (RuntimeException | AssertionError _) {
      return parts(batch, 1).map(one -> Conversions.load(codec, one)[0]);
    }
  }

  private static Stream<NdArray> parts(NdArray vector, long length) {
    return LongStream.range(0, Math.ceilDiv(vector.size(), length))
        .mapToObj(i -> vector.slice(Index.range(i * length, (i + 1) * length)));
  }
}
