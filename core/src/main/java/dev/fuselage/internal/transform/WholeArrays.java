package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Goes between the fields that a step has of a call, and the arrays, perhaps complex, they make.
 */
record WholeArrays(List<Integer> widths) {
  /** So many arrays of one dtype. */
  static WholeArrays alike(int arrayCount, int fieldCount) {
    return new WholeArrays(Collections.nCopies(arrayCount, fieldCount / arrayCount));
  }

  /** With a bit for each array, set if it is complex. */
  static WholeArrays byBits(int complex, int fieldCount) {
    return new WholeArrays(
        IntStream.range(0, fieldCount - Integer.bitCount(complex))
            .mapToObj(array -> 1 + (complex >> array & 1))
            .toList());
  }

  IntStream fieldNumbersOf(int array) {
    return IntStream.range(firstFieldOf(array), firstFieldOf(array + 1));
  }

  private int firstFieldOf(int array) {
    return widths.stream().limit(array).mapToInt(Integer::intValue).sum();
  }

  List<NdArray> join(List<NdArray> fields) {
    List<NdArray> arrays = new ArrayList<>();
    for (int array = 0; array < widths.size(); array++) {
      List<NdArray> parts = fieldsOf(array, fields);
      NdArray first = parts.getFirst();
      arrays.add(
          parts.size() == 1 ? first : Fields.join(first.dtype().promote(DType.COMPLEX64), parts));
    }
    return arrays;
  }

  /** The derivatives of some arrays, from those of their fields. */
  List<@Nullable NdArray> join(List<@Nullable NdArray> derivatives, List<NdArray> arrays) {
    List<@Nullable NdArray> joined = new ArrayList<>();
    for (NdArray array : arrays) {
      joined.add(Derivatives.joined(fieldsOf(joined.size(), derivatives), array));
    }
    return joined;
  }

  /** The reverse. Any further derivatives are left out. */
  List<@Nullable NdArray> split(List<? extends @Nullable NdArray> derivatives) {
    List<@Nullable NdArray> fields = new ArrayList<>();
    for (int array = 0; array < widths.size(); array++) {
      fields.addAll(
          derivatives.get(array) instanceof NdArray given
              ? Fields.split(given)
              : Derivatives.nulls(widths.get(array)));
    }
    return fields;
  }

  private <T extends @Nullable Object> List<T> fieldsOf(int array, List<T> fields) {
    return fields.subList(firstFieldOf(array), firstFieldOf(array + 1));
  }
}
