package dev.fuselage.script.internal.syntax;

/** What surrounds a statement: the function that it binds variables in, and perhaps a loop. */
record Enclosure(Expression.Variables variables, boolean inFunction, boolean inLoop) {
  Enclosure loop() {
    return new Enclosure(variables, inFunction, true);
  }

  /** Checks that the target can be assigned to, and makes its names local. */
  Expression bind(Expression target) {
    variables.locals().addAll(Targets.check(target));
    return target;
  }
}
