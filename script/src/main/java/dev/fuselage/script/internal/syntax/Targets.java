package dev.fuselage.script.internal.syntax;

import dev.fuselage.script.internal.syntax.Expression.Container;
import java.util.ArrayList;
import java.util.List;

/** Decides which expressions can be assigned to. */
public final class Targets {
  private Targets() {}

  /** Checks a target, and returns the variables that assigning to it binds. */
  public static List<String> check(Expression target) {
    if (target instanceof Expression.Name variable) {
      return List.of(variable.name());
    }
    if (target instanceof Expression.Subscript || target instanceof Expression.Attribute) {
      return List.of();
    }
    if (!(target instanceof Expression.Display display) || display.container() == Container.DICT) {
      throw Tokens.error("cannot assign to this expression", target.position());
    }
    List<String> names = new ArrayList<>();
    int stars = 0;
    for (Expression item : display.items()) {
      stars += item instanceof Expression.Starred ? 1 : 0;
      names.addAll(check(item instanceof Expression.Starred starred ? starred.items() : item));
    }
    if (stars > 1) {
      throw Tokens.error("multiple starred expressions in assignment", target.position());
    }
    return names;
  }
}
