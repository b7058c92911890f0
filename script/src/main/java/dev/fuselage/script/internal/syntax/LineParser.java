package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.syntax.Token.Kind;
import dev.fuselage.script.internal.value.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses a line of simple statements: those with no block. */
final class LineParser {
  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final Enclosure enclosure;
  private final List<Statement> statements = new ArrayList<>();

  LineParser(Tokens tokens, ExpressionParser expressions, Enclosure enclosure) {
    this.tokens = tokens;
    this.expressions = expressions;
    this.enclosure = enclosure;
  }

  List<Statement> line() {
    do {
      statement();
    } while (tokens.accept(";") && !tokens.sees(Kind.NEWLINE));
    if (!tokens.accept(Kind.NEWLINE)) {
      throw tokens.expected("the end of the line");
    }
    return statements;
  }

  private void statement() {
    Position position = tokens.position();
    switch (tokens.symbol()) {
      case "pass" -> tokens.next();
      case "break", "continue", "return" -> statements.add(jump(tokens.next()));
      case "import" -> importModules(position);
      case "from" -> importMembers(position);
      case "global" -> declare(enclosure.variables().globals());
      case "nonlocal" -> {
        if (!enclosure.inFunction()) {
          throw Tokens.error("'nonlocal' outside function", position);
        }
        declare(enclosure.variables().nonlocals());
      }
      case "assert" -> statements.add(assertion(tokens.next().position()));
      case "raise" -> statements.add(raise(tokens.next().position()));
      case "del" -> {
        tokens.next();
        statements.add(new Statement.Delete(enclosure.bind(expressions.list()), position));
      }
      default -> assignmentOrExpression(position);
    }
  }

  private Statement jump(Token keyword) {
    Position position = keyword.position();
    if (keyword.is("return")) {
      if (!enclosure.inFunction()) {
        throw Tokens.error("'return' outside function", position);
      }
      return new Statement.Return(
          expressions.startsHere() ? expressions.list() : expressions.omitted(), position);
    }
    if (!enclosure.inLoop()) {
      throw Tokens.error(keyword.describe() + " outside loop", position);
    }
    return keyword.is("break") ? new Statement.Break(position) : new Statement.Continue(position);
  }

  private Statement assertion(Position position) {
    Expression condition = expressions.expression();
    Expression message =
        tokens.accept(",") ? expressions.expression() : new Expression.Literal("", position);
    return new Statement.Assert(condition, message, position);
  }

  private Statement raise(Position position) {
    Expression error = expressions.startsHere() ? expressions.expression() : null;
    if (error != null && tokens.accept("from")) {
      expressions.expression(); // A cause shows only in a traceback, and there are none.
    }
    return new Statement.Raise(error, position);
  }

  private void declare(Set<String> names) {
    tokens.next();
    do {
      names.add(tokens.name());
    } while (tokens.accept(","));
  }

  private void importModules(Position position) {
    tokens.next();
    do {
      List<String> path = path();
      if (tokens.accept("as")) {
        addImport(path, null, tokens.name(), position);
      } else {
        // The whole path is loaded, and the name is left standing for its first part.
        if (path.size() > 1) {
          addImport(path, null, path.getFirst(), position);
        }
        addImport(path.subList(0, 1), null, path.getFirst(), position);
      }
    } while (tokens.accept(","));
  }

  private void importMembers(Position position) {
    tokens.next();
    if (tokens.sees(".")) {
      throw tokens.unsupported("a relative import");
    }
    List<String> module = path();
    tokens.expect("import");
    if (tokens.accept("*")) {
      if (!isForAnnotations(module)) {
        statements.add(new Statement.ImportAll(module, position));
      }
      return;
    }
    boolean parenthesized = tokens.accept("(");
    do {
      String member = tokens.name();
      addImport(module, member, tokens.accept("as") ? tokens.name() : member, position);
    } while (tokens.accept(",") && !tokens.sees(")"));
    if (parenthesized) {
      tokens.expect(")");
    }
  }

  private void addImport(
      List<String> path, @Nullable String member, String name, Position position) {
    if (!isForAnnotations(path) && !"typing".equals(member)) {
      enclosure.variables().locals().add(name);
      statements.add(new Statement.Import(path, member, name, position));
    }
  }

  /** Annotations are never evaluated, so what serves them alone need not be loaded. */
  private static boolean isForAnnotations(List<String> path) {
    return path.getFirst().equals("__future__")
        || path.contains("typing")
        || path.equals(List.of("collections", "abc"));
  }

  private List<String> path() {
    List<String> path = new ArrayList<>();
    do {
      path.add(tokens.name());
    } while (tokens.accept("."));
    return path;
  }

  private void assignmentOrExpression(Position position) {
    Expression value = expressions.list();
    boolean single = !(value instanceof Expression.Display);
    String symbol = tokens.symbol();
    Operator update =
        symbol.endsWith("=") ? Operator.of(symbol.substring(0, symbol.length() - 1)) : null;
    if (update != null && single) {
      Position operator = tokens.next().position();
      statements.add(
          new Statement.Update(enclosure.bind(value), update, expressions.list(), operator));
      return;
    }
    if (single && tokens.accept(":")) {
      enclosure.bind(value);
      expressions.expression();
      if (!tokens.sees("=")) {
        return;
      }
    }
    List<Expression> targets = new ArrayList<>();
    while (tokens.accept("=")) {
      targets.add(enclosure.bind(value));
      value = expressions.list();
    }
    statements.add(
        targets.isEmpty()
            ? new Statement.Evaluate(value, position)
            : new Statement.Assign(targets, value, position));
  }
}
