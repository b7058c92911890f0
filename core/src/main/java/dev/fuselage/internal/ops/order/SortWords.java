package dev.fuselage.internal.ops.order;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/** The order of structs as that of a few numbers, which sort by their digits and not by merging. */
final class SortWords {
  private SortWords() {}

  /** Neighbouring integers share a word, and a float has its own. The first word counts most. */
  static List<NdArray> of(NdArray structs) {
    List<NdArray> words = new ArrayList<>();
    long room = 0;
    for (NdArray column : Columns.lazy(structs)) {
      long bits = column.dtype().byteSize() * Byte.SIZE;
      if (column.dtype().isFloat() || bits == Long.SIZE) {
        words.add(column);
        room = 0;
      } else if (bits <= room) {
        words.add(words.removeLast().leftShift(bits).add(fromZero(column, bits)));
        room -= bits;
      } else {
        words.add(column.astype(DType.INT64));
        // A sign takes no more room, but an unsigned number must stay clear of it.
        room = Long.SIZE - bits - (column.dtype().kind() == DType.Kind.SIGNED ? 0 : 1);
      }
    }
    return words;
  }

  private static NdArray fromZero(NdArray column, long bits) {
    NdArray wide = column.astype(DType.INT64);
    return column.dtype().kind() == DType.Kind.SIGNED ? wide.add(1L << (bits - 1)) : wide;
  }
}
