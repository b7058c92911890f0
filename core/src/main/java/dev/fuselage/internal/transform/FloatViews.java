package dev.fuselage.internal.transform;

import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarType;

/** Tells the views that read a node's own floats from those that take other bytes as floats. */
final class FloatViews {
  private FloatViews() {}

  /** Whether a view reads scalars in the type that they were written in. */
  static boolean readsAsWritten(View view) {
    Node node = view.node();
    if (node.definition() instanceof Definition.Call call) {
      return Fields.outputsOf(node, call).stream().anyMatch(out -> view.positionsIn(out) != null)
          || (call.outputs().stream().allMatch(out -> out.type() == view.type())
              && view.layout().isAligned(view.type().byteSize()));
    }
    return view.field() >= 0 || view.positionsIn(scalarsOf(node)) != null;
  }

  /** All of a node's scalars if they are alike and leave no gaps, and otherwise none. */
  static View scalarsOf(Node node) {
    Element element = node.element();
    ScalarType type = element.field(0).type();
    boolean areAlike = !element.hasPadding() && element.types().stream().allMatch(type::equals);
    long[] shape = {areAlike ? node.byteSize() / type.byteSize() : 0};
    return new View(node, type, Layout.dense(shape, type.byteSize()));
  }

  static NotDifferentiableException reinterpretation() {
    return new NotDifferentiableException(
        "floats that pass through a view of another dtype, or through a struct of very many fields,"
            + " have no derivative; use astype, or stopGradient");
  }
}
