package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.gpu.internal.code.IndexBody;
import dev.fuselage.gpu.internal.code.KernelWriter;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A stable sort of rows of tuples by a byte of their keys at a time, from the lowest. */
final class RadixSort {
  private static final int DIGITS = 256;
  private static final int MOST_ITEMS = 15;

  /** The local memory that a work-item needs for counters. */
  private static final int COUNTER_BYTES = 40;

  /** The local memory that a group needs for where each digit starts. */
  private static final long BASES_BYTES = (long) DIGITS * Long.BYTES;

  private static final long ROWS = 0b10;

  private RadixSort() {}

  /** The unsigned integer that sorts as a number does: both zeros together, and all NaNs last. */
  static Value keyOf(Value value) {
    ScalarType type = value.type();
    if (type == ScalarType.BOOL || type.isUnsigned()) {
      return value.to(type.unsigned());
    }
    long sign = 1L << (type.bitSize() - 1);
    Value bits = value.bitcast(type.unsigned());
    Value signBit = value.builder().fromBits(bits.type(), sign);
    if (type.isSigned()) {
      return bits.xor(signBit);
    }
    Value magnitude = bits.and(signBit.not());
    Value isNaN = magnitude.gt(type.bitsOf(Double.POSITIVE_INFINITY));
    return isNaN.select(
        bits.like(0).not(),
        bits.lt(signBit).select(signBit.add(magnitude), signBit.sub(magnitude)));
  }

  /**
   * Sorts along the last axis by the first field.
   *
   * @param keyBits how many low bits of the keys may differ
   * @param outputs take the last of the sorted fields
   */
  static void add(
      Recipe recipe,
      long[] shape,
      List<? extends Input> fields,
      int keyBits,
      List<Access> outputs) {
    long lastAxis = 1L << (shape.length - 1);
    IndexBody source = IndexBody.reading(shape, lastAxis, fields);
    List<ScalarType> types = new ArrayList<>(source.producer().function().resultTypes());
    if (fields.getLast() instanceof Input.Position) {
      types.set(types.size() - 1, KernelWriter.indexType(source.length()));
      Producer wide = source.producer();
      source =
          new IndexBody(
              new Producer(
                  wide.space(),
                  converting(wide.function().parameters(), types),
                  wide.inputs(),
                  List.of()),
              lastAxis,
              List.of());
    }
    IndexBody sink =
        IndexBody.finishing(
            converting(types, outputs.stream().map(Access::type).toList()),
            List.of(),
            lastAxis,
            outputs);
    Pass pass = Pass.of(recipe, types, source);
    List<List<Access>> copies = new ArrayList<>();
    int passes = Math.max(1, Math.ceilDiv(keyBits, Byte.SIZE));
    for (int digit = 0; digit < passes - 1; digit++) {
      copies.add(digit < 2 ? recipe.scratch(types, shape) : copies.get(digit - 2));
      pass.add(source, digit, IndexBody.writing(lastAxis, copies.getLast()));
      source = IndexBody.reading(shape, lastAxis, copies.getLast());
    }
    pass.add(source, passes - 1, sink);
  }

  /** Returns its last arguments, as other types. */
  private static ScalarFunction converting(List<ScalarType> from, List<ScalarType> to) {
    return ScalarFunction.of(
        from,
        (_, x) ->
            IntStream.range(0, to.size())
                .mapToObj(i -> x.get(from.size() - to.size() + i).to(to.get(i)))
                .toList());
  }

  /** What all passes share. The counts are ordered by row, then digit, then tile. */
  private record Pass(
      Recipe recipe, List<ScalarType> types, int group, long items, long tiles, Access counts) {
    static Pass of(Recipe recipe, List<ScalarType> types, IndexBody source) {
      long tupleBytes = Element.of(types).byteSize();
      int group = recipe.groupSize(size -> BASES_BYTES + size * (3 * tupleBytes + COUNTER_BYTES));
      long room = (recipe.localBytes() - BASES_BYTES) / group - COUNTER_BYTES;
      long items = Math.min(MOST_ITEMS, (room / tupleBytes - 1) | 1);
      long tiles = Math.ceilDiv(source.length(), group * items);
      return new Pass(
          recipe,
          types,
          group,
          items,
          tiles,
          recipe.scratch(KernelWriter.indexType(source.length()), source.lines(), DIGITS * tiles));
    }

    void add(IndexBody source, int digit, IndexBody sink) {
      long groups = source.lines() * tiles;
      recipe.add(start(source, digit).finish(Skeleton.RADIX_COUNT, groups));
      IndexBody eachCount = IndexBody.reading(counts.layout().shape(), ROWS, List.of(counts));
      Scans.add(
          recipe,
          eachCount,
          Scans.counting(counts.type()),
          List.of(),
          IndexBody.writing(ROWS, List.of(counts)),
          false);
      recipe.add(start(source, digit).body("consume", sink).finish(Skeleton.RADIX_MOVE, groups));
    }

    private KernelWriter start(IndexBody source, int digit) {
      return recipe
          .newKernel(group, source.size())
          .define("ITEMS", items)
          .batch(items, source.producer().function())
          .pass("LENGTH", source.length())
          .pass("TILES", tiles)
          .pass("SHIFT", (long) digit * Byte.SIZE)
          .point("COUNTS", counts, counts.type())
          .tuple(types)
          .key(ScalarFunction.of(types.subList(0, 1), (_, x) -> List.of(keyOf(x.getFirst()))))
          .body("produce", source);
    }
  }
}
