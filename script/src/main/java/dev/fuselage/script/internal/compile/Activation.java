package dev.fuselage.script.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.fuselage.script.internal.run.Definition;
import dev.fuselage.script.internal.run.SourceModule;
import dev.fuselage.script.internal.run.Term;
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
   * @param distance how many scopes out from the loop's frame the function was defined, or -1 if it
   *     is of another file
   * @param callee the variable that holds the function
   * @param results take what it returns: one value, or the items of a tuple if it is unpacked
   */
  record Inlined(
      Activation caller,
      Definition definition,
      int distance,
      Variable callee,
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
    if (call == null) {
      return variable;
    }
    if (variable.distance() == Variable.GLOBAL) {
      return call.distance < 0 ? call.callee.member(variable.name()) : variable;
    }
    return variable.distance() == 0
        ? null
        : new Variable(
            variable.name(),
            call.distance + variable.distance() - 1,
            variable.slot(),
            variable.position());
  }

  /** As {@link #inFrame}, for a name or a member of an imported file; null for any other term. */
  @Nullable Variable named(Term term) {
    if (term instanceof Term.Attribute access
        && named(access.owner()) instanceof Variable owner
        && owner.find(graph.frame()) instanceof SourceModule) {
      graph.assume(new Assumption.Imported(owner));
      return owner.member(access.name());
    }
    return term instanceof Variable variable ? inFrame(variable) : null;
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
