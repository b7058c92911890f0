package dev.fuselage.internal.record;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Distinct strings, which never change. An array holds a string as its position here: its code.
 * Where the labels are sorted, codes compare as their strings do.
 */
public final class Labels extends AbstractList<String> implements RandomAccess {
  public static final Labels EMPTY = inOrder(new String[0]);

  /** So few are compared quickly, as a lambda's literals must be, which are new at each call. */
  private static final int FEW = 16;

  private final String[] strings;
  private final Derivations derivations = new Derivations();

  /** Found when first needed, since many vectors never compare their strings. */
  private volatile @Nullable Sorted sorted;

  /** The same strings in order, and the code that each of those has here, unless it is its own. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Sorted(Labels labels, int @Nullable [] codes) {}

  private Labels(String[] strings) {
    this.strings = strings;
  }

  /**
   * A copy of a user's labels.
   *
   * @throws IllegalArgumentException if one is repeated
   */
  public static Labels of(List<String> given) {
    if (given instanceof Labels labels) {
      return labels;
    }
    String[] strings = List.copyOf(given).toArray(String[]::new);
    if (ascend(strings)) {
      return inOrder(strings);
    }
    Set<String> seen = new HashSet<>();
    for (String label : strings) {
      if (!seen.add(label)) {
        throw new IllegalArgumentException(
            "the label \"" + label + "\" is repeated, at position " + seen.size());
      }
    }
    return new Labels(strings);
  }

  /** The sorted labels of them all. They are the first one's own, if that is sorted and has all. */
  public static Labels union(List<Labels> parts) {
    return parts.stream().map(Labels::sorted).reduce(Labels::merge).orElse(EMPTY);
  }

  @Override
  public String get(int code) {
    return strings[code];
  }

  @Override
  public int size() {
    return strings.length;
  }

  /** The code of a string, or -1. */
  public int codeOf(String string) {
    Sorted known = sort();
    int rank = Arrays.binarySearch(known.labels.strings, string);
    return rank < 0 ? -1 : known.codes == null ? rank : known.codes[rank];
  }

  public Labels sorted() {
    return sort().labels;
  }

  /** Something that depends only on these and a key, and that is not computed again at once. */
  public <T> T derived(Object key, Supplier<T> compute) {
    return derivations.get(key, compute);
  }

  /** Stands for these in a key, where comparing them all would take too long. */
  Object asKey() {
    return size() <= FEW ? List.of(strings) : derivations;
  }

  /**
   * The code that each of these has among others. It is -1 for one that they lack, as they do if
   * another thread has just written it to another part of the vector.
   */
  int[] codesIn(Labels all) {
    Sorted known = sort();
    int[] codes = new int[size()];
    boolean walks = size() >= all.size() / Integer.SIZE && all.sort().codes == null;
    for (int rank = 0, at = 0; rank < codes.length; rank++, at++) {
      String string = known.labels.strings[rank];
      while (walks && at < all.size() && !all.strings[at].equals(string)) {
        at++;
      }
      walks &= at < all.size();
      codes[known.codes == null ? rank : known.codes[rank]] = walks ? at : all.codeOf(string);
    }
    return codes;
  }

  /** These, and then some that are not among them. */
  Labels plus(List<String> added) {
    Labels tail = new Labels(added.toArray(String[]::new));
    Labels all = new Labels(Arrays.copyOf(strings, size() + tail.size()));
    System.arraycopy(tail.strings, 0, all.strings, size(), tail.size());
    if (tail.size() < size()) { // these are in order already, so the few need only be merged in
      Labels inOrder = sorted().mergeAnew(tail.sorted());
      int[] codes = new int[all.size()];
      int code = 0;
      for (Labels part : List.of(this, tail)) {
        for (int rank : part.codesIn(inOrder)) {
          codes[rank] = code++;
        }
      }
      all.sorted = new Sorted(inOrder, codes);
    }
    return all;
  }

  private Sorted sort() {
    Sorted known = sorted;
    if (known == null) {
      known = ascend(strings) ? new Sorted(this, null) : sortAnew();
      sorted = known;
    }
    return known;
  }

  private Sorted sortAnew() {
    record Coded(String string, int code) {}
    Coded[] all = new Coded[size()];
    Arrays.setAll(all, code -> new Coded(strings[code], code));
    Arrays.sort(all, Comparator.comparing(Coded::string));
    return new Sorted(
        inOrder(Arrays.stream(all).map(Coded::string).toArray(String[]::new)),
        Arrays.stream(all).mapToInt(Coded::code).toArray());
  }

  /** Of two that are sorted. Either stands for the result where it has all the other's. */
  @SuppressWarnings({"ReferenceEquality", "UndefinedEquals"}) // only a short cut
  private Labels merge(Labels other) {
    if (other == this || other.isEmpty()) {
      return this;
    }
    return other.size() > size()
        ? other.merge(this)
        : derived(List.of("merged with", other.asKey()), () -> mergeAnew(other));
  }

  private Labels mergeAnew(Labels other) {
    String[] lacking = new String[other.size()];
    int[] places = new int[other.size()];
    int count = 0;
    for (String string : other.strings) {
      int place = -Arrays.binarySearch(strings, string) - 1;
      if (place >= 0) {
        lacking[count] = string;
        places[count++] = place;
      }
    }
    if (count == 0) {
      return this;
    }
    String[] merged = new String[size() + count];
    int copied = 0;
    for (int i = 0; i < count; copied = places[i++]) {
      System.arraycopy(strings, copied, merged, copied + i, places[i] - copied);
      merged[places[i] + i] = lacking[i];
    }
    System.arraycopy(strings, copied, merged, copied + count, size() - copied);
    return inOrder(merged);
  }

  private static Labels inOrder(String[] strings) {
    Labels labels = new Labels(strings);
    labels.sorted = new Sorted(labels, null);
    return labels;
  }

  private static boolean ascend(String[] strings) {
    for (int i = 1; i < strings.length; i++) {
      if (strings[i - 1].compareTo(strings[i]) >= 0) {
        return false;
      }
    }
    return true;
  }
}
