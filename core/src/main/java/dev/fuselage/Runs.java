package dev.fuselage;

import dev.fuselage.function.Operator;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.internal.vec.Folds;
import dev.fuselage.internal.vec.Relations;
import dev.fuselage.type.DType;

/**
 * The runs of equal neighbours in a vector of keys, made by {@link Vec#runs()}. Its methods work
 * run by run on a vector of values, one for each key.
 *
 * {@snippet :
 * Runs<Integer> runs = Vec.of(7, 7, 2, 7).runs();
 * assert runs.keys().toList().equals(List.of(7, 2, 7));
 * assert runs.reduce(Vec.of(1, 2, 3, 4), Integer::sum).toList().equals(List.of(3, 3, 4));
 * }
 *
 * @param <K> the class of the keys
 */
public final class Runs<K> {
  private final Vec<K> keys;
  private final NdArray heads;
  private final NdArray tails;

  Runs(Vec<K> keys, Overload same) {
    this.keys = keys.copy();
    NdArray end = Nd.ones(DType.BOOL, Math.min(keys.size(), 1));
    NdArray borders =
        Nd.concatenate(end, Relations.ofNeighbours(same, keys.toNdArray()).logicalNot(), end);
    this.heads = borders.slice(Index.to(-1));
    this.tails = borders.slice(Index.from(1));
  }

  /** The first key of each run. */
  public Vec<K> keys() {
    return first(keys);
  }

  /** The position at which each run starts. */
  public Vec<Long> starts() {
    return Vec.positions(Nd.flatnonzero(heads));
  }

  /** The length of each run. */
  public Vec<Long> counts() {
    return Vec.positions(Nd.flatnonzero(tails).sub(Nd.flatnonzero(heads)).add(1));
  }

  /** The first value of each run. */
  public <V> Vec<V> first(Vec<V> values) {
    return values.with(keys.matching(values).get(heads));
  }

  /** The values of each run, combined. */
  public <V> Vec<V> reduce(Vec<V> values, Operator<V> operator) {
    Vec<V> scanned = scan(values, operator);
    return scanned.with(scanned.toNdArray().get(tails));
  }

  /** Each value combined with those before it in its run. */
  public <V> Vec<V> scan(Vec<V> values, Operator<V> operator) {
    Vec<V> ready = values.readyFor(operator);
    return ready.with(
        ready.fold(operator, bound -> Folds.scanSegments(bound, heads, keys.matching(ready))));
  }

  /** At each position, {@code first} combined with the values before that position in its run. */
  public <V> Vec<V> exclusiveScan(Vec<V> values, V first, Operator<V> operator) {
    Vec<V> ready = values.covering(first);
    return scan(
        ready.with(Nd.where(heads, ready.constant(first), Nd.roll(keys.matching(ready), 1))),
        operator);
  }
}
