package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.PrefixOperator;
import dev.fuselage.script.internal.value.Signature;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An expression. A run of operators is one node with a list, so that its length costs no stack. A
 * part that the source leaves out, such as a slice's bound, is the literal {@code None}.
 */
public sealed interface Expression {
  /** Where an error in this node is reported. */
  Position position();

  /** A number, string or constant. */
  record Literal(Object value, Position position) implements Expression {}

  /** A variable. */
  record Name(String name, Position position) implements Expression {}

  /** Parts that each give a string, joined. */
  record FormatString(List<Expression> parts, Position position) implements Expression {}

  /** An f-string's field. The conversion is {@code r}, {@code s} or empty. */
  record FormatField(Expression value, String conversion, Expression spec, Position position)
      implements Expression {}

  /** The container that a display or a comprehension builds. */
  enum Container {
    TUPLE,
    LIST,
    /** Built from items that are pairs. */
    DICT,
    GENERATOR
  }

  /** {@code (a, b)}, {@code [a, b]} or {@code {k: v}}. */
  record Display(Container container, List<Expression> items, Position position)
      implements Expression {}

  /** {@code [element for ...]} and its kin. */
  record Comprehension(
      Container container, Expression element, List<Clause> clauses, Position position)
      implements Expression {}

  /** {@code for target in iterable if condition...}. */
  record Clause(Expression target, Expression iterable, List<Expression> conditions) {}

  /** {@code *items}, in a display, a call or a target. */
  record Starred(Expression items, Position position) implements Expression {}

  /** {@code -x}, {@code +x} or {@code ~x}. */
  record Prefix(PrefixOperator operator, Expression operand, Position position)
      implements Expression {}

  /** {@code not x}. */
  record Not(Expression operand, Position position) implements Expression {}

  /** {@code a + b - c}, applied from the left. */
  record Arithmetic(Expression first, List<Step> steps, Position position) implements Expression {}

  /** {@code a < b <= c}. */
  record Comparison(Expression first, List<Step> steps, Position position) implements Expression {}

  /** An operator and its right operand. */
  record Step(Operator operator, Expression operand, Position position) {}

  /** {@code a or b or c}, which stops at a true operand, or {@code and}, at a false one. */
  record ShortCircuit(boolean stopsAt, List<Expression> operands, Position position)
      implements Expression {}

  /** {@code a if condition else b}. */
  record Conditional(Expression condition, Expression then, Expression otherwise, Position position)
      implements Expression {}

  /** {@code owner.name}. */
  record Attribute(Expression owner, String name, Position position) implements Expression {}

  /** {@code owner[key]}. */
  record Subscript(Expression owner, Expression key, Position position) implements Expression {}

  /** {@code start:stop:step}. */
  record Slicing(Expression start, Expression stop, Expression step, Position position)
      implements Expression {}

  /** A call. */
  record Invocation(
      Expression callee, List<Expression> positional, List<Keyword> keywords, Position position)
      implements Expression {}

  /** {@code name=value} in a call, or {@code **value} if there is no name. */
  record Keyword(@Nullable String name, Expression value) {}

  /** A {@code lambda}, or what a {@code def} binds. */
  record Definition(
      String name,
      Signature signature,
      Map<String, Expression> defaults,
      List<Statement> body,
      Variables variables,
      Position position)
      implements Expression {}

  /** The names that a function binds for itself, and those that it declares to be outside it. */
  record Variables(Set<String> locals, Set<String> globals, Set<String> nonlocals) {
    /** Empty sets, for the parser to fill. */
    public Variables() {
      this(new HashSet<>(), new HashSet<>(), new HashSet<>());
    }
  }
}
