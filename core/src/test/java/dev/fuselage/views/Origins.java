package dev.fuselage.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.type.DType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Random;

/** Matrices that depend on no other: generated, stored, or wraps of memory that they share. */
final class Origins {
  private final int rows;
  private final int columns;
  private final long[] heap;
  private final long[] heapModel;
  private final MemorySegment offHeap;
  private final long[] offHeapModel;

  Origins(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
    this.heap = new Random(1).longs(rows * columns, -50, 50).toArray();
    this.heapModel = heap.clone();
    this.offHeapModel = new Random(2).longs(2L * rows * columns, -50, 50).toArray();
    this.offHeap = Arena.ofAuto().allocateFrom(ValueLayout.JAVA_LONG, offHeapModel);
  }

  Modelled next(Random random) {
    int size = rows * columns;
    long fill = random.nextInt(9);
    int first = random.nextInt(size + 1);
    return switch (random.nextInt(9)) {
      case 0 -> made("full(" + fill + ")", Nd.full(new long[] {size}, fill), (_, _) -> fill);
      case 1 -> made("arange", Nd.arange(size), (i, j) -> i * columns + j);
      case 2 -> wrapped("wrap(heap)", Nd.wrap(heap), heapModel, 0);
      case 3 ->
          wrapped(
              "wrap(segment of heap)",
              Nd.wrap(MemorySegment.ofArray(heap), DType.INT64),
              heapModel,
              0);
      case 4 ->
          wrapped(
              "wrap(offHeap + " + first + ")",
              Nd.wrap(offHeap.asSlice(8L * first, 8L * size), DType.INT64),
              offHeapModel,
              first);
      default -> {
        long[] data = random.longs(size, -50, 50).toArray();
        yield made("array(random)", Nd.array(data), (i, j) -> data[i * columns + j]);
      }
    };
  }

  void assertWritesLanded() {
    assertThat(heap).isEqualTo(heapModel);
    assertThat(offHeap.toArray(ValueLayout.JAVA_LONG)).isEqualTo(offHeapModel);
  }

  private Modelled made(String text, NdArray flat, Modelled.Elements elements) {
    return Modelled.of(text, flat.reshape(rows, columns), rows, columns, elements);
  }

  private Modelled wrapped(String text, NdArray flat, long[] model, int first) {
    return Modelled.over(text, flat.reshape(rows, columns), model, first, rows, columns);
  }
}
