package dev.fuselage.internal.io.npy;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a {@link Literal} as Python 2 or 3 writes it. Nothing is evaluated. */
final class LiteralParser {
  private static final int MAX_DEPTH = 64;

  private final String source;
  private final String text;
  private int at;

  private LiteralParser(String source, String text) {
    this.source = source;
    this.text = text;
  }

  static Literal parse(String source, String text) {
    LiteralParser parser = new LiteralParser(source, text);
    Literal literal = parser.value(0);
    parser.skipSpace();
    if (parser.at < text.length()) {
      throw parser.expected("the end of the header");
    }
    return literal;
  }

  private Literal value(int depth) {
    if (depth > MAX_DEPTH) {
      throw expected("at most " + MAX_DEPTH + " levels of nesting");
    }
    if (accept("{")) {
      return dictionary(depth);
    } else if (accept("(")) {
      return sequence(")", depth);
    } else if (accept("[")) {
      return sequence("]", depth);
    } else if (accept("True")) {
      return new Literal.Truth(true);
    } else if (accept("False")) {
      return new Literal.Truth(false);
    }
    return peek() == '-' || isDigit(peek()) ? whole() : new Literal.Text(string());
  }

  private Literal dictionary(int depth) {
    Map<String, Literal> entries = new LinkedHashMap<>();
    while (!accept("}")) {
      String key = string();
      if (!accept(":")) {
        throw expected("':'");
      }
      entries.put(key, value(depth + 1));
      endItem("}");
    }
    return new Literal.Dictionary(entries);
  }

  private Literal sequence(String close, int depth) {
    List<Literal> items = new ArrayList<>();
    while (!accept(close)) {
      items.add(value(depth + 1));
      endItem(close);
    }
    return new Literal.Sequence(items);
  }

  private void endItem(String close) {
    if (!accept(",") && !text.startsWith(close, at)) {
      throw expected("',' or '" + close + "'");
    }
  }

  private Literal whole() {
    int start = at++;
    while (isDigit(peek())) {
      at++;
    }
    try {
      long value = Long.parseLong(text, start, at, 10);
      at += peek() == 'L' ? 1 : 0; // Python 2 marks its long integers
      return new Literal.Whole(value);
    } catch (NumberFormatException tooLong) {
      at = start;
      throw expected("an integer of at most 64 bits");
    }
  }

  private String string() {
    skipSpace();
    at += peek() == 'u' ? 1 : 0; // Python 2 marks its Unicode strings
    char quote = peek();
    if (quote != '\'' && quote != '"') {
      throw expected("a value");
    }
    at++;
    StringBuilder value = new StringBuilder();
    for (char c = next(); c != quote; c = next()) {
      value.appendCodePoint(c == '\\' ? escaped() : c);
    }
    return value.toString();
  }

  private int escaped() {
    char c = next();
    return switch (c) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'x' -> codePoint(2);
      case 'u' -> codePoint(4);
      case 'U' -> codePoint(8);
      default -> c;
    };
  }

  private int codePoint(int digits) {
    int value = 0;
    for (int i = 0; i < digits; i++) {
      if (!HexFormat.isHexDigit(peek())) {
        throw expected("a hexadecimal digit");
      }
      value = value << 4 | HexFormat.fromHexDigit(next());
    }
    if (!Character.isValidCodePoint(value)) {
      throw expected("the escape of a character");
    }
    return value;
  }

  private boolean accept(String token) {
    skipSpace();
    boolean found = text.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }

  private void skipSpace() {
    while (Character.isWhitespace(peek())) {
      at++;
    }
  }

  private char peek() {
    return at < text.length() ? text.charAt(at) : 0;
  }

  private char next() {
    if (at == text.length()) {
      throw expected("a closing quote");
    }
    return text.charAt(at++);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private FileFormatException expected(String what) {
    String found = at < text.length() ? Excerpts.quote(text.substring(at).strip()) : "its end";
    return new FileFormatException(
        source,
        "cannot parse the .npy header: expected " + what + " at offset " + at + ", found " + found);
  }
}
