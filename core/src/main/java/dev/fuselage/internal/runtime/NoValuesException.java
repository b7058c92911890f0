package dev.fuselage.internal.runtime;

import dev.fuselage.internal.loader.Origins;

/** Something needed the elements of an array that stands for a traced function's argument. */
public final class NoValuesException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  NoValuesException() {
    super(
        ("%s, at %s, needs the elements of an array that has no values yet, as it depends on an"
                + " argument of the Program or the loop's body being traced; a traced function"
                + " cannot read elements, or make an array whose length depends on them")
            .formatted(Origins.operation(), Origins.caller()));
  }
}
