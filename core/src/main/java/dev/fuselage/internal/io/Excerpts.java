package dev.fuselage.internal.io;

import java.util.Collection;
import java.util.stream.Collectors;

/** Pieces of a file, made fit for a message of one line. */
public final class Excerpts {
  private static final int LONGEST = 60;
  private static final int MOST_LISTED = 20;

  private Excerpts() {}

  /** The start of {@code text} in quotes, with control characters spelled out. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (int c : text.codePoints().limit(LONGEST).toArray()) {
      switch (c) {
        case '\t' -> quoted.append("\\t");
        case '\n' -> quoted.append("\\n");
        default ->
            quoted.append(
                Character.isISOControl(c) ? "\\x%02x".formatted(c) : Character.toString(c));
      }
    }
    return quoted + (text.codePointCount(0, text.length()) > LONGEST ? "...'" : "'");
  }

  /** The first few of {@code names}, each in quotes. */
  public static String list(Collection<String> names) {
    return names.stream()
        .limit(MOST_LISTED)
        .map(Excerpts::quote)
        .collect(Collectors.joining(", ", "[", names.size() > MOST_LISTED ? ", ...]" : "]"));
  }
}
