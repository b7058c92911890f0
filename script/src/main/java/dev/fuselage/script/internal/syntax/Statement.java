package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.value.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. A {@code def} is an assignment, and {@code pass} leaves nothing in the tree. */
public sealed interface Statement {
  /** Where an error in this node is reported. */
  Position position();

  /** An expression on its own. */
  record Evaluate(Expression value, Position position) implements Statement {}

  /** {@code a = b = value}. */
  record Assign(List<Expression> targets, Expression value, Position position)
      implements Statement {}

  /** {@code target += value}. */
  record Update(Expression target, Operator operator, Expression value, Position position)
      implements Statement {}

  /** {@code del target}. */
  record Delete(Expression target, Position position) implements Statement {}

  /** {@code if}, any number of {@code elif}, and {@code else}. */
  record If(List<Branch> branches, List<Statement> otherwise, Position position)
      implements Statement {}

  /** A condition and what it guards. */
  record Branch(Expression condition, List<Statement> body) {}

  /** A {@code while} loop, and its {@code else}. */
  record While(
      Expression condition, List<Statement> body, List<Statement> otherwise, Position position)
      implements Statement {}

  /** A {@code for} loop, and its {@code else}. */
  record For(
      Expression target,
      Expression iterable,
      List<Statement> body,
      List<Statement> otherwise,
      Position position)
      implements Statement {}

  /** {@code break}. */
  record Break(Position position) implements Statement {}

  /** {@code continue}. */
  record Continue(Position position) implements Statement {}

  /** {@code return value}. */
  record Return(Expression value, Position position) implements Statement {}

  /** Binds {@code name} to the module at {@code path}, or to one member of it. */
  record Import(List<String> path, @Nullable String member, String name, Position position)
      implements Statement {}

  /** {@code from path import *}. */
  record ImportAll(List<String> path, Position position) implements Statement {}

  /** {@code assert condition, message}. */
  record Assert(Expression condition, Expression message, Position position) implements Statement {}

  /** {@code raise error}, or with no error the one that is being handled. */
  record Raise(@Nullable Expression error, Position position) implements Statement {}

  /** {@code try}, any number of {@code except}, {@code else} and {@code finally}. */
  record Try(
      List<Statement> body,
      List<Handler> handlers,
      List<Statement> otherwise,
      List<Statement> cleanup,
      Position position)
      implements Statement {}

  /** {@code except classes as target}. */
  record Handler(Expression classes, @Nullable Expression target, List<Statement> body) {}

  /** {@code with resource as target}. */
  record With(
      Expression resource, @Nullable Expression target, List<Statement> body, Position position)
      implements Statement {}
}
