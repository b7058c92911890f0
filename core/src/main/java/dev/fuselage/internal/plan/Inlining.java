package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The index arithmetic of computing a node's elements in its reader's loop. */
final class Inlining {
  private Inlining() {}

  /**
   * The field of its node that {@code view} reads, or -1 if it reads the bytes in some other way.
   */
  static int fieldOf(View view) {
    Element element = view.node().element();
    if (element.fields().isEmpty()) {
      return -1;
    }
    long offset = Math.floorMod(view.layout().offset(), element.byteSize());
    return view.layout().shifted(-offset).isAligned(element.byteSize())
        ? element.indexOf(view.type(), offset)
        : -1;
  }

  /** Which elements a view of one field reads, counted in elements instead of bytes. */
  static Layout positions(View view) {
    long itemSize = view.node().element().byteSize();
    long[] strides = view.layout().strides().clone();
    for (int axis = 0; axis < strides.length; axis++) {
      strides[axis] /= itemSize;
    }
    return new Layout(view.layout().shape(), strides, view.layout().offset() / itemSize);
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
