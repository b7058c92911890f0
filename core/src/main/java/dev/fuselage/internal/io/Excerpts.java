package dev.fuselage.internal.io;

import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Pieces of a file, made fit for a message of one line. */
public final class Excerpts {
  private static final int LONGEST_QUOTE = 60;
  private static final int LONGEST_LINE = 300;
  private static final int MOST_LISTED = 20;

  private Excerpts() {}

  /** The start of {@code text} in quotes, with control characters spelled out. */
  public static String quote(String text) {
    return "'" + start(text, LONGEST_QUOTE) + "'";
  }

  /** The start of someone else's message, which may repeat what a file holds. */
  public static String oneLine(@Nullable String message) {
    return message == null ? "no reason is given" : start(message, LONGEST_LINE);
  }

  /** The first few of {@code names}, each in quotes. */
  public static String list(Collection<String> names) {
    return names.stream()
        .limit(MOST_LISTED)
        .map(Excerpts::quote)
        .collect(Collectors.joining(", ", "[", names.size() > MOST_LISTED ? ", ...]" : "]"));
  }

  private static String start(String text, int length) {
    StringBuilder start = new StringBuilder();
    for (int c : text.codePoints().limit(length).toArray()) {
      switch (c) {
        case '\t' -> start.append("\\t");
        case '\n' -> start.append("\\n");
        default ->
            start.append(
                Character.isISOControl(c) ? "\\x%02x".formatted(c) : Character.toString(c));
      }
    }
    return start + (text.codePointCount(0, text.length()) > length ? "..." : "");
  }
}
