package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.syntax.Expression.Container;
import dev.fuselage.script.internal.syntax.Token.Kind;
import dev.fuselage.script.internal.value.Singleton;
import java.util.ArrayList;
import java.util.List;

/** Parses names, literals, strings and whatever stands in brackets. */
final class AtomParser {
  private final Tokens tokens;
  private final ExpressionParser expressions;

  AtomParser(Tokens tokens, ExpressionParser expressions) {
    this.tokens = tokens;
    this.expressions = expressions;
  }

  Expression atom() {
    Token token = tokens.peek();
    if (tokens.accept(Kind.NAME)) {
      return new Expression.Name(token.text(), token.position());
    }
    if (seesString()) {
      return strings();
    }
    return switch (tokens.symbol()) {
      case "(" -> parenthesized();
      case "[" -> bracketed(Container.LIST, "]");
      case "{" -> bracketed(Container.DICT, "}");
      case "None" -> literal(Singleton.NONE);
      case "..." -> literal(Singleton.ELLIPSIS);
      case "True", "False" -> literal(token.is("True"));
      case "yield", "await" -> throw tokens.unsupported(token.describe());
      default -> {
        if (!tokens.sees(Kind.NUMBER)) {
          throw tokens.expected("an expression");
        }
        yield literal(token.value());
      }
    };
  }

  /** The {@code for} and {@code if} clauses after an element. */
  Expression comprehension(Container container, Expression element) {
    if (element instanceof Expression.Starred) {
      throw Tokens.error("unpacking cannot be used in a comprehension", element.position());
    }
    List<Expression.Clause> clauses = new ArrayList<>();
    tokens.descend();
    while (tokens.accept("for")) {
      Expression target = expressions.loopTarget();
      tokens.expect("in");
      Expression iterable = expressions.disjunction();
      List<Expression> conditions = new ArrayList<>();
      while (tokens.accept("if")) {
        conditions.add(expressions.disjunction());
      }
      clauses.add(new Expression.Clause(target, iterable, conditions));
    }
    tokens.ascend(1);
    return new Expression.Comprehension(container, element, clauses, element.position());
  }

  private Expression literal(Object value) {
    return new Expression.Literal(value, tokens.next().position());
  }

  private Expression parenthesized() {
    Position position = tokens.next().position();
    if (tokens.accept(")")) {
      return new Expression.Display(Container.TUPLE, List.of(), position);
    }
    Expression first = expressions.starrable();
    Expression result =
        tokens.sees("for")
            ? comprehension(Container.GENERATOR, first)
            : expressions.tuple(first, false);
    tokens.expect(")");
    return result;
  }

  private Expression bracketed(Container container, String closer) {
    Position position = tokens.next().position();
    List<Expression> items = new ArrayList<>();
    while (!tokens.sees(closer)) {
      items.add(container == Container.DICT ? entry() : expressions.starrable());
      if (items.size() == 1 && tokens.sees("for")) {
        Expression comprehension = comprehension(container, items.getFirst());
        tokens.expect(closer);
        return comprehension;
      }
      if (!tokens.accept(",")) {
        break;
      }
    }
    tokens.expect(closer);
    return new Expression.Display(container, items, position);
  }

  private Expression entry() {
    if (tokens.sees("**")) {
      throw tokens.unsupported("'**' in a dict display");
    }
    Expression key = expressions.expression();
    if (tokens.sees(",") || tokens.sees("}") || tokens.sees("for")) {
      throw PythonError.unsupported("a set").at(key.position());
    }
    tokens.expect(":");
    return new Expression.Display(
        Container.TUPLE, List.of(key, expressions.expression()), key.position());
  }

  private boolean seesString() {
    return tokens.sees(Kind.STRING) || tokens.sees(Kind.FORMAT_START);
  }

  /** Adjacent string literals are one string. */
  private Expression strings() {
    Position position = tokens.position();
    List<Expression> parts = new ArrayList<>();
    while (seesString()) {
      if (tokens.accept(Kind.FORMAT_START)) {
        parts.add(template());
        tokens.next();
      } else {
        parts.add(literal(tokens.peek().value()));
      }
    }
    return parts.size() == 1 ? parts.getFirst() : new Expression.FormatString(parts, position);
  }

  /** The text and fields of an f-string, or of a field's format specification. */
  private Expression template() {
    Position position = tokens.position();
    List<Expression> parts = new ArrayList<>();
    while (tokens.sees(Kind.STRING) || tokens.sees("{")) {
      if (tokens.accept("{")) {
        field(parts);
      } else {
        parts.add(literal(tokens.peek().value()));
      }
    }
    return new Expression.FormatString(parts, position);
  }

  private void field(List<Expression> parts) {
    Expression value = expressions.list();
    boolean labelled = tokens.accept("=");
    if (labelled) {
      parts.add(literal(tokens.peek().value()));
    }
    String conversion = labelled && !tokens.sees(":") ? "r" : "";
    if (tokens.accept("!")) {
      conversion = tokens.name();
      if (!conversion.equals("r") && !conversion.equals("s")) {
        throw Tokens.error("f-string: the conversion must be !r or !s", value.position());
      }
    }
    Expression spec =
        tokens.accept(":") ? template() : new Expression.Literal("", value.position());
    tokens.expect("}");
    parts.add(new Expression.FormatField(value, conversion, spec, value.position()));
  }
}
