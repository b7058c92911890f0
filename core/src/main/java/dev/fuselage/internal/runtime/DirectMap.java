package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates one tiny map from stored operands, with no plan and no lock. */
final class DirectMap {
  private DirectMap() {}

  /** Evaluates the node and tells so, unless it is of a kind that needs a plan. */
  static boolean tryToEvaluate(Node node, Definition.Map map, Backend backend) {
    List<View> operands = map.operands();
    Element element = node.element();
    if (!map.tables().isEmpty() || element.fields().size() != 1 || element.hasPadding()) {
      return false;
    }
    Definition[] versions = new Definition[operands.size()];
    Region[] inputs = new Region[versions.length];
    for (int i = 0; i < inputs.length; i++) {
      View view = operands.get(i);
      versions[i] = view.node().definition();
      Region input = regionOf(view, versions[i]);
      if (input == null) {
        return false;
      }
      inputs[i] = input;
    }
    Buffer buffer = Allocator.allocate(element, node.size());
    ScalarType type = element.fields().getFirst().type();
    backend.mapDirectly(
        map.function(),
        inputs,
        new Region(buffer, type, Layout.dense(map.space().shape(), type.byteSize())));
    // A writer moves a node before it touches the memory, so if none has moved, all reads were
    // sound.
    VarHandle.acquireFence();
    for (int i = 0; i < versions.length; i++) {
      if (operands.get(i).node().definition() != versions[i]) {
        return false;
      }
    }
    node.publish(buffer);
    return true;
  }

  private static @Nullable Region regionOf(View view, Definition definition) {
    if (definition instanceof Definition.Stored(Buffer buffer)) {
      return new Region(buffer, view.type(), view.layout());
    }
    if (definition instanceof Definition.Constant(long bits)
        && view.node().element() == Element.of(view.type())) {
      Object one = JavaArrays.allocate(view.type(), 1);
      JavaArrays.set(one, 0, bits);
      Layout layout =
          view.node().size() == 1
              ? view.layout()
              : Layout.SCALAR.broadcastTo(view.layout().shape());
      return new Region(Buffer.ofArray(one), view.type(), layout);
    }
    return null;
  }
}
