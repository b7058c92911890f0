package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.syntax.Expression.Container;
import java.util.ArrayList;
import java.util.List;

/** Parses an atom and the attributes, subscripts and calls that follow it. */
final class PrimaryParser {
  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final AtomParser atoms;

  PrimaryParser(Tokens tokens, ExpressionParser expressions) {
    this.tokens = tokens;
    this.expressions = expressions;
    this.atoms = new AtomParser(tokens, expressions);
  }

  Expression primary() {
    Expression result = atoms.atom();
    int levels = 0;
    while (tokens.sees(".") || tokens.sees("[") || tokens.sees("(")) {
      result = suffix(result, tokens.next());
      tokens.descend();
      levels++;
    }
    tokens.ascend(levels);
    return result;
  }

  private Expression suffix(Expression owner, Token opener) {
    if (opener.is(".")) {
      Position position = tokens.position();
      return new Expression.Attribute(owner, tokens.name(), position);
    }
    return opener.is("[")
        ? new Expression.Subscript(owner, key(), opener.position())
        : invocation(owner);
  }

  private Expression key() {
    Expression first = keyPart();
    if (!(first instanceof Expression.Starred) && tokens.accept("]")) {
      return first;
    }
    List<Expression> parts = new ArrayList<>(List.of(first));
    while (tokens.accept(",") && !tokens.sees("]")) {
      parts.add(keyPart());
    }
    tokens.expect("]");
    return new Expression.Display(Container.TUPLE, parts, first.position());
  }

  private Expression keyPart() {
    Expression start = tokens.sees(":") ? expressions.omitted() : expressions.starrable();
    if (start instanceof Expression.Starred || !tokens.accept(":")) {
      return start;
    }
    Expression stop = bound();
    Expression step = tokens.accept(":") ? bound() : expressions.omitted();
    return new Expression.Slicing(start, stop, step, start.position());
  }

  private Expression bound() {
    return expressions.startsHere() ? expressions.expression() : expressions.omitted();
  }

  private Expression invocation(Expression callee) {
    List<Expression> positional = new ArrayList<>();
    List<Expression.Keyword> keywords = new ArrayList<>();
    while (!tokens.sees(")")) {
      if (tokens.accept("**")) {
        keywords.add(new Expression.Keyword(null, expressions.expression()));
      } else if (tokens.peek(1).is("=")) {
        String name = tokens.name();
        tokens.next();
        keywords.add(new Expression.Keyword(name, expressions.expression()));
      } else if (keywords.isEmpty() || tokens.sees("*")) {
        Expression argument = expressions.starrable();
        positional.add(
            tokens.sees("for") ? atoms.comprehension(Container.GENERATOR, argument) : argument);
      } else {
        throw Tokens.error("positional argument follows keyword argument", tokens.position());
      }
      if (!tokens.accept(",")) {
        break;
      }
    }
    tokens.expect(")");
    return new Expression.Invocation(callee, positional, keywords, callee.position());
  }
}
