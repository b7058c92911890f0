package dev.fuselage.internal.complex;

import dev.fuselage.internal.math.special.Polygamma;
import dev.fuselage.internal.scalar.Routine;
import java.util.List;

/** A derivative of the complex {@code digamma}, by the method of the real one. */
public record ComplexPolygamma(Polygamma real) implements Routine.Meaning {
  public ComplexValue apply(ComplexValue z) {
    return PartRoutines.call(this, all -> ComplexGamma.polygamma(real, all.getFirst()), List.of(z));
  }

  @Override
  public String toString() {
    return "polygamma" + real.order();
  }
}
