package dev.fuselage;

import dev.fuselage.function.Operator;
import dev.fuselage.internal.vec.DenseKeys;
import dev.fuselage.internal.vec.PackedKeys;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The groups of equal keys in a vector, wherever they lie, made by {@link Vec#groups()}. Groups
 * come in the natural order of their keys, and the values of each keep their order.
 *
 * {@snippet :
 * Groups<Integer> groups = Vec.of(7, 2, 7).groups();
 * assert groups.keys().toList().equals(List.of(2, 7));
 * assert groups.reduce(Vec.of(1.0, 2.0, 3.0), Double::sum).toList().equals(List.of(2.0, 4.0));
 * }
 *
 * @param <K> the class of the keys
 */
public final class Groups<K> {
  private final Vec<K> keys;
  private final @Nullable PackedKeys packed;
  private final @Nullable DenseKeys dense;
  private @Nullable Sorted<K> sorted;

  private record Sorted<K>(Vec<Long> order, Runs<K> runs) {}

  Groups(Vec<K> keys) {
    this.keys = keys.sortable().copy();
    this.packed = PackedKeys.of(this.keys.toNdArray());
    this.dense = packed == null ? null : DenseKeys.of(packed);
  }

  /** The key of each group. */
  public Vec<K> keys() {
    return dense != null ? keys.with(dense.keys()) : sorted().runs().keys();
  }

  /** The size of each group. */
  public Vec<Long> counts() {
    return dense != null ? Vec.positions(dense.counts()) : sorted().runs().counts();
  }

  /** The values of each group, combined. */
  public <V> Vec<V> reduce(Vec<V> values, Operator<V> operator) {
    Vec<V> ready = values.readyFor(operator);
    NdArray array = keys.matching(ready);
    if (dense != null && ready.bind(operator).captures().isEmpty()) {
      return ready.with(ready.fold(operator, bound -> dense.reduce(bound, array)));
    }
    return sorted().runs().reduce(values.gather(sorted().order()), operator);
  }

  /** The values of each group, as views of one vector. */
  public <V> List<Vec<V>> collect(Vec<V> values) {
    Vec<V> grouped = values.with(keys.matching(values)).gather(sorted().order());
    long[] ends = counts().toNdArray().cumsum().toLongArray();
    return IntStream.range(0, ends.length)
        .mapToObj(group -> grouped.slice(group == 0 ? 0 : ends[group - 1], ends[group]))
        .toList();
  }

  private synchronized Sorted<K> sorted() {
    if (sorted == null) {
      Vec<Long> order =
          packed != null && !keys.dtype().isScalar()
              ? Vec.positions(Nd.argsort(packed.numbers()))
              : keys.ordered().argsort();
      sorted =
          new Sorted<>(order, (keys.dtype().isScalar() ? keys.sort() : keys.gather(order)).runs());
    }
    return sorted;
  }
}
