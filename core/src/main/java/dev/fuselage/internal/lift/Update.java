package dev.fuselage.internal.lift;

import dev.fuselage.function.Action;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.loader.Origins;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * A write to an element that depends on what the element held, as {@code a[i] += x} does. Steps of
 * a parallel loop that share the element lose one another's updates.
 *
 * @param axes a bit for each of the loop's operands whose steps may each have their own element
 */
record Update(Tables.Write write, int axes) {
  /** The updates in the body of a loop. */
  static List<Update> in(ScalarFunction body, Use use, List<Tables.Write> writes) {
    List<Dependence.Flow> parameters = new ArrayList<>();
    for (int axis = 0; axis < use.dtypes().size(); axis++) {
      parameters.addAll(
          Collections.nCopies(
              DTypes.element(use.dtypes().get(axis)).fields().size(),
              Dependence.Flow.of(new Object(), 1 << axis, use.face() != Action.class)));
    }
    while (parameters.size() < body.parameters().size()) {
      parameters.add(Dependence.Flow.of(new Object(), 0, false));
    }
    List<Dependence.Store> stores = Dependence.storesOf(body, parameters);
    List<Update> updates = new ArrayList<>();
    for (int i = 0; i < stores.size(); i++) {
      Dependence.Store store = stores.get(i);
      // The second is `if (x > best[0]) best[0] = x`; setting a flag that way loses nothing.
      if (store.value().reads().contains(store.element())
          || (store.guard().reads().contains(store.element()) && store.value().axes() != 0)) {
        updates.add(new Update(writes.get(i), store.offset().axes() | store.guard().fixedIfTrue()));
      }
    }
    return updates;
  }

  /** Whether several steps of a loop of these extents come to one element. */
  boolean isShared(long[] extents, Reading reading) {
    double steps = 1;
    boolean ignoresAnAxis = false;
    for (int axis = 0; axis < extents.length; axis++) {
      steps *= extents[axis];
      ignoresAnAxis |= extents[axis] > 1 && (axes & 1 << axis) == 0;
    }
    return steps > 1
        && (ignoresAnAxis || (write.always() && steps > reading.table(write.array()).size()));
  }

  String warning() {
    return "the parallel loop at "
        + Objects.requireNonNullElseGet(write.place(), Origins::caller)
        + " reads and then writes an element that its steps share, so updates may be lost; use"
        + " array.at(...).atomicAdd or another atomic method, or reduce";
  }
}
