package dev.fuselage;

import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.internal.vec.Relations;
import dev.fuselage.internal.vec.Searches;
import dev.fuselage.type.Casting;
import java.util.Optional;

/**
 * A {@link Vec} together with an order, made by {@link Vec#ordered()}. The searches and the merges
 * take it that the elements are sorted in that order.
 *
 * {@snippet :
 * Vec<Integer> v = Vec.of(1, 3, 3, 8);
 * assert v.ordered().isSorted() && v.ordered().upperBound(3) == 3;
 * assert v.ordered((a, b) -> b - a).argmin() == 3;
 * }
 *
 * @param <T> the class of the elements
 */
public final class Ordered<T> {
  private final Vec<T> vec;
  private final NdArray array;
  private final Overload before;
  private final boolean natural;

  Ordered(Vec<T> vec, Overload before, boolean natural) {
    this.vec = vec;
    this.array = vec.toNdArray();
    this.before = before;
    this.natural = natural;
  }

  /** The position of the first least element, or -1 if there are none. */
  public long argmin() {
    return isPlain() ? array.argmin().toLong() : Searches.least(before, array);
  }

  /** The position of the first greatest element, or -1 if there are none. */
  public long argmax() {
    return isPlain() ? array.argmax().toLong() : Searches.least(Relations.flipped(before), array);
  }

  /** The first least element. */
  public Optional<T> min() {
    return Optional.of(argmin()).filter(position -> position >= 0).map(vec::get);
  }

  /** The first greatest element. */
  public Optional<T> max() {
    return Optional.of(argmax()).filter(position -> position >= 0).map(vec::get);
  }

  /** The length of the longest sorted prefix. */
  public long sortedUntil() {
    long descent = Searches.firstTrue(Relations.ofNeighbours(Relations.flipped(before), array));
    return descent < 0 ? vec.size() : descent + 1;
  }

  /** Whether no element comes before the one that precedes it. */
  public boolean isSorted() {
    return sortedUntil() == vec.size();
  }

  /** A stably sorted copy. */
  public Vec<T> sort() {
    return natural ? vec.with(Nd.sort(array)) : vec.gather(argsort());
  }

  /** The positions that would sort the elements stably. */
  public Vec<Long> argsort() {
    return Vec.positions(natural ? Nd.argsort(array) : Relations.argsort(before, array));
  }

  /** The first place where a value could be inserted. */
  public long lowerBound(T value) {
    return Searches.bounds(before, array, vec.constant(value), Side.LEFT).toLong();
  }

  /** The first place where each value could be inserted. */
  public Vec<Long> lowerBound(Vec<T> values) {
    return Vec.positions(Searches.bounds(before, array, alike(values), Side.LEFT));
  }

  /** The last place where a value could be inserted. */
  public long upperBound(T value) {
    return Searches.bounds(before, array, vec.constant(value), Side.RIGHT).toLong();
  }

  /** The last place where each value could be inserted. */
  public Vec<Long> upperBound(Vec<T> values) {
    return Vec.positions(Searches.bounds(before, array, alike(values), Side.RIGHT));
  }

  /** Whether an element is equal to a value, found by bisection. */
  public boolean contains(T value) {
    return lowerBound(value) < upperBound(value);
  }

  /** Whether an element is equal to each value. */
  public Vec<Boolean> contains(Vec<T> values) {
    return lowerBound(values).toNdArray().less(upperBound(values).toNdArray()).asVec(Boolean.class);
  }

  /** The sorted elements of both vectors. Of equal ones, this vector's come first. */
  public Vec<T> merge(Vec<T> other) {
    return vec.concat(other).gather(mergeOrder(other));
  }

  /** The positions in this vector, followed by the other, from which {@link #merge} gathers. */
  public Vec<Long> mergeOrder(Vec<T> other) {
    return Vec.positions(Searches.mergeOrder(before, array, alike(other)));
  }

  /** Whether NumPy's own reduction gives the same answer: it does not for NaN. */
  private boolean isPlain() {
    return natural && array.dtype().isInteger() && array.size() > 0;
  }

  private NdArray alike(Vec<T> other) {
    Casts.require(other.dtype(), array.dtype(), Casting.SAFE, "the other vector");
    return Casts.to(other.toNdArray(), array.dtype());
  }
}
