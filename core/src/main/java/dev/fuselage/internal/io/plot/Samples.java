package dev.fuselage.internal.io.plot;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.io.Blocks;
import dev.fuselage.internal.scalar.ScalarType;
import java.io.IOException;
import java.util.function.DoubleConsumer;

/** The elements of an array that is to be drawn, as doubles. */
final class Samples {
  private Samples() {}

  /** Gives them to {@code sink} in C order, without storing the array. */
  static void forEach(NdArray array, DoubleConsumer sink) throws IOException {
    ScalarType type = DTypes.scalar(array.dtype());
    Blocks.forEach(
        array,
        (elements, count) -> {
          for (long i = 0; i < count; i++) {
            sink.accept(type.toDouble(elements.get(type, i * type.byteSize())));
          }
        });
  }
}
