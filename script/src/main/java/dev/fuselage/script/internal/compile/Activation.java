package dev.fuselage.script.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.fuselage.script.internal.run.Definition;
import dev.fuselage.script.internal.run.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scope in which code is being lowered: that of the loop itself, or of an inlined call. */
final class Activation {
  private final Graph graph;
  private final @Nullable Inlined call;

  /**
   * A call of a script's function, whose variables are registers of its own.
   *
   * @param distance how many scopes out from the loop's frame the function was defined
   * @param results take what it returns: one value, or the items of a tuple if it is unpacked
   */
  record Inlined(
      Activation caller,
      Definition definition,
      int distance,
      List<Operand.Register> locals,
      List<Operand.Register> results,
      boolean isUnpacked,
      Instruction.Mark end) {}

  Activation(Graph graph, @Nullable Inlined call) {
    this.graph = graph;
    this.call = call;
  }

  Graph graph() {
    return graph;
  }

  @Nullable Inlined call() {
    return call;
  }

  /** The inlined calls that are in progress here. */
  int depth() {
    return call == null ? 0 : call.caller.depth() + 1;
  }

  boolean isInside(Definition definition) {
    return call != null && (call.definition == definition || call.caller.isInside(definition));
  }

  /** A variable as the loop's frame sees it, or null if it is a local of an inlined call. */
  @Nullable Variable inFrame(Variable variable) {
    if (call == null || variable.distance() == Variable.GLOBAL) {
      return variable;
    }
    return variable.distance() == 0
        ? null
        : new Variable(
            variable.name(),
            call.distance + variable.distance() - 1,
            variable.slot(),
            variable.position());
  }

  Operand.Register read(Variable variable) {
    return inFrame(variable) instanceof Variable outer
        ? graph.variable(outer)
        : requireNonNull(call).locals.get(variable.slot());
  }

  Operand.Register written(Variable variable) {
    if (inFrame(variable) instanceof Variable outer) {
      requireEffects();
      return graph.assignedVariable(outer);
    }
    return read(variable);
  }

  /** The interpreter would take over before an inlined call, and so do its effects again. */
  void requireEffects() {
    if (call != null) {
      throw new Refusal(
          "changes more than the local variables of " + call.definition.name() + "()");
    }
  }
}
