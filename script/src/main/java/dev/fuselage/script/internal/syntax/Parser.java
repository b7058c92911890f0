package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Parses a script, and the statements in it that have blocks. */
public final class Parser {
  private final Tokens tokens;
  private final ExpressionParser expressions;

  private Parser(String source, String file) {
    tokens = new Tokens(Lexer.tokenize(source, file));
    expressions = new ExpressionParser(tokens);
  }

  /** The statements of a script. Nothing changes them afterwards, so threads can share them. */
  public static List<Statement> parse(String source, String file) {
    Enclosure module = new Enclosure(new Expression.Variables(), false, false);
    return new Parser(source, file).statementsUntil(Kind.END, module);
  }

  private List<Statement> statementsUntil(Kind end, Enclosure enclosure) {
    List<Statement> statements = new ArrayList<>();
    while (!tokens.accept(end)) {
      refuseUnsupported();
      switch (tokens.symbol()) {
        case "if" -> statements.add(conditional(tokens.next().position(), enclosure));
        case "while" -> statements.add(whileLoop(tokens.next().position(), enclosure));
        case "for" -> statements.add(forLoop(tokens.next().position(), enclosure));
        case "def" -> statements.add(definition(tokens.next().position(), enclosure));
        case "@" -> statements.add(decorated(tokens.next().position(), enclosure));
        case "try" -> statements.add(attempt(tokens.next().position(), enclosure));
        case "with" -> statements.add(with(tokens.next().position(), enclosure));
        default -> statements.addAll(new LineParser(tokens, expressions, enclosure).line());
      }
    }
    return statements;
  }

  private void refuseUnsupported() {
    if (tokens.sees(Kind.INDENT)) {
      throw ErrorClass.INDENTATION.error("unexpected indent").at(tokens.position());
    }
    if (tokens.sees("class") || tokens.sees("async") || seesMatch()) {
      throw tokens.unsupported("the " + tokens.peek().describe() + " statement");
    }
  }

  /** {@code match} is a keyword only where its line ends in a colon. */
  private boolean seesMatch() {
    if (!tokens.sees(Kind.NAME) || !tokens.peek().text().equals("match")) {
      return false;
    }
    int last = 0;
    while (tokens.peek(last + 1).kind() != Kind.NEWLINE) {
      last++;
    }
    return tokens.peek(last).is(":");
  }

  private List<Statement> block(Enclosure enclosure) {
    tokens.expect(":");
    if (!tokens.accept(Kind.NEWLINE)) {
      return new LineParser(tokens, expressions, enclosure).line();
    }
    if (!tokens.accept(Kind.INDENT)) {
      throw ErrorClass.INDENTATION.error("expected an indented block").at(tokens.position());
    }
    tokens.descend();
    List<Statement> statements = statementsUntil(Kind.DEDENT, enclosure);
    tokens.ascend(1);
    return statements;
  }

  private List<Statement> otherwise(Enclosure enclosure) {
    return tokens.accept("else") ? block(enclosure) : List.of();
  }

  private Statement conditional(Position position, Enclosure enclosure) {
    List<Statement.Branch> branches = new ArrayList<>();
    do {
      branches.add(new Statement.Branch(expressions.expression(), block(enclosure)));
    } while (tokens.accept("elif"));
    return new Statement.If(branches, otherwise(enclosure), position);
  }

  private Statement whileLoop(Position position, Enclosure enclosure) {
    Expression condition = expressions.expression();
    return new Statement.While(condition, block(enclosure.loop()), otherwise(enclosure), position);
  }

  private Statement forLoop(Position position, Enclosure enclosure) {
    Expression target = enclosure.bind(expressions.loopTarget());
    tokens.expect("in");
    Expression iterable = expressions.list();
    return new Statement.For(
        target, iterable, block(enclosure.loop()), otherwise(enclosure), position);
  }

  private Statement.Assign definition(Position position, Enclosure enclosure) {
    String name = tokens.name();
    tokens.expect("(");
    ParameterParser parameters = new ParameterParser(tokens, expressions, ")");
    if (tokens.accept("->")) {
      expressions.expression();
    }
    Expression.Variables variables = new Expression.Variables();
    List<Statement> body = block(new Enclosure(variables, true, false));
    Expression target = enclosure.bind(new Expression.Name(name, position));
    return new Statement.Assign(
        List.of(target), parameters.define(name, body, variables, position), position);
  }

  private Statement.Assign decorated(Position position, Enclosure enclosure) {
    tokens.descend();
    Expression decorator = expressions.expression();
    if (!tokens.accept(Kind.NEWLINE)) {
      throw tokens.expected("the end of the line");
    }
    refuseUnsupported();
    Position next = tokens.position();
    boolean isLast = !tokens.accept("@");
    if (isLast) {
      tokens.expect("def");
    }
    Statement.Assign inner = isLast ? definition(next, enclosure) : decorated(next, enclosure);
    tokens.ascend(1);
    Expression call =
        new Expression.Invocation(decorator, List.of(inner.value()), List.of(), position);
    return new Statement.Assign(inner.targets(), call, position);
  }

  private Statement attempt(Position position, Enclosure enclosure) {
    List<Statement> body = block(enclosure);
    if (!tokens.sees("except") && !tokens.sees("finally")) {
      throw tokens.expected("'except' or 'finally'");
    }
    List<Statement.Handler> handlers = new ArrayList<>();
    while (tokens.accept("except")) {
      handlers.add(handler(enclosure));
    }
    List<Statement> otherwise = otherwise(enclosure);
    List<Statement> cleanup = tokens.accept("finally") ? block(enclosure) : List.of();
    return new Statement.Try(body, handlers, otherwise, cleanup, position);
  }

  private Statement.Handler handler(Enclosure enclosure) {
    if (tokens.sees("*")) {
      throw tokens.unsupported("'except*'");
    }
    if (tokens.sees(":")) {
      Expression any = new Expression.Name("BaseException", tokens.position());
      return new Statement.Handler(any, null, block(enclosure));
    }
    Expression classes = expressions.expression();
    Expression target = null;
    if (tokens.accept("as")) {
      Position position = tokens.position();
      target = enclosure.bind(new Expression.Name(tokens.name(), position));
    }
    return new Statement.Handler(classes, target, block(enclosure));
  }

  private Statement with(Position position, Enclosure enclosure) {
    tokens.descend();
    Expression resource = expressions.expression();
    Expression target = tokens.accept("as") ? enclosure.bind(expressions.expression()) : null;
    List<Statement> body =
        tokens.accept(",") ? List.of(with(position, enclosure)) : block(enclosure);
    tokens.ascend(1);
    return new Statement.With(resource, target, body, position);
  }
}
