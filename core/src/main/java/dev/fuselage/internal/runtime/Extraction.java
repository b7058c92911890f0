package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.MemoryFaults;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import java.lang.ref.Reference;
import java.util.List;

/** Copies elements out of the engine. */
public final class Extraction {
  private static final long SMALL = Threshold.COPIED_OUT_WITHOUT_PLAN.value();

  private Extraction() {}

  /** Computes or copies a view for each field into dense elements, from byte {@code offset}. */
  public static void copy(
      List<View> values, Element element, Buffer target, long offset, Backend backend) {
    Layout dense = Layout.dense(values.getFirst().layout().shape(), element.byteSize());
    if (dense.size() == 0) {
      return;
    }
    List<Layout> places = element.places(dense);
    // A device would only move the bytes twice, where they need no rearranging.
    boolean isPlainTransfer =
        backend.memory() != null
            && values.size() == 1
            && values.getFirst().layout().isDense(element.byteSize());
    if ((dense.size() <= SMALL || isPlainTransfer)
        && values.getFirst().node().definition() instanceof Definition.Stored(Buffer source)) {
      try {
        for (int i = 0; i < places.size(); i++) {
          View value = values.get(i);
          Copies.copy(
              new Region(source, value.type(), value.layout()),
              new Region(target, value.type(), places.get(i).shifted(offset)));
        }
      } catch (InternalError fault) { // the JVM may throw it a few returns after the access
        throw MemoryFaults.explain(fault);
      }
      Reference.reachabilityFence(source);
      return;
    }
    Definition copy = new Definition.Assemble(List.of(new Definition.Piece(values, places)));
    new InPlaceWrite(element, target, copy, backend).run(offset, () -> {});
  }
}
