package dev.fuselage;

import dev.fuselage.error.DTypeException;
import dev.fuselage.function.Function2;
import dev.fuselage.internal.record.Labels;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.vec.Matches;
import dev.fuselage.type.DType;
import org.jspecify.annotations.Nullable;

/**
 * The pairs of elements whose keys are equal, one from each of two vectors, made by {@link
 * Vec#join}. Pairs come in the order of the left elements, and then of the right ones. A key that
 * is repeated on both sides gives every combination.
 *
 * {@snippet :
 * record Order(String ticker, int shares) {}
 * record Quote(String ticker, double price) {}
 * Vec<Order> orders = Vec.of(new Order("B", 10), new Order("X", 1), new Order("A", 2));
 * Vec<Quote> quotes = Vec.of(new Quote("A", 1.5), new Quote("B", 4));
 * Join<Order, Quote> priced = orders.join(quotes, Order::ticker, Quote::ticker);
 * assert priced.map((order, quote) -> order.shares() * quote.price()).toList().equals(List.of(40.0, 3.0));
 * assert priced.unmatchedLeft().get(0).ticker().equals("X");
 * }
 *
 * @param <L> the class of the left elements
 * @param <R> that of the right ones
 */
public final class Join<L, R> {
  private final Vec<L> left;
  private final Vec<R> right;
  private final Matches matches;

  /** What stands in for a missing right element, if left ones are kept without. */
  private final @Nullable Vec<R> filler;

  private Matches.@Nullable Pairs pairs;

  private Join(Vec<L> left, Vec<R> right, Matches matches, @Nullable Vec<R> filler) {
    this.left = left;
    this.right = right;
    this.matches = matches;
    this.filler = filler;
  }

  static <L, R> Join<L, R> of(Vec<L> left, Vec<R> right, Vec<?> leftKeys, Vec<?> rightKeys) {
    left.matching(leftKeys);
    right.matching(rightKeys);
    if (leftKeys.elementType() != rightKeys.elementType()
        && !(isWhole(leftKeys) && isWhole(rightKeys))) {
      throw new DTypeException(
          "the keys of a join must be of one class, but the left are %s and the right %s"
              .formatted(
                  leftKeys.elementType().getSimpleName(), rightKeys.elementType().getSimpleName()));
    }
    DType promoted = leftKeys.dtype().promote(rightKeys.dtype());
    // As Longs, uint64 and int64 are equal where their bits are.
    DType common = isWhole(leftKeys) && !promoted.isInteger() ? DType.INT64 : promoted;
    Labels labels = Vec.labelsOf(leftKeys, rightKeys);
    Matches matches =
        new Matches(
            Casts.to(leftKeys.in(labels).toNdArray(), common),
            Casts.to(rightKeys.in(labels).toNdArray(), common));
    return new Join<>(left.copy(), right.copy(), matches, null);
  }

  /** The number of pairs. */
  public long size() {
    return pairs().left().size();
  }

  /** The left element of each pair. */
  public Vec<L> left() {
    return left.gather(leftPositions());
  }

  /** The right element of each pair. */
  public Vec<R> right() {
    return (filler == null ? right : right.concat(filler)).gather(rightPositions());
  }

  /** The function of each pair. */
  public <V> Vec<V> map(Function2<? super L, ? super R, V> function) {
    return left().zip(right(), function);
  }

  /** Where each pair's left element is in its vector. */
  public Vec<Long> leftPositions() {
    return Vec.positions(pairs().left().copy());
  }

  /** Where each pair's right element is in its vector, or -1 for a {@link #keepingLeft filler}. */
  public Vec<Long> rightPositions() {
    return Vec.positions(pairs().right().copy());
  }

  /** The left elements whose keys are not on the right. */
  public Vec<L> unmatchedLeft() {
    return left.filter(matches.leftAlone().asVec(Boolean.class));
  }

  /** The right elements whose keys are not on the left. */
  public Vec<R> unmatchedRight() {
    return right.filter(matches.rightAlone().asVec(Boolean.class));
  }

  /**
   * The left outer join: each {@linkplain #unmatchedLeft unmatched} element is paired with this.
   */
  public Join<L, R> keepingLeft(R filler) {
    return new Join<>(left, right, matches, right.repeating(filler, 1));
  }

  private synchronized Matches.Pairs pairs() {
    if (pairs == null) {
      pairs = matches.pairs(filler != null);
    }
    return pairs;
  }

  private static boolean isWhole(Vec<?> keys) {
    return keys.dtype().isInteger() && Number.class.isAssignableFrom(keys.elementType());
  }
}
