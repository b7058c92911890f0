package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.syntax.Expression.Container;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.PrefixOperator;
import dev.fuselage.script.internal.value.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses operators, from the comma, which binds loosest, down to {@code **}. */
final class ExpressionParser {
  private static final Set<String> STARTERS =
      Set.of(
          "(", "[", "{", "-", "+", "~", "*", "...", "not", "lambda", "None", "True", "False",
          "yield", "await");

  private final Tokens tokens;
  private final PrimaryParser primaries;

  ExpressionParser(Tokens tokens) {
    this.tokens = tokens;
    this.primaries = new PrimaryParser(tokens, this);
  }

  boolean startsHere() {
    return switch (tokens.peek().kind()) {
      case NAME, NUMBER, STRING, FORMAT_START -> true;
      default -> STARTERS.contains(tokens.symbol());
    };
  }

  /** The literal {@code None}, for a part that the source leaves out. */
  Expression omitted() {
    return new Expression.Literal(Singleton.NONE, tokens.position());
  }

  /** An expression, or a tuple of several with no parentheses. */
  Expression list() {
    return tuple(starrable(), false);
  }

  /** What a {@code for} assigns to. It stops before {@code in}. */
  Expression loopTarget() {
    Expression target = tuple(starredOr(true), true);
    Targets.check(target);
    return target;
  }

  /** The tuple that {@code first} begins, or {@code first} itself if no comma follows. */
  Expression tuple(Expression first, boolean operandsOnly) {
    if (!tokens.sees(",")) {
      if (first instanceof Expression.Starred) {
        throw Tokens.error("cannot use a starred expression here", first.position());
      }
      return first;
    }
    List<Expression> items = new ArrayList<>(List.of(first));
    while (tokens.accept(",") && startsHere()) {
      items.add(starredOr(operandsOnly));
    }
    return new Expression.Display(Container.TUPLE, items, first.position());
  }

  Expression starrable() {
    return starredOr(false);
  }

  Expression expression() {
    tokens.descend();
    Expression result = tokens.sees("lambda") ? lambda() : disjunction();
    Position position = tokens.position();
    if (tokens.accept("if")) {
      Expression condition = disjunction();
      tokens.expect("else");
      result = new Expression.Conditional(condition, result, expression(), position);
    }
    if (tokens.sees(":=")) {
      throw tokens.unsupported("the operator ':='");
    }
    tokens.ascend(1);
    return result;
  }

  /** An expression with no {@code if} at its top. */
  Expression disjunction() {
    return shortCircuit(true);
  }

  private Expression starredOr(boolean operandOnly) {
    Position position = tokens.position();
    if (tokens.accept("*")) {
      return new Expression.Starred(nestedOperand(), position);
    }
    return operandOnly ? nestedOperand() : expression();
  }

  private Expression nestedOperand() {
    tokens.descend();
    Expression operand = arithmetic(Operator.OR.precedence());
    tokens.ascend(1);
    return operand;
  }

  private Expression lambda() {
    Position position = tokens.next().position();
    ParameterParser parameters = new ParameterParser(tokens, this, ":");
    List<Statement> body = List.of(new Statement.Return(expression(), position));
    return parameters.define("<lambda>", body, new Expression.Variables(), position);
  }

  private Expression shortCircuit(boolean isOr) {
    List<Expression> operands = new ArrayList<>();
    do {
      operands.add(isOr ? shortCircuit(false) : negation());
    } while (tokens.accept(isOr ? "or" : "and"));
    Expression first = operands.getFirst();
    return operands.size() == 1
        ? first
        : new Expression.ShortCircuit(isOr, operands, first.position());
  }

  private Expression negation() {
    Position position = tokens.position();
    if (!tokens.accept("not")) {
      return comparison();
    }
    tokens.descend();
    Expression operand = negation();
    tokens.ascend(1);
    return new Expression.Not(operand, position);
  }

  private Expression comparison() {
    Expression first = arithmetic(Operator.OR.precedence());
    List<Expression.Step> steps = new ArrayList<>();
    while (true) {
      Position position = tokens.position();
      Operator operator = comparator();
      if (operator == null) {
        return steps.isEmpty() ? first : new Expression.Comparison(first, steps, first.position());
      }
      steps.add(new Expression.Step(operator, arithmetic(Operator.OR.precedence()), position));
    }
  }

  private @Nullable Operator comparator() {
    if (tokens.accept("not")) {
      tokens.expect("in");
      return Operator.NOT_IN;
    }
    Operator operator = Operator.of(tokens.symbol());
    if (operator == null) {
      return null;
    }
    tokens.next();
    return operator == Operator.IS && tokens.accept("not") ? Operator.IS_NOT : operator;
  }

  /** Each step takes all that binds tighter as its operand, so the steps apply from the left. */
  private Expression arithmetic(int lowestPrecedence) {
    Expression first = factor();
    List<Expression.Step> steps = new ArrayList<>();
    for (Operator operator = Operator.of(tokens.symbol());
        operator != null && operator.precedence() >= lowestPrecedence;
        operator = Operator.of(tokens.symbol())) {
      Position position = tokens.next().position();
      steps.add(new Expression.Step(operator, arithmetic(operator.precedence() + 1), position));
    }
    return steps.isEmpty() ? first : new Expression.Arithmetic(first, steps, first.position());
  }

  private Expression factor() {
    PrefixOperator operator =
        switch (tokens.symbol()) {
          case "-" -> PrefixOperator.NEGATE;
          case "+" -> PrefixOperator.PLUS;
          case "~" -> PrefixOperator.INVERT;
          default -> null;
        };
    if (operator != null) {
      Position position = tokens.next().position();
      return new Expression.Prefix(operator, nestedFactor(), position);
    }
    Expression base = primaries.primary();
    Position position = tokens.position();
    if (!tokens.accept("**")) {
      return base;
    }
    Expression.Step power = new Expression.Step(Operator.POWER, nestedFactor(), position);
    return new Expression.Arithmetic(base, List.of(power), base.position());
  }

  private Expression nestedFactor() {
    tokens.descend();
    Expression factor = factor();
    tokens.ascend(1);
    return factor;
  }
}
