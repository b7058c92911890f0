package dev.fuselage.internal.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Parts of lists, such as a step's arguments, given by their positions. */
public final class Subsets {
  private Subsets() {}

  /** The elements of a list at some positions. */
  public static <T> List<T> pick(List<T> all, BitSet positions) {
    return positions.stream().mapToObj(all::get).toList();
  }

  /** A copy of a list with other elements at some positions. */
  public static <T> List<T> replaced(List<T> list, BitSet positions, List<? extends T> others) {
    List<T> changed = new ArrayList<>(list);
    Iterator<? extends T> next = others.iterator();
    positions.stream().forEach(position -> changed.set(position, next.next()));
    return changed;
  }

  /** The positions of the elements that pass a test. */
  public static <T extends @Nullable Object> BitSet where(List<T> all, Predicate<T> test) {
    BitSet found = new BitSet();
    for (int i = 0; i < all.size(); i++) {
      found.set(i, test.test(all.get(i)));
    }
    return found;
  }

  /** The positions in a range that a set has, numbered as they are. */
  public static BitSet within(BitSet positions, int from, int to) {
    BitSet some = positions.get(0, to);
    some.clear(0, from);
    return some;
  }

  /** Adds to a set what follows from it, until nothing more does. */
  public static BitSet grown(BitSet start, UnaryOperator<BitSet> following) {
    BitSet all = (BitSet) start.clone();
    for (int before = -1; all.cardinality() > before; ) {
      before = all.cardinality();
      all.or(following.apply(all));
    }
    return all;
  }
}
