package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.Position;

/** A position in a script's text. Every kind of line end reads as {@code \n}. */
final class Cursor {
  private static final String BYTE_ORDER_MARK = Character.toString(0xFEFF);

  private final String file;
  private final String text;
  private int offset;
  private int line = 1;
  private int lineStart;

  Cursor(String source, String file) {
    this.file = file;
    String body = source.startsWith(BYTE_ORDER_MARK) ? source.substring(1) : source;
    text = body.replace("\r\n", "\n").replace('\r', '\n');
  }

  boolean atEnd() {
    return offset >= text.length();
  }

  /** The next character. The text ends in as many line ends as are asked for. */
  char peek() {
    return peek(0);
  }

  char peek(int ahead) {
    return offset + ahead < text.length() ? text.charAt(offset + ahead) : '\n';
  }

  char next() {
    char c = peek();
    if (!atEnd()) {
      offset++;
      if (c == '\n') {
        line++;
        lineStart = offset;
      }
    }
    return c;
  }

  boolean sees(String prefix) {
    return text.startsWith(prefix, offset);
  }

  boolean accept(String prefix) {
    boolean seen = sees(prefix);
    for (int i = 0; seen && i < prefix.length(); i++) {
      next();
    }
    return seen;
  }

  int offset() {
    return offset;
  }

  String since(int start) {
    return text.substring(start, offset);
  }

  Position position() {
    return new Position(file, line, offset - lineStart + 1);
  }
}
