package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarType;

/** Lets a short loop read constants and positions, which have no memory of their own. */
public final class GeneratedSources {
  private static final int MIDDLING = Threshold.MIDDLING.intValue();

  private static volatile long[] counting = {};

  private GeneratedSources() {}

  /** Whether {@link #bind} can do without storing the node, for scalars that lie so in it. */
  public static boolean canBind(Node node, Definition definition, ScalarType type, Layout layout) {
    return (definition instanceof Definition.Constant
            || (definition instanceof Definition.Positions && node.size() <= MIDDLING))
        && node.element() == Element.of(type)
        && ((layout.offset() | layout.strideBits()) & (type.byteSize() - 1)) == 0;
  }

  public static void bind(
      Node node, Definition definition, Layout layout, LoopOperands operands, int operand) {
    if (definition instanceof Definition.Constant constant) {
      operands.setScalar(operand, node.element().field(0).type(), constant.bits());
    } else {
      int start = (int) (layout.offset() / Long.BYTES);
      operands.set(operand, counting((int) node.size()), start, layout);
    }
  }

  /** A shared array that holds 0, 1, 2 and so on, at least up to {@code length}. */
  public static long[] counting(int length) {
    long[] known = counting;
    if (known.length < length) {
      known = new long[Math.max(length, Math.min(4 * length, MIDDLING))];
      for (int i = 0; i < known.length; i++) {
        known[i] = i;
      }
      counting = known;
    }
    return known;
  }
}
