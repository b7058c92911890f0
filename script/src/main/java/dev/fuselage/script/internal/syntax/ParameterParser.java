package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.value.Signature;
import dev.fuselage.script.internal.value.Signature.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses the parameters of a {@code def} or a {@code lambda}. Annotations are read and dropped. */
final class ParameterParser {
  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final Map<String, Signature.Parameter> parameters = new LinkedHashMap<>();
  private final Map<String, Expression> defaults = new LinkedHashMap<>();
  private Kind ordinary = Kind.POSITIONAL;

  /** Reads the parameters, and the symbol that closes them. */
  ParameterParser(Tokens tokens, ExpressionParser expressions, String closer) {
    this.tokens = tokens;
    this.expressions = expressions;
    boolean annotated = closer.equals(")");
    while (!tokens.sees(closer)) {
      if (tokens.accept("**")) {
        parameter(Kind.MORE_KEYWORDS, annotated);
        tokens.accept(",");
        break;
      }
      if (ordinary == Kind.POSITIONAL && tokens.accept("*")) {
        ordinary = Kind.KEYWORD_ONLY;
        if (!tokens.sees(",")) {
          parameter(Kind.MORE_POSITIONAL, annotated);
        }
      } else if (!tokens.accept("/")) {
        parameter(ordinary, annotated);
      }
      if (!tokens.accept(",")) {
        break;
      }
    }
    tokens.expect(closer);
  }

  Expression define(
      String name, List<Statement> body, Expression.Variables variables, Position position) {
    variables.locals().addAll(parameters.keySet());
    variables.locals().removeAll(variables.globals());
    variables.locals().removeAll(variables.nonlocals());
    Signature signature = new Signature(List.copyOf(parameters.values()));
    return new Expression.Definition(name, signature, defaults, body, variables, position);
  }

  private void parameter(Kind kind, boolean annotated) {
    Position position = tokens.position();
    String name = tokens.name();
    if (annotated && tokens.accept(":")) {
      expressions.expression();
    }
    if (kind == ordinary && tokens.accept("=")) {
      defaults.put(name, expressions.expression());
    } else if (kind == Kind.POSITIONAL && !defaults.isEmpty()) {
      throw Tokens.error("parameter without a default follows parameter with a default", position);
    }
    boolean optional = kind != ordinary || defaults.containsKey(name);
    if (parameters.put(name, new Signature.Parameter(name, kind, optional)) != null) {
      throw Tokens.error("duplicate argument '" + name + "' in function definition", position);
    }
  }
}
