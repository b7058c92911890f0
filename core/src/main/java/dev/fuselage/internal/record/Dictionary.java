package dev.fuselage.internal.record;

import dev.fuselage.error.DTypeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The strings of one array, which its views share. Writing a new string adds it, and no code ever
 * changes its meaning.
 */
public final class Dictionary {
  /** That of an array outside a {@code Vec}, which has nowhere to keep strings. */
  static final Dictionary NONE = new Dictionary(Labels.EMPTY);

  private volatile Labels settled;
  private List<String> added = new ArrayList<>();

  /** The codes that have been asked for since the labels were last settled. */
  private Map<String, Integer> recent = new HashMap<>();

  Dictionary(Labels labels) {
    this.settled = labels;
  }

  /** The strings as they are now. */
  synchronized Labels labels() {
    if (!recent.isEmpty()) {
      settled = added.isEmpty() ? settled : settled.plus(added);
      added = new ArrayList<>();
      recent = new HashMap<>();
    }
    return settled;
  }

  String stringOf(long code) {
    Labels known = settled;
    return code >= 0 && code < known.size() ? known.get((int) code) : addedString(code);
  }

  synchronized int codeOf(String string) {
    if (recent.get(string) instanceof Integer known) {
      return known;
    }
    requireReal();
    int code = settled.codeOf(string);
    if (code < 0) {
      code = settled.size() + added.size();
      added.add(string);
    }
    recent.put(string, code);
    return code;
  }

  void requireReal() {
    if (this == NONE) {
      throw new DTypeException(
          "an array holds only the codes of strings: keep these elements in a Vec, or give the"
              + " labels to asVec");
    }
  }

  private synchronized String addedString(long code) {
    requireReal();
    int count = settled.size() + added.size();
    if (code < 0 || code >= count) {
      throw Codes.NO_SUCH_LABEL.toException(new long[] {code, count});
    }
    return code < settled.size() ? settled.get((int) code) : added.get((int) code - settled.size());
  }
}
