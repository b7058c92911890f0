package dev.fuselage.internal.transform;

import dev.fuselage.internal.derivative.Activity;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Follows the bits of varying floats through a trace. They may leave one node as integers and come
 * into another as floats, which would then have a derivative of zero by mistake.
 */
final class TravellingBits {
  private final Predicate<Node> varies;
  private final Set<Node> holders = new HashSet<>();

  /** The nodes whose floats may be made of such bits, each with what throws if they are. */
  private final Map<Node, Runnable> refusals = new LinkedHashMap<>();

  TravellingBits(Predicate<Node> varies) {
    this.varies = varies;
  }

  /** Whether a node's integers hold some. */
  boolean areIn(Node node) {
    return holders.contains(node);
  }

  /**
   * Takes the next node of the trace, and tells whether its floats may be made of such bits.
   *
   * @param floats the reads that are varying floats
   */
  boolean becomeFloatsIn(Node node, Definition definition, BitSet floats) {
    BitSet bits = new BitSet();
    List<View> reads = definition.reads();
    for (int i = 0; i < reads.size(); i++) {
      bits.set(i, areReadBy(reads.get(i)));
    }
    boolean hasIntegers = node.element().types().stream().anyMatch(ScalarType::isInteger);
    if (definition instanceof Definition.Map map) {
      BitSet both = (BitSet) floats.clone();
      both.or(bits);
      if (hasIntegers && !both.isEmpty() && reach(map, both, false).length > 0) {
        holders.add(node);
      }
      int[] made = bits.isEmpty() ? new int[0] : reach(map, bits, true);
      if (made.length > 0) {
        refusals.put(node, () -> Arrays.stream(made).forEach(activityOf(map, bits)::requireRule));
      }
    } else {
      if (hasIntegers && (!bits.isEmpty() || missFields(node, definition, floats))) {
        holders.add(node);
      }
      if (missFields(node, definition, bits)) {
        refusals.put(
            node,
            () -> {
              throw FloatViews.reinterpretation();
            });
      }
    }
    return refusals.containsKey(node);
  }

  void requireNoFloatsIn(Set<Node> needed) {
    refusals.keySet().stream().filter(needed::contains).map(refusals::get).forEach(Runnable::run);
  }

  private boolean areReadBy(View view) {
    return view.type().isInteger()
        && (areIn(view.node()) || (varies.test(view.node()) && view.field() < 0));
  }

  /** The results that vary with some reads: those that are floats, or else the others. */
  private static int[] reach(Definition.Map map, BitSet reads, boolean areFloats) {
    Activity activity = activityOf(map, reads);
    List<ScalarType> types = map.function().resultTypes();
    return IntStream.range(0, types.size())
        .filter(i -> types.get(i).isFloat() == areFloats && activity.varies(i))
        .toArray();
  }

  private static Activity activityOf(Definition.Map map, BitSet reads) {
    int operands = map.operands().size();
    return Activity.of(
        map.function(), reads.get(0, operands), reads.get(operands, map.reads().size()));
  }

  /**
   * Whether any of some reads is written where the node has other fields: through a view of another
   * dtype, or to a wide struct's words.
   */
  private static boolean missFields(Node node, Definition definition, BitSet reads) {
    return !reads.isEmpty()
        && definition instanceof Definition.Assemble assemble
        && AssembleRule.places(node, assemble) instanceof List<View> places
        && reads.stream().anyMatch(i -> places.get(i).field() < 0);
  }
}
