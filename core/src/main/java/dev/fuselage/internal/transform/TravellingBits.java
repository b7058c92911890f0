package dev.fuselage.internal.transform;

import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.LoopCall;
import dev.fuselage.internal.derivative.Activity;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Port;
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
import java.util.stream.Stream;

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

  void startIn(Node node) {
    holders.add(node);
  }

  /** Whether any node so far may make floats of them. */
  boolean becomeFloats() {
    return !refusals.isEmpty();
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
    BitSet both = (BitSet) floats.clone();
    both.or(bits);
    if (both.isEmpty()) {
      return false;
    }
    boolean hasIntegers =
        Fields.outputsOf(node, definition).stream().anyMatch(output -> output.type().isInteger());
    if (definition instanceof Definition.Call call && call.algorithm() instanceof Iteration loop) {
      followThrough(node, loop, reads, both);
    } else if (definition instanceof Definition.Map map) {
      if (hasIntegers && reach(map, both, false).length > 0) {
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
        refusals.put(node, TravellingBits::refuse);
      }
    }
    return refusals.containsKey(node);
  }

  void requireNoFloatsIn(Set<Node> needed) {
    refusals.keySet().stream().filter(needed::contains).map(refusals::get).forEach(Runnable::run);
  }

  boolean areReadBy(View view) {
    return view.type().isInteger()
        && (areIn(view.node()) || (varies.test(view.node()) && !FloatViews.readsAsWritten(view)));
  }

  private void followThrough(Node node, Iteration loop, List<View> reads, BitSet sources) {
    // Only an integer can bring them in, carry them on, or take them out.
    if (Stream.concat(reads.stream(), Port.fieldsOf(loop.step().outputs()).stream())
        .noneMatch(view -> view.type().isInteger())) {
      return;
    }
    LoopBits inLoop = LoopBits.of(new LoopCall(loop, Fields.arraysOf(reads)), sources);
    if (inLoop.leave()) {
      holders.add(node);
    }
    if (inLoop.becomeFloats()) {
      refusals.put(node, TravellingBits::refuse);
    }
  }

  private static void refuse() {
    throw FloatViews.reinterpretation();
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
