package dev.fuselage.internal.ops.index;

import dev.fuselage.Index;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the text between Python's square brackets. */
public final class SliceParser {
  private final String text;
  private int at;

  private SliceParser(String text) {
    this.text = text;
  }

  /** The entries of {@code text}; a blank one has none, and a comma may follow the last. */
  public static List<Index> parse(String text) {
    SliceParser parser = new SliceParser(text);
    List<Index> entries = new ArrayList<>();
    while (!parser.atEnd()) {
      entries.add(parser.entry());
      if (!parser.take(",") && !parser.atEnd()) {
        throw parser.expected("a comma");
      }
    }
    return List.copyOf(entries);
  }

  private Index entry() {
    if (take("...")) {
      return Index.ellipsis();
    }
    boolean none = take("None") || take("newaxis");
    Long start = none ? null : number();
    if (take(":")) {
      Long stop = bound();
      Long step = take(":") ? bound() : null;
      return new Index.Slice(start, stop, step == null ? 1 : step);
    }
    if (none) {
      return Index.newAxis();
    }
    if (start == null) {
      throw expected("an integer, a slice, ... or None");
    }
    return Index.at(start);
  }

  private @Nullable Long bound() {
    return take("None") ? null : number();
  }

  /** Saturates, as a bound past any extent means the same whatever its size. */
  private @Nullable Long number() {
    boolean negative = take("-");
    boolean signed = negative || take("+");
    if (atEnd() || !atDigit()) {
      if (signed) {
        throw expected("a digit");
      }
      return null;
    }
    long magnitude = 0;
    while (atDigit()) {
      int digit = text.charAt(at++) - '0';
      magnitude =
          magnitude > (Long.MAX_VALUE - digit) / 10 ? Long.MAX_VALUE : magnitude * 10 + digit;
    }
    return negative ? -magnitude : magnitude;
  }

  private boolean atDigit() {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  private boolean take(String token) {
    boolean found = !atEnd() && text.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }

  /** Skips white space. */
  private boolean atEnd() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at == text.length();
  }

  private IllegalArgumentException expected(String what) {
    return new IllegalArgumentException(
        "expected " + what + " at column " + (at + 1) + " of the index \"" + text + "\"");
  }
}
