package dev.fuselage.internal.lift;

import dev.fuselage.Vec;
import dev.fuselage.internal.record.Codes;
import dev.fuselage.internal.record.Labels;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * A number or a table that a lambda needs for its strings. It is known only once they all have
 * codes, in one set of sorted labels.
 *
 * @param subject a string, or a captured {@code Vec} that holds some
 */
record TextQuery(Kind kind, Object subject) {
  enum Kind {
    CODE,
    LABEL_COUNT,
    /** From the codes of a captured vector. */
    RECODING,
    RECODING_COUNT,
    // The rest are tables of a method's result for each label.
    LENGTH,
    HASH_CODE,
    IS_BLANK,
    STARTS_WITH,
    ENDS_WITH,
    CONTAINS,
    EQUALS_IGNORE_CASE
  }

  /** The strings that must have codes. */
  Labels needs() {
    return subject instanceof Vec<?> vec
        ? Labels.of(vec.labels())
        : Labels.of(kind == Kind.CODE ? List.of((String) subject) : List.of());
  }

  Object answer(Labels all) {
    String text = subject instanceof String given ? given : "";
    return switch (kind) {
      case CODE -> all.codeOf(text);
      case LABEL_COUNT -> all.size();
      case RECODING -> Codes.recoding(needs(), all);
      case RECODING_COUNT -> needs().size();
      case LENGTH -> table(all, String::length);
      case HASH_CODE -> table(all, String::hashCode);
      case IS_BLANK -> table(all, label -> label.isBlank() ? 1 : 0);
      case STARTS_WITH -> table(all, label -> label.startsWith(text) ? 1 : 0);
      case ENDS_WITH -> table(all, label -> label.endsWith(text) ? 1 : 0);
      case CONTAINS -> table(all, label -> label.contains(text) ? 1 : 0);
      case EQUALS_IGNORE_CASE -> table(all, label -> label.equalsIgnoreCase(text) ? 1 : 0);
    };
  }

  private Object table(Labels all, ToIntFunction<String> method) {
    return all.derived(this, () -> Codes.table(all.stream().mapToInt(method).toArray()));
  }
}
