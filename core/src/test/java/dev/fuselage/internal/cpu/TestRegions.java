package dev.fuselage.internal.cpu;

import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.foreign.Arena;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Regions for tests of the hand-written algorithms. */
public final class TestRegions {
  private TestRegions() {}

  /** A dense region on the heap, whose elements have the given bits in C order. */
  public static Region of(ScalarType type, IntToLongFunction bits, long... shape) {
    int size = (int) Shapes.size(shape);
    Object array = JavaArrays.allocate(type, size);
    for (int i = 0; i < size; i++) {
      JavaArrays.set(array, i, bits.applyAsLong(i));
    }
    return new Region(Buffer.ofArray(array), type, Layout.dense(shape, type.byteSize()));
  }

  /** The same elements in native memory. */
  public static Region offHeap(Region dense) {
    Buffer buffer = Buffer.ofSegment(Arena.ofAuto().allocate(dense.buffer().byteSize()));
    Region copy = new Region(buffer, dense.type(), dense.layout());
    Copies.copy(dense, copy);
    return copy;
  }

  /** The same elements in Fortran order, with the last axis running backwards. */
  public static Region scrambled(Region dense) {
    int rank = dense.layout().rank();
    int[] reversed = IntStream.range(0, rank).map(axis -> rank - 1 - axis).toArray();
    Region storage = of(dense.type(), _ -> 0, dense.layout().permute(reversed).shape());
    long length = dense.layout().extent(rank - 1);
    Region copy =
        storage.with(storage.layout().permute(reversed).slice(rank - 1, length - 1, length, -1));
    Copies.copy(dense, copy);
    return copy;
  }

  /** The canonical bits of a dense region's elements. */
  public static long[] bits(Region dense) {
    ScalarType type = dense.type();
    return IntStream.range(0, (int) dense.layout().size())
        .mapToLong(i -> dense.buffer().get(type, (long) i * type.byteSize()))
        .toArray();
  }
}
