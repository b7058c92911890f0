package dev.fuselage.internal.io.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Strings as codes into their distinct values, which are sorted. Nobody writes to the codes. */
public final class Texts {
  public static final int GAP = -1;

  private static final int MOST_IN_BYTE = 0xFF;

  private final int[] codes;
  private final List<String> labels;

  /** The key settles most comparisons without a visit to the label, which is a cache miss. */
  private record Entry(long key, String label, int code) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      return key != other.key ? Long.compareUnsigned(key, other.key) : label.compareTo(other.label);
    }
  }

  private Texts(int[] codes, List<String> labels) {
    this.codes = codes;
    this.labels = Collections.unmodifiableList(labels);
  }

  public static Texts of(List<? extends @Nullable String> strings) {
    Map<String, Integer> known = new HashMap<>();
    List<String> labels = new ArrayList<>();
    int[] codes = new int[strings.size()];
    int row = 0;
    for (String string : strings) {
      int code = string == null ? GAP : known.computeIfAbsent(string, _ -> labels.size());
      if (string != null && code == labels.size()) {
        labels.add(string);
      }
      codes[row++] = code;
    }
    return of(codes, labels);
  }

  /** From codes into any list, whose items may repeat, go unused, or be null for a gap. */
  public static Texts of(int[] codes, List<? extends @Nullable String> dictionary) {
    Entry[] used = usedEntries(codes, dictionary);
    Arrays.parallelSort(used);
    List<String> labels = new ArrayList<>();
    int[] ranks = new int[dictionary.size()];
    Arrays.fill(ranks, GAP);
    for (int at = 0; at < used.length; at++) {
      if (at == 0 || used[at].compareTo(used[at - 1]) != 0) {
        labels.add(used[at].label());
      }
      ranks[used[at].code()] = labels.size() - 1;
    }
    int[] ranked = new int[codes.length];
    Arrays.setAll(ranked, row -> codes[row] == GAP ? GAP : ranks[codes[row]]);
    return new Texts(ranked, labels);
  }

  public int size() {
    return codes.length;
  }

  public int[] codes() {
    return codes;
  }

  public List<String> labels() {
    return labels;
  }

  public @Nullable String get(int row) {
    return codes[row] == GAP ? null : labels.get(codes[row]);
  }

  private static Entry[] usedEntries(int[] codes, List<? extends @Nullable String> dictionary) {
    boolean[] isUsed = new boolean[dictionary.size()];
    for (int code : codes) {
      if (code != GAP) {
        isUsed[code] = true;
      }
    }
    List<Entry> used = new ArrayList<>();
    int code = 0;
    for (String label : dictionary) {
      if (isUsed[code] && label != null) {
        used.add(new Entry(keyOf(label), label, code));
      }
      code++;
    }
    return used.toArray(Entry[]::new);
  }

  /** The first characters as bytes, up to one that is too large for that. */
  private static long keyOf(String label) {
    long key = 0;
    int last = 0;
    for (int at = 0; at < Math.min(label.length(), Long.BYTES) && last < MOST_IN_BYTE; at++) {
      last = Math.min(label.charAt(at), MOST_IN_BYTE);
      key |= (long) last << (Long.SIZE - Byte.SIZE * (at + 1));
    }
    return key;
  }
}
