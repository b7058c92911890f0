package dev.fuselage.internal.ufunc;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Casts and built-in ufuncs on {@linkplain Words wide structs}. All the numbers of one dtype are
 * treated together, as an axis, so that the work has a few kernels however many fields there are.
 */
final class WideStructs {
  private WideStructs() {}

  /** The numbers that a cast takes from one dtype to another. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Group(Picks sources, DType dtype, long[] targets) {}

  /** The function's result, or null if it is not on wide structs. */
  static @Nullable ArrayHandle apply(Builtin function, Operand[] operands) {
    int count = operands.length;
    if (!(operands[count - 1].type().dtype() instanceof StructType last)
        || !List.of("where", "equal", "not_equal").contains(function.name())) {
      return null;
    }
    DType dtype = operands[count - 2].type().dtype().promote(last);
    if (!Words.isWide(dtype)) {
      return null;
    }
    NdArray first = operands[count - 2].as(dtype);
    NdArray second = operands[count - 1].as(dtype);
    if (function == Builtin.WHERE) {
      return where(operands[0].as(DType.BOOL), first, second);
    }
    NdArray equal = equal(first, second);
    return ArrayHandle.of(function.name().equals("equal") ? equal : equal.logicalNot());
  }

  /** A cast that is possible, between two dtypes of which one is wide. */
  static ArrayHandle cast(NdArray array, DType dtype) {
    Shapes.check(array.shape(), dtype.byteSize());
    List<Group> groups = groups(array.dtype(), dtype);
    long lowBits = dtype.byteSize();
    for (Group group : groups) {
      lowBits |= Arrays.stream(group.targets).reduce(group.dtype.byteSize(), (a, b) -> a | b);
    }
    boolean alike = groups.size() == 1 && lowBits % groups.getFirst().dtype.byteSize() == 0;
    DType unit = alike ? groups.getFirst().dtype : DTypes.of(Words.widestDividing(lowBits));
    return Casts.copy(Words.join(rowsOf(array, groups, unit, dtype), dtype, array.shape()), dtype);
  }

  /** Casts each group, lays them side by side, and then puts their units in the target's order. */
  private static NdArray rowsOf(NdArray array, List<Group> groups, DType unit, DType dtype) {
    int[] order = new int[Math.toIntExact(dtype.byteSize() / unit.byteSize())];
    Arrays.fill(order, -1);
    Layout elements = Layout.dense(array.shape(), 1);
    List<NdArray> parts = new ArrayList<>();
    int used = 0;
    for (Group group : groups) {
      int width = (int) (group.dtype.byteSize() / unit.byteSize());
      for (long target : group.targets) {
        for (int i = 0; i < width; i++) {
          order[(int) (target / unit.byteSize()) + i] = used++;
        }
      }
      long[] shape = Words.rows(elements, (long) width * group.targets.length, 1).shape();
      parts.add(Words.join(Casts.copy(group.sources.from(array), group.dtype), unit, shape));
    }
    if (used < order.length) {
      // The last unit, which index -1 takes.
      parts.add(Nd.zeros(unit, Words.rows(elements, 1, 1).shape()));
    }
    NdArray rows = parts.size() == 1 ? parts.getFirst() : Nd.concatenate(parts, -1);
    return IntStream.range(0, order.length).allMatch(i -> order[i] == i)
        ? rows
        : rows.take(order, -1);
  }

  private static ArrayHandle where(NdArray condition, NdArray first, NdArray second) {
    long[] shape = Nd.broadcastShapes(condition.shape(), first.shape(), second.shape());
    Words words = Words.of(first.dtype());
    NdArray chosen =
        Nd.where(
            Words.column(condition, shape), words.view(first, shape), words.view(second, shape));
    return Words.join(words.withoutPadding(chosen), first.dtype(), shape);
  }

  private static NdArray equal(NdArray first, NdArray second) {
    long[] shape = Nd.broadcastShapes(first.shape(), second.shape());
    NdArray equal = Nd.asarray(true);
    for (Group group : groups(first.dtype(), first.dtype())) {
      NdArray left = group.sources.from(first.broadcastTo(shape));
      equal = equal.logicalAnd(left.equal(group.sources.from(second.broadcastTo(shape))).all(-1));
    }
    return Words.join(equal, DType.BOOL, shape);
  }

  private static List<Group> groups(DType from, DType to) {
    record Offsets(LongStream.Builder sources, LongStream.Builder targets) {}
    Map<List<DType>, Offsets> byTypes = new LinkedHashMap<>();
    NumberPairs.forEach(
        from,
        to,
        (source, target) -> {
          if (source != null) {
            Offsets offsets =
                byTypes.computeIfAbsent(
                    List.of(source.dtype(), target.dtype()),
                    _ -> new Offsets(LongStream.builder(), LongStream.builder()));
            offsets.sources.add(source.offset());
            offsets.targets.add(target.offset());
          }
        });
    List<Group> groups = new ArrayList<>();
    byTypes.forEach(
        (types, offsets) ->
            groups.add(
                new Group(
                    new Picks(types.getFirst(), offsets.sources.build().toArray()),
                    types.getLast(),
                    offsets.targets.build().toArray())));
    return groups;
  }
}
