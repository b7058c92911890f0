package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.Position;

/** A word of a script. Only literals have a value that is not their text. */
record Token(Kind kind, String text, Object value, Position position) {
  enum Kind {
    NAME,
    /** A keyword, an operator or a bracket. */
    SYMBOL,
    NUMBER,
    STRING,
    /** Opens an f-string, which goes on as strings and braced fields up to {@link #FORMAT_END}. */
    FORMAT_START,
    FORMAT_END,
    NEWLINE,
    INDENT,
    DEDENT,
    END
  }

  Token(Kind kind, String text, Position position) {
    this(kind, text, text, position);
  }

  boolean is(String symbol) {
    return kind == Kind.SYMBOL && text.equals(symbol);
  }

  /** The token as an error message names it. */
  String describe() {
    return switch (kind) {
      case NAME, SYMBOL, NUMBER -> "'" + text + "'";
      case STRING, FORMAT_START -> "a string";
      case FORMAT_END -> "the end of the string";
      case NEWLINE -> "the end of the line";
      case INDENT -> "an indent";
      case DEDENT -> "the end of the block";
      case END -> "the end of the script";
    };
  }
}
