package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.syntax.Token.Kind;
import dev.fuselage.script.internal.value.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Splits a script into tokens, and turns its indentation into tokens too. */
final class Lexer {
  private static final Set<String> KEYWORDS =
      Set.of(
          ("False None True and as assert async await break class continue def del elif else except"
                  + " finally for from global if import in is lambda nonlocal not or pass raise return"
                  + " try while with yield")
              .split(" "));

  /** Longest first, so that the first match is the right one. */
  private static final List<String> SYMBOLS =
      List.of(
          ("**= //= <<= >>= ... ** // << >> <= >= == != += -= *= /= %= @= &= |= ^= -> :="
                  + " , ( ) [ ] { } . : = + - * / % @ & | ^ ~ < > ;")
              .split(" "));

  private static final String OPENERS = "([{";
  private static final String CLOSERS = ")]}";
  private static final int TAB_WIDTH = 8;

  private final Cursor cursor;
  private final List<Token> tokens = new ArrayList<>();
  private final Deque<Token> brackets = new ArrayDeque<>();
  private final Deque<Integer> indents = new ArrayDeque<>(List.of(0));

  private Lexer(String source, String file) {
    cursor = new Cursor(source, file);
  }

  static List<Token> tokenize(String source, String file) {
    Lexer lexer = new Lexer(source, file);
    while (!lexer.cursor.atEnd()) {
      lexer.logicalLine();
    }
    lexer.indentTo(0);
    lexer.tokens.add(new Token(Kind.END, "", lexer.cursor.position()));
    return lexer.tokens;
  }

  /**
   * Reads the expression of an f-string's field, up to its {@code =}, {@code !}, colon or brace.
   */
  void fieldExpression() {
    int depth = brackets.size();
    skipBlanks();
    while (brackets.size() > depth || !atFieldEnd()) {
      token();
      skipBlanks();
    }
  }

  /** Adds a token, and keeps track of the brackets that are open. */
  void add(Token token) {
    tokens.add(token);
    if (token.kind() == Kind.SYMBOL && OPENERS.contains(token.text())) {
      brackets.push(token);
      Tokens.checkNesting(brackets.size(), token.position());
    } else if (token.kind() == Kind.SYMBOL && CLOSERS.contains(token.text())) {
      Token opener = brackets.poll();
      if (opener == null || OPENERS.indexOf(opener.text()) != CLOSERS.indexOf(token.text())) {
        throw Tokens.error("unmatched " + token.describe(), token.position());
      }
    }
  }

  private boolean atFieldEnd() {
    return "=!:}".indexOf(cursor.peek()) >= 0 && !cursor.sees("==") && !cursor.sees("!=");
  }

  private void logicalLine() {
    int width = 0;
    while (cursor.peek() == ' ' || cursor.peek() == '\t') {
      width += cursor.next() == ' ' ? 1 : TAB_WIDTH - width % TAB_WIDTH;
    }
    skipBlanks();
    if (cursor.peek() != '\n') {
      indentTo(width);
      while (cursor.peek() != '\n') {
        token();
        skipBlanks();
      }
      tokens.add(new Token(Kind.NEWLINE, "", cursor.position()));
    }
    cursor.next();
  }

  private void indentTo(int width) {
    if (width > indents.element()) {
      indents.push(width);
      tokens.add(new Token(Kind.INDENT, "", cursor.position()));
    }
    while (width < indents.element()) {
      indents.pop();
      tokens.add(new Token(Kind.DEDENT, "", cursor.position()));
    }
    if (width != indents.element()) {
      throw ErrorClass.INDENTATION
          .error("unindent does not match any outer indentation level")
          .at(cursor.position());
    }
  }

  /** Skips spaces, comments, and the line ends that do not end a statement. */
  private void skipBlanks() {
    while (!cursor.atEnd()) {
      char c = cursor.peek();
      if (c == '#') {
        while (cursor.peek() != '\n') {
          cursor.next();
        }
      } else if (c == ' ' || c == '\t' || c == '\f' || (c == '\n' && !brackets.isEmpty())) {
        cursor.next();
      } else if (!cursor.accept("\\\n")) {
        return;
      }
    }
    if (!brackets.isEmpty()) {
      Token opener = brackets.element();
      throw Tokens.error(opener.describe() + " was never closed", opener.position());
    }
  }

  private void token() {
    Position position = cursor.position();
    char c = cursor.peek();
    if (NumberLiteral.startsAt(cursor)) {
      add(NumberLiteral.read(cursor));
    } else if (isQuote(c)) {
      new StringLiteral(cursor, this, "", position).read();
    } else if (Character.isLetter(c) || c == '_') {
      word(position);
    } else {
      symbol(position);
    }
  }

  private void word(Position position) {
    int start = cursor.offset();
    while (Character.isLetterOrDigit(cursor.peek()) || cursor.peek() == '_') {
      cursor.next();
    }
    // Interned, so that looking a variable up compares references.
    String word = cursor.since(start).intern();
    if (isQuote(cursor.peek()) && StringLiteral.isPrefix(word)) {
      new StringLiteral(cursor, this, word, position).read();
    } else {
      add(new Token(KEYWORDS.contains(word) ? Kind.SYMBOL : Kind.NAME, word, position));
    }
  }

  private void symbol(Position position) {
    for (String symbol : SYMBOLS) {
      if (cursor.accept(symbol)) {
        add(new Token(Kind.SYMBOL, symbol, position));
        return;
      }
    }
    char c = cursor.peek();
    throw Tokens.error(
        "invalid character %s (U+%04X)".formatted(Values.repr(String.valueOf(c)), (int) c),
        position);
  }

  private static boolean isQuote(char c) {
    return c == '"' || c == '\'';
  }
}
