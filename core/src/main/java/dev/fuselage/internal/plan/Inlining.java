package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The index arithmetic of computing a node's elements in its reader's loop. */
final class Inlining {
  private Inlining() {}

  /** Which elements a view of one field reads, counted in elements instead of bytes. */
  static Layout positions(View view) {
    return view.layout().inUnitsOf(view.node().element().byteSize());
  }

  /** The operands of {@code map} at {@code positions}, or null if strides cannot describe them. */
  static @Nullable List<View> operandsAt(Definition.Map map, Layout positions) {
    List<View> operands = new ArrayList<>(map.operands().size());
    for (View operand : map.operands()) {
      Layout layout = operand.layout().through(positions);
      if (layout == null) {
        return null;
      }
      operands.add(operand.with(layout));
    }
    return operands;
  }
}
