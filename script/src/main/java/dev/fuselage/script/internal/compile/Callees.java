package dev.fuselage.script.internal.compile;

import dev.fuselage.script.internal.builtin.Builtins;
import dev.fuselage.script.internal.builtin.MathModule;
import dev.fuselage.script.internal.numpy.NumPy;
import dev.fuselage.script.internal.numpy.UfuncValue;
import dev.fuselage.script.internal.run.Term;
import dev.fuselage.script.internal.run.Variable;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.PyType;
import org.jspecify.annotations.Nullable;

/** Finds out which function or module a term names, and has the graph assume that it stays so. */
record Callees(Activation activation) {
  /** The built-in function, class, module or member of one that a term names, or null. */
  @Nullable Object known(Term term) {
    if (term instanceof Term.Attribute access
        && known(access.owner()) instanceof Namespace module) {
      return module.attribute(access.name());
    }
    Graph graph = activation.graph();
    if (activation.named(term) instanceof Variable variable
        && variable.find(graph.frame()) instanceof Object value
        && isPermanent(value)) {
      graph.assume(new Assumption.Identity(variable, value));
      return value;
    }
    return null;
  }

  /** The name of a function of the module {@code math}, or null for any other value. */
  static @Nullable String mathName(@Nullable Object value) {
    return nameIn(MathModule.NAMESPACE, value);
  }

  /** The name of a function of {@code numpy} that is not a ufunc, or null for any other value. */
  static @Nullable String numpyName(@Nullable Object value) {
    return nameIn(NumPy.NAMESPACE, value);
  }

  private static @Nullable String nameIn(Namespace module, @Nullable Object value) {
    return value instanceof Builtin function && module.attribute(function.name()) == value
        ? function.name()
        : null;
  }

  /** Compiled code outlives a run, so it holds only what belongs to none. */
  private static boolean isPermanent(Object value) {
    return value instanceof Namespace
        || value instanceof UfuncValue
        || value instanceof PyType
        || Builtins.nameOf(value) != null
        || mathName(value) != null
        || numpyName(value) != null;
  }
}
