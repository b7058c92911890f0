package dev.fuselage.internal.record;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.RandomAccess;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Distinct strings, which never change. An array holds a string as its position here: its code.
 * Where the labels are sorted, codes compare as their strings do.
 */
public final class Labels extends AbstractList<String> implements RandomAccess {
  public static final Labels EMPTY = inOrder(new String[0]);

  private final String[] strings;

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

  /** The code that each of these has among sorted labels that include them all. */
  public int[] codesIn(Labels all) {
    Sorted known = sort();
    int[] codes = new int[size()];
    boolean areFew = size() < all.size() / Integer.SIZE;
    for (int rank = 0, at = 0; rank < codes.length; rank++, at++) {
      String string = known.labels.strings[rank];
      at = areFew ? all.codeOf(string) : at;
      while (!all.strings[at].equals(string)) {
        at++;
      }
      codes[known.codes == null ? rank : known.codes[rank]] = at;
    }
    return codes;
  }

  /** These, and then some that are not among them. */
  Labels plus(List<String> added) {
    String[] all = Arrays.copyOf(strings, size() + added.size());
    for (int i = 0; i < added.size(); i++) {
      all[size() + i] = added.get(i);
    }
    return new Labels(all);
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
    if (other == this) {
      return this;
    }
    if (other.size() > size()) {
      return other.merge(this);
    }
    List<String> merged = new ArrayList<>();
    int copied = 0;
    for (String string : other.strings) {
      int place = -Arrays.binarySearch(strings, copied, size(), string) - 1;
      if (place >= 0) {
        merged.addAll(subList(copied, place));
        merged.add(string);
        copied = place;
      }
    }
    if (merged.isEmpty()) {
      return this;
    }
    merged.addAll(subList(copied, size()));
    return inOrder(merged.toArray(String[]::new));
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
