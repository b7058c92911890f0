package dev.fuselage.script.internal.compile;

import dev.fuselage.script.internal.run.Target;
import dev.fuselage.script.internal.run.Term;
import dev.fuselage.script.internal.run.Unpacking;
import dev.fuselage.script.internal.run.Variable;
import dev.fuselage.script.internal.value.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lowers assignments so that all their checks come before any of their effects. */
final class AssignmentLowering {
  private final Activation activation;
  private final Graph graph;
  private final TermLowering terms;

  AssignmentLowering(Activation activation) {
    this.activation = activation;
    this.graph = activation.graph();
    this.terms = new TermLowering(activation);
  }

  /** {@code a = b = value}. */
  void assign(List<Target> targets, Term value) {
    if (targets.size() == 1 && targets.getFirst() instanceof Unpacking several) {
      assignItems(several, terms.lowerItems(value, several.targets().size()));
    } else {
      assignAll(targets, Collections.nCopies(targets.size(), terms.lower(value)));
    }
  }

  /** Assigns a scalar or an array, which may be unpacked. */
  void assignValue(Target target, Operand value) {
    if (target instanceof Unpacking several) {
      assignItems(several, terms.unpack(value, several.targets().size()));
    } else {
      assignAll(List.of(target), List.of(value));
    }
  }

  /** Assigns a tuple, which must be unpacked since no register holds one. */
  void assignItems(Target target, List<Operand> items) {
    if (!(target instanceof Unpacking(List<Target> targets, int star))
        || star >= 0
        || targets.size() != items.size()) {
      throw new Refusal("keeps a tuple, or does not unpack it item by item");
    }
    assignAll(targets, items);
  }

  /** {@code target op= value}. */
  void update(Target target, Operator operator, Term value) {
    Operand place =
        target instanceof Variable variable ? activation.read(variable) : place(target, terms);
    Operand operand = terms.lower(value);
    Instruction.Mark done = new Instruction.Mark();
    graph.add(new Instruction.InPlace(operator, place, operand, activation.call() == null, done));
    if (target instanceof Variable variable) {
      graph.move(activation.written(variable), graph.compute(Rules.of(operator), place, operand));
    } else {
      Operand result = graph.compute(Rules.of(operator), graph.compute(Rules.ITEM, place), operand);
      graph.add(new Instruction.Store(place, graph.compute(Rules.STORED, place, result)));
    }
    graph.bind(done);
  }

  private void assignAll(List<Target> targets, List<Operand> values) {
    Rule stored = targets.size() == 1 ? Rules.STORED : Rules.STORED_AMONG_OTHERS;
    List<Instruction> effects = new ArrayList<>();
    TermLowering.Pending pending = new TermLowering.Pending();
    TermLowering afterEarlierTargets = new TermLowering(activation, pending);
    for (int i = 0; i < targets.size(); i++) {
      // A copy, as the value may be a variable that an earlier target assigns, or an unbound one.
      Operand value = targets.size() > 1 ? graph.compute(Rules.SAME, values.get(i)) : values.get(i);
      if (targets.get(i) instanceof Variable variable) {
        Operand.Register register = activation.written(variable);
        effects.add(new Instruction.Compute(register.number(), Rules.SAME, List.of(value)));
        pending.assign(register, value);
      } else {
        Operand place = place(targets.get(i), afterEarlierTargets);
        effects.add(new Instruction.Store(place, graph.compute(stored, place, value)));
        pending.store();
      }
    }
    for (Instruction effect : effects) {
      graph.add(effect);
    }
  }

  private Operand place(Target target, TermLowering lowering) {
    if (!(target instanceof Term.Subscript element)) {
      throw new Refusal("assigns to an attribute or to nested targets");
    }
    activation.requireEffects();
    return lowering.select(element, false);
  }
}
