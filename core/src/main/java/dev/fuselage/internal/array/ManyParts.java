package dev.fuselage.internal.array;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins many small arrays at the call, as a kernel for each would cost far more than its copy. */
final class ManyParts {
  private static final long FEWEST = Threshold.PARTS_COPIED_AT_ONCE.value();
  private static final long LARGEST = Threshold.SPLICED.value();

  private ManyParts() {}

  /** The joined elements, or null unless there are many pieces, all small and in our own memory. */
  static @Nullable Buffer copy(List<Definition.Piece> pieces, Element element, long size) {
    if (pieces.size() < FEWEST
        || Tracing.isActive()
        || !pieces.stream().flatMap(piece -> piece.values().stream()).allMatch(ManyParts::suits)) {
      return null;
    }
    Buffer joined = Allocator.allocate(element, size);
    for (Definition.Piece piece : pieces) {
      for (int field = 0; field < piece.values().size(); field++) {
        View view = piece.values().get(field);
        if (!(view.node().definition() instanceof Definition.Stored(Buffer source))) {
          return null;
        }
        Copies.copy(
            new Region(source, view.type(), view.layout()),
            new Region(joined, view.type(), piece.places().get(field)));
        Reference.reachabilityFence(source);
      }
    }
    return joined;
  }

  private static boolean suits(View view) {
    return view.layout().size() < LARGEST
        && view.node().definition() instanceof Definition.Stored(Buffer source)
        && !source.isForeign()
        && source.residence() == null;
  }
}
