package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.value.Complex;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Values;
import java.math.BigInteger;

/** Reads an int, float or imaginary literal. */
final class NumberLiteral {
  private static final int DECIMAL = 10;

  private final Cursor cursor;
  private final Position position;
  private final int start;

  private NumberLiteral(Cursor cursor) {
    this.cursor = cursor;
    this.position = cursor.position();
    this.start = cursor.offset();
  }

  static boolean startsAt(Cursor cursor) {
    return isDigit(cursor.peek(cursor.peek() == '.' ? 1 : 0), DECIMAL);
  }

  static Token read(Cursor cursor) {
    NumberLiteral literal = new NumberLiteral(cursor);
    int radix =
        switch (cursor.peek() == '0' ? Character.toLowerCase(cursor.peek(1)) : ' ') {
          case 'x' -> 16;
          case 'o' -> 8;
          case 'b' -> 2;
          default -> DECIMAL;
        };
    Object value = radix == DECIMAL ? literal.decimal() : literal.prefixed(radix);
    return new Token(Token.Kind.NUMBER, cursor.since(literal.start), value, literal.position);
  }

  private Object prefixed(int radix) {
    cursor.next();
    cursor.next();
    cursor.accept("_");
    skipDigits(radix);
    return integer(text().substring(2), radix);
  }

  private Object decimal() {
    skipDigits(DECIMAL);
    int wholeEnd = cursor.offset();
    if (cursor.accept(".")) {
      skipDigits(DECIMAL);
    }
    int signWidth = cursor.peek(1) == '+' || cursor.peek(1) == '-' ? 1 : 0;
    if (Character.toLowerCase(cursor.peek()) == 'e'
        && isDigit(cursor.peek(1 + signWidth), DECIMAL)) {
      cursor.next();
      cursor.next();
      skipDigits(DECIMAL);
    }
    String text = text();
    if (cursor.accept("j") || cursor.accept("J")) {
      return new Complex(0, Double.parseDouble(text));
    }
    if (cursor.offset() > wholeEnd) {
      return Double.parseDouble(text);
    }
    Object value = integer(text, DECIMAL);
    if (text.startsWith("0") && Values.isTrue(value)) {
      throw Tokens.error("leading zeros in decimal integer literals are not permitted", position);
    }
    return value;
  }

  private Object integer(String digits, int radix) {
    if (digits.isEmpty()) {
      throw Tokens.error("invalid number literal '" + text() + "'", position);
    }
    if (digits.length() > Limits.INT_DIGITS) {
      throw Tokens.error("an int literal has at most " + Limits.INT_DIGITS + " digits", position);
    }
    return Numbers.normalize(new BigInteger(digits, radix));
  }

  private void skipDigits(int radix) {
    while (isDigit(cursor.peek(), radix)) {
      cursor.next();
      if (isDigit(cursor.peek(1), radix)) {
        cursor.accept("_");
      }
    }
  }

  private String text() {
    return cursor.since(start).replace("_", "");
  }

  private static boolean isDigit(char c, int radix) {
    return c <= 'z' && Character.digit(c, radix) >= 0;
  }
}
