package dev.fuselage.internal.record;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/**
 * A few elements in a {@link Step}'s frame, as a run of a Java array for each scalar. The arrays
 * are a vector's own columns where they can be, and otherwise scratch.
 */
public final class Batch {
  /** The most elements in a batch. */
  public static final int LENGTH = Threshold.CONVERTED_AT_ONCE.intValue();

  private final List<ScalarType> types;
  private final Object[] frame;
  private final ScalarPlaces places;
  private final int[] start = {0};

  /** Takes its {@link #slotsOf slots} of the frame from {@code first} on. */
  Batch(ElementCodec<?> codec, Object[] frame, int first) {
    this.types = DTypes.element(codec.dtype()).types();
    this.frame = frame;
    this.places = new ScalarPlaces(first, false);
    places.prepare(frame, codec);
    frame[places.startSlot()] = start;
  }

  public static int slotsOf(ElementCodec<?> codec) {
    return 2 + DTypes.element(codec.dtype()).fieldCount();
  }

  List<ScalarType> types() {
    return types;
  }

  /** Lies in these columns from now on, and tells so, if they are all Java arrays. */
  boolean tryToLieIn(List<Buffer> columns) {
    for (int i = 0; i < columns.size(); i++) {
      if (!(columns.get(i).arrayOnHost(types.get(i)) instanceof Object array)) {
        return false;
      }
      frame[places.columnSlot(i)] = array;
    }
    return true;
  }

  /** Lies in new scratch, for a vector of this size. */
  List<Buffer> lieInScratch(long size) {
    int length = (int) Math.min(size, LENGTH);
    List<Buffer> scratch =
        types.stream().map(type -> Buffer.ofArray(JavaArrays.allocate(type, length))).toList();
    tryToLieIn(scratch);
    return scratch;
  }

  /** Starts at this index of its arrays. */
  void moveTo(long index) {
    start[0] = Math.toIntExact(index);
  }
}
