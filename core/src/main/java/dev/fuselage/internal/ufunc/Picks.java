package dev.fuselage.internal.ufunc;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Words;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Numbers of one dtype at any offsets in a wide struct, read as rows like those of {@link Words}.
 */
public final class Picks {
  private final DType dtype;
  private final long[] offsets;
  private final long lowest;
  private final long highest;

  /** Divides the distance between any two offsets. */
  private final long step;

  /** There is at least one offset, in bytes. */
  public Picks(DType dtype, long[] offsets) {
    this.dtype = dtype;
    this.offsets = offsets;
    this.lowest = Arrays.stream(offsets).min().orElseThrow();
    this.highest = Arrays.stream(offsets).max().orElseThrow();
    this.step = Math.max(1, Arrays.stream(offsets).map(at -> at - lowest).reduce(0, Picks::gcd));
  }

  /** Where the rows of {@link #span} start in a struct. */
  public long lowest() {
    return lowest;
  }

  /** A view whose rows have these numbers among others, to load from. A bool is a byte there. */
  public ArrayHandle span(NdArray structs) {
    DType loaded = dtype == DType.BOOL ? DType.UINT8 : dtype;
    return view(structs, loaded, lowest, (highest - lowest) / step + 1, step);
  }

  /** A row of the numbers for each struct. */
  NdArray from(NdArray structs) {
    long gap = offsets.length > 1 ? offsets[1] - offsets[0] : 0;
    if (IntStream.range(0, offsets.length).allMatch(i -> offsets[i] == offsets[0] + i * gap)) {
      return view(structs, dtype, offsets[0], offsets.length, gap);
    }
    long[] positions = Arrays.stream(offsets).map(at -> (at - lowest) / step).toArray();
    return Casts.to(span(structs).take(positions, -1), dtype);
  }

  private static ArrayHandle view(NdArray structs, DType as, long first, long count, long gap) {
    ArrayHandle handle = ArrayHandle.of(structs);
    return handle.view(as, Words.rows(handle.layout().shifted(first), count, gap));
  }

  private static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
  }
}
