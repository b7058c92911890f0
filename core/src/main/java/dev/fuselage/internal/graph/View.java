package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarType;

/**
 * Scalars of one type read from a node. The layout counts bytes in the node's elements as they
 * would be stored, whether or not they ever are.
 */
public record View(Node node, ScalarType type, Layout layout) {

  /** The same value at every place in {@code shape}. */
  public static View constant(ScalarType type, long bits, long[] shape) {
    Node node = new Node(Element.of(type), 1, new Definition.Constant(bits));
    return new View(node, type, Layout.SCALAR.broadcastTo(shape));
  }

  public View with(Layout other) {
    return other == layout ? this : new View(node, type, other);
  }
}
