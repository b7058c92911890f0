package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.syntax.Token.Kind;
import java.util.Locale;
import java.util.Set;

/** Reads a string literal. An f-string becomes several tokens, its fields' among them. */
final class StringLiteral {
  private static final Set<String> PREFIXES = Set.of("r", "u", "f", "fr", "rf", "b", "br", "rb");
  private static final String ESCAPE_LETTERS = "\\'\"abfnrtv";
  private static final String ESCAPED = "\\'\"\7\b\f\n\r\t\13";

  private final Cursor cursor;
  private final Lexer lexer;
  private final String prefix;
  private final Position start;
  private final String quote;
  private final StringBuilder text = new StringBuilder();

  StringLiteral(Cursor cursor, Lexer lexer, String prefix, Position start) {
    this.cursor = cursor;
    this.lexer = lexer;
    this.prefix = prefix.toLowerCase(Locale.ROOT);
    this.start = start;
    String single = String.valueOf(cursor.peek());
    this.quote = cursor.sees(single.repeat(3)) ? single.repeat(3) : single;
  }

  static boolean isPrefix(String word) {
    return PREFIXES.contains(word.toLowerCase(Locale.ROOT));
  }

  void read() {
    if (prefix.contains("b")) {
      throw PythonError.unsupported("a bytes literal").at(start);
    }
    cursor.accept(quote);
    if (prefix.contains("f")) {
      formatString();
    } else {
      while (!cursor.accept(quote)) {
        character();
      }
      flush();
    }
  }

  private void formatString() {
    lexer.add(new Token(Kind.FORMAT_START, "", start));
    while (!cursor.accept(quote)) {
      if (cursor.sees("{{") || cursor.sees("}}")) {
        cursor.next();
        text.append(cursor.next());
      } else if (cursor.sees("}")) {
        throw Tokens.error("f-string: single '}' is not allowed", cursor.position());
      } else {
        fieldOrCharacter();
      }
    }
    flush();
    lexer.add(new Token(Kind.FORMAT_END, "", cursor.position()));
  }

  private void fieldOrCharacter() {
    if (cursor.sees("{")) {
      field();
    } else {
      character();
    }
  }

  /** Emits {@code { expression [= label] [! letter] [: specification] }}. */
  private void field() {
    flush();
    symbol("{");
    int expressionStart = cursor.offset();
    lexer.fieldExpression();
    if (symbol("=")) {
      while (cursor.peek() == ' ') {
        cursor.next();
      }
      text.append(cursor.since(expressionStart));
      flush();
    }
    if (symbol("!")) {
      lexer.add(new Token(Kind.NAME, String.valueOf(cursor.next()), cursor.position()));
    }
    if (symbol(":")) {
      while (!cursor.sees("}") && !cursor.sees(quote)) {
        fieldOrCharacter();
      }
      flush();
    }
    if (!symbol("}")) {
      throw Tokens.error("f-string: expecting '}'", cursor.position());
    }
  }

  private boolean symbol(String symbol) {
    Position position = cursor.position();
    boolean seen = cursor.accept(symbol);
    if (seen) {
      lexer.add(new Token(Kind.SYMBOL, symbol, position));
    }
    return seen;
  }

  private void flush() {
    lexer.add(new Token(Kind.STRING, text.toString(), start));
    text.setLength(0);
  }

  private void character() {
    if (cursor.atEnd() || (cursor.peek() == '\n' && quote.length() == 1)) {
      throw Tokens.error("unterminated string literal", start);
    }
    char c = cursor.next();
    if (c != '\\' || cursor.peek() == '{' || cursor.peek() == '}') {
      text.append(c);
    } else if (prefix.contains("r")) {
      text.append(c).append(cursor.next());
    } else if (Character.digit(cursor.peek(), 8) >= 0) {
      codePoint(8, 1, 3);
    } else {
      escape(cursor.next());
    }
  }

  private void escape(char letter) {
    switch (letter) {
      case '\n' -> {}
      case 'x' -> codePoint(16, 2, 2);
      case 'u' -> codePoint(16, 4, 4);
      case 'U' -> codePoint(16, 8, 8);
      case 'N' -> throw PythonError.unsupported("the escape \\N{...}").at(cursor.position());
      default -> {
        int known = ESCAPE_LETTERS.indexOf(letter);
        text.append(known < 0 ? "\\" + letter : ESCAPED.charAt(known));
      }
    }
  }

  private void codePoint(int radix, int fewestDigits, int mostDigits) {
    long value = 0;
    int digits = 0;
    while (digits < mostDigits && Character.digit(cursor.peek(), radix) >= 0) {
      value = value * radix + Character.digit(cursor.next(), radix);
      digits++;
    }
    if (digits < fewestDigits || value > Character.MAX_CODE_POINT) {
      throw Tokens.error("invalid escape sequence in a string", cursor.position());
    }
    text.appendCodePoint((int) value);
  }
}
