package dev.fuselage.internal.record;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/** A few elements as a Java array for each scalar, in a {@link Step}'s frame. */
public final class Batch {
  /** The most elements in a batch. */
  public static final int LENGTH = Threshold.CONVERTED_AT_ONCE.intValue();

  final List<ScalarType> types;
  final Buffer[] columns;

  /** Takes its {@link #slotsOf slots} of the frame from {@code first} on. */
  Batch(ElementCodec<?> codec, long count, Object[] frame, int first) {
    this.types = DTypes.element(codec.dtype()).types();
    this.columns = new Buffer[types.size()];
    frame[first] = codec.dictionary();
    for (int i = 0; i < columns.length; i++) {
      frame[first + 1 + i] = JavaArrays.allocate(types.get(i), (int) Math.min(count, LENGTH));
      columns[i] = Buffer.ofArray(frame[first + 1 + i]);
    }
  }

  public static int slotsOf(ElementCodec<?> codec) {
    return 1 + DTypes.element(codec.dtype()).fieldCount();
  }
}
