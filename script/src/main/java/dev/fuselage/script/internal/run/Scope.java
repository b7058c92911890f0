package dev.fuselage.script.internal.run;

import static java.util.Objects.requireNonNull;

import dev.fuselage.script.internal.error.Position;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The slots of the variables of a script's top level, of a function or of a comprehension. */
final class Scope {
  private final Map<String, Integer> slots = new HashMap<>();
  private final Set<String> declaredGlobal;
  private final @Nullable Scope outer;

  /** The top level, which has a slot for every name that is not some inner scope's. */
  Scope() {
    this.declaredGlobal = Set.of();
    this.outer = null;
  }

  /** An inner scope, whose slots are in the order in which its names first come. */
  Scope(Scope outer, List<String> names, Set<String> declaredGlobal) {
    this.declaredGlobal = declaredGlobal;
    this.outer = outer;
    for (String name : names) {
      slots.putIfAbsent(name, slots.size());
    }
  }

  Map<String, Integer> slots() {
    return slots;
  }

  /** A new variable of this scope, which no script can name. */
  Variable hidden(String purpose, Position position) {
    String name = "_" + purpose + " " + slots.size();
    slots.put(name, slots.size());
    return variable(name, position);
  }

  Variable variable(String name, Position position) {
    Scope scope = this;
    boolean isGlobal = false;
    for (int distance = 0; scope.outer != null; distance++) {
      if (!isGlobal && scope.slots.get(name) instanceof Integer slot) {
        return new Variable(name, distance, slot, position);
      }
      isGlobal |= scope.declaredGlobal.contains(name);
      scope = scope.outer;
    }
    scope.slots.putIfAbsent(name, scope.slots.size());
    return new Variable(name, Variable.GLOBAL, requireNonNull(scope.slots.get(name)), position);
  }
}
