package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.syntax.Token.Kind;
import dev.fuselage.script.internal.value.Limits;
import java.util.List;

/** The parsers' place in the tokens, and how deeply the tree under construction is nested. */
final class Tokens {
  private final List<Token> tokens;
  private int next;
  private int depth;

  Tokens(List<Token> tokens) {
    this.tokens = tokens;
  }

  static PythonError error(String message, Position position) {
    return ErrorClass.SYNTAX.error(message).at(position);
  }

  static void checkNesting(int depth, Position position) {
    if (depth > Limits.NESTING) {
      throw error("nesting is deeper than the limit of " + Limits.NESTING, position);
    }
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(next + ahead, tokens.size() - 1));
  }

  Position position() {
    return peek().position();
  }

  Token next() {
    Token token = peek();
    next++;
    return token;
  }

  /** The next token's text if it is a keyword, operator or bracket; otherwise empty. */
  String symbol() {
    return sees(Kind.SYMBOL) ? peek().text() : "";
  }

  boolean sees(String symbol) {
    return peek().is(symbol);
  }

  boolean sees(Kind kind) {
    return peek().kind() == kind;
  }

  boolean accept(String symbol) {
    return skipIf(sees(symbol));
  }

  boolean accept(Kind kind) {
    return skipIf(sees(kind));
  }

  void expect(String symbol) {
    if (!accept(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  String name() {
    if (!sees(Kind.NAME)) {
      throw expected("a name");
    }
    return next().text();
  }

  /**
   * Goes one level deeper in the tree. The bound is what keeps every later walk off the stack's
   * end.
   */
  void descend() {
    checkNesting(depth++, position());
  }

  void ascend(int levels) {
    depth -= levels;
  }

  PythonError expected(String what) {
    return error("expected " + what + ", found " + peek().describe(), position());
  }

  PythonError unsupported(String feature) {
    return PythonError.unsupported(feature).at(position());
  }

  private boolean skipIf(boolean seen) {
    next += seen ? 1 : 0;
    return seen;
  }
}
