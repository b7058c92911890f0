package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarType;
import org.jspecify.annotations.Nullable;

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

  /** The field of its node that it reads, or -1 if it reads the bytes in some other way. */
  public int field() {
    Element element = node.element();
    if (element.fields().isEmpty()) {
      return -1;
    }
    long offset = Math.floorMod(layout.offset(), element.byteSize());
    return layout.shifted(-offset).isAligned(element.byteSize())
        ? element.indexOf(type, offset)
        : -1;
  }

  /**
   * Which of {@code run}'s evenly spaced scalars it reads, counted in C order; null if it reads any
   * others.
   */
  public @Nullable Layout positionsIn(View run) {
    Layout all = run.layout;
    if (type != run.type || all.size() == 0) {
      return null;
    }
    if (layout.size() == 0) {
      return new Layout(layout.shape(), new long[layout.rank()], 0);
    }
    long step = all.size() == 1 ? type.byteSize() : all.evenStep();
    Layout within = layout.shifted(-all.offset());
    return layout.lowest() >= all.offset()
            && layout.highest() <= all.highest()
            && within.isAligned(step)
        ? within.inUnitsOf(step)
        : null;
  }

  /** The view that a chain of lazy copies leads back to, which is this one if there is none. */
  public View origin() {
    if (node.definition() instanceof Definition.Map map
        && field() >= 0
        && !map.function().hasEffect()
        && map.function().instruction(map.function().results().get(field())).operation()
            instanceof Operation.Parameter(int index)) {
      View operand = map.operands().get(index);
      if (operand.layout.through(layout.inUnitsOf(node.element().byteSize()))
          instanceof Layout at) {
        return operand.with(at).origin();
      }
    }
    return this;
  }

  public View with(Layout other) {
    return other == layout ? this : new View(node, type, other);
  }
}
