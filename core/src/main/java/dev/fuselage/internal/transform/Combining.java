package dev.fuselage.internal.transform;

import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.derivative.Activity;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.BitSet;
import java.util.List;

/**
 * A combiner, and what varies in it.
 *
 * @param active a bit for each field of the terms, and then for each table
 * @param varyingFields those of the combined tuple
 * @param masking which zeros it puts in derivatives
 */
record Combining(
    Combiner combiner, List<View> tables, BitSet active, BitSet varyingFields, Masking masking) {
  static Combining of(Combiner combiner, List<View> tables, BitSet active) {
    List<ScalarType> types = combiner.types();
    int width = types.size();
    BitSet varying = active.get(0, width);
    while (true) {
      BitSet parameters = (BitSet) varying.clone();
      varying.stream().forEach(field -> parameters.set(width + field));
      Activity activity =
          Activity.of(combiner.function(), parameters, active.get(width, width + tables.size()));
      int known = varying.cardinality();
      for (int field = 0; field < width; field++) {
        if (activity.varies(field)) {
          if (!types.get(field).isFloat()) {
            throw new NotDifferentiableException(
                "an operator that keeps the bits of a float in an integer has no derivative");
          }
          varying.set(field);
        }
      }
      if (varying.cardinality() == known) {
        Masking unlessBranch = activity.selects() ? Masking.UNREAD : Masking.NONE;
        return new Combining(
            combiner, tables, active, varying, activity.branches() ? Masking.BRANCH : unlessBranch);
      }
    }
  }

  /** Whether each field that varies is folded apart from the others, in one of these ways. */
  boolean hasOnly(Combiner.Kind... kinds) {
    return varyingFields.stream().mapToObj(combiner::kindOf).allMatch(List.of(kinds)::contains);
  }

  boolean selects() {
    return masking != Masking.NONE;
  }
}
