package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.builtin.Attributes;
import dev.fuselage.script.internal.builtin.MathModule;
import dev.fuselage.script.internal.builtin.TimeModule;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.numpy.NumPy;
import java.util.List;

/** The modules that a script can import. */
final class Modules {
  private Modules() {}

  /** The module, or member of one, that a dotted path names. */
  static Object find(List<String> path) {
    Object found =
        switch (path.getFirst()) {
          case "numpy" -> NumPy.NAMESPACE;
          case "scipy" -> NumPy.SCIPY;
          case "math" -> MathModule.NAMESPACE;
          case "time" -> TimeModule.NAMESPACE;
          default -> throw PythonError.unsupported("the module '" + path.getFirst() + "'");
        };
    for (String name : path.subList(1, path.size())) {
      found = Attributes.get(found, name);
    }
    return found;
  }
}
