package dev.fuselage;

import dev.fuselage.internal.record.Labels;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.vec.Ranking;
import dev.fuselage.internal.vec.Relations;
import dev.fuselage.internal.vec.Searches;
import dev.fuselage.type.Casting;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
  private final Labels labels;
  private final Ranking<T> ranking;

  Ordered(Vec<T> vec, @Nullable Comparator<? super T> comparator) {
    this.vec = vec;
    this.labels = vec.codec().labels();
    this.ranking = Ranking.of(vec.codec(), comparator, Labels.EMPTY);
  }

  /** The position of the first least element, or -1 if there are none. */
  public long argmin() {
    Ranking<T> order = ranking();
    return isPlain() ? own(order).argmin().toLong() : Searches.least(order.before(), own(order));
  }

  /** The position of the first greatest element, or -1 if there are none. */
  public long argmax() {
    Ranking<T> order = ranking();
    return isPlain()
        ? own(order).argmax().toLong()
        : Searches.least(Relations.flipped(order.before()), own(order));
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
    Ranking<T> order = ranking();
    long descent =
        Searches.firstTrue(Relations.ofNeighbours(Relations.flipped(order.before()), own(order)));
    return descent < 0 ? vec.size() : descent + 1;
  }

  /** Whether no element comes before the one that precedes it. */
  public boolean isSorted() {
    return sortedUntil() == vec.size();
  }

  /** A stably sorted copy. */
  public Vec<T> sort() {
    if (!ranking.isNatural()) {
      return vec.gather(argsort());
    }
    Vec<T> sortable = vec.sortable();
    return sortable.with(Nd.sort(sortable.toNdArray()));
  }

  /** The positions that would sort the elements stably. */
  public Vec<Long> argsort() {
    Ranking<T> order = ranking();
    return Vec.positions(order.argsort(own(order)));
  }

  /** The first place where a value could be inserted. */
  public long lowerBound(T value) {
    return bounds(vec.repeating(value, 1), Side.LEFT).toLong();
  }

  /** The first place where each value could be inserted. */
  public Vec<Long> lowerBound(Vec<T> values) {
    return Vec.positions(bounds(values, Side.LEFT));
  }

  /** The last place where a value could be inserted. */
  public long upperBound(T value) {
    return bounds(vec.repeating(value, 1), Side.RIGHT).toLong();
  }

  /** The last place where each value could be inserted. */
  public Vec<Long> upperBound(Vec<T> values) {
    return Vec.positions(bounds(values, Side.RIGHT));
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
    Ranking<T> order = rankingWith(other.codec().labels());
    return Vec.positions(Searches.mergeOrder(order.before(), own(order), alike(order, other)));
  }

  /** Whether NumPy's own reduction gives the same answer: it does not for NaN. */
  private boolean isPlain() {
    return ranking.isNatural() && vec.dtype().isInteger() && vec.size() > 0;
  }

  private NdArray bounds(Vec<T> values, Side side) {
    Ranking<T> order = rankingWith(values.codec().labels());
    return Searches.bounds(order.before(), own(order), alike(order, values), side);
  }

  private Ranking<T> ranking() {
    return rankingWith(Labels.EMPTY);
  }

  /** Strings that are new to the order, be they written or sought, change the codes. */
  private Ranking<T> rankingWith(Labels others) {
    return others.isEmpty() && vec.codec().labels().size() == labels.size()
        ? ranking
        : Ranking.of(vec.codec(), ranking.comparator(), others);
  }

  private NdArray own(Ranking<T> order) {
    return order.operand(vec.toNdArray(), vec.codec());
  }

  private NdArray alike(Ranking<T> order, Vec<T> other) {
    Casts.require(other.dtype(), vec.dtype(), Casting.SAFE, "the other vector");
    return Casts.to(order.operand(other.toNdArray(), other.codec()), vec.dtype());
  }
}
