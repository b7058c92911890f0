package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the steps that a derivative passes through: those that vary with the chosen parameters, and
 * with which the chosen results vary. What has no rule is refused only if it is among them.
 */
final class Activity {
  private Activity() {}

  /** The steps, each after those that it reads. */
  static List<Step> between(TracedFunction traced, List<NdArray> sources, List<NdArray> sinks) {
    Set<Node> varying = new HashSet<>();
    sources.forEach(source -> varying.add(Fields.nodeOf(source)));
    Set<Node> holdBits = new HashSet<>();
    Map<Node, FloatBits> madeOfBits = new LinkedHashMap<>();
    List<Step> steps = new ArrayList<>();
    for (Node node : traced.graph().nodes()) {
      Definition definition = traced.graph().definitionOf(node);
      List<View> reads = definition.reads();
      BitSet active = new BitSet();
      BitSet bits = new BitSet();
      for (int i = 0; i < reads.size(); i++) {
        View read = reads.get(i);
        if (isActive(read, varying, holdBits)) {
          active.set(i);
        }
        bits.set(i, readsBits(read, varying, holdBits));
      }
      if (holdsIntegers(node)
          && (givesBits(definition, active, bits)
              || (!active.isEmpty() && storesFloatsAsWords(node, definition)))) {
        holdBits.add(node);
      }
      if (!bits.isEmpty()
          && definition instanceof Definition.Map map
          && new FloatBits(map, bits) instanceof FloatBits used
          && used.reachFloats()) {
        varying.add(node);
        madeOfBits.put(node, used);
      }
      if (active.isEmpty()) {
        continue;
      }
      Step step = new Step(node, definition, active, Masking.NONE);
      if (definition instanceof Definition.Assemble
          || step.outputs().stream().anyMatch(output -> output.type().isFloat())) {
        active = Rules.of(definition).varying(step);
        if (!active.isEmpty()) {
          varying.add(node);
          steps.add(step.withActive(active));
        }
      }
    }
    Map<Node, List<View>> needed = new HashMap<>();
    for (NdArray sink : sinks) {
      for (View view : Fields.viewsOf(sink)) {
        if (isActive(view, varying, holdBits)) {
          need(view, needed);
        }
      }
    }
    List<Step> kept = leadingTo(needed, steps);
    madeOfBits.keySet().retainAll(needed.keySet());
    madeOfBits.values().forEach(FloatBits::requireNoFloats);
    return kept;
  }

  /** Whether a view reads floats as they were written, and not other bytes as floats. */
  static boolean readsFloats(View view) {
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

  private static List<Step> leadingTo(Map<Node, List<View>> needed, List<Step> steps) {
    List<Step> kept = new ArrayList<>();
    for (Step step : steps.reversed()) {
      if (needed.get(step.node()) instanceof List<View> uses) {
        kept.add(step.readThrough(uses));
        step.active().stream().forEach(i -> need(step.reads().get(i), needed));
      }
    }
    return kept.reversed();
  }

  private static void need(View view, Map<Node, List<View>> needed) {
    if (!readsFloats(view)) {
      throw reinterpretation();
    }
    needed.computeIfAbsent(view.node(), _ -> new ArrayList<>()).add(view);
  }

  private static boolean isActive(View view, Set<Node> varying, Set<Node> holdBits) {
    return view.type().isFloat()
        && view.layout().size() > 0
        && (varying.contains(view.node())
            || (holdBits.contains(view.node()) && !readsFloats(view)));
  }

  /** Whether a view has integers that are, or were made from, the bits of varying floats. */
  private static boolean readsBits(View view, Set<Node> varying, Set<Node> holdBits) {
    return view.type().isInteger()
        && (holdBits.contains(view.node()) || (varying.contains(view.node()) && view.field() < 0));
  }

  private static boolean givesBits(Definition definition, BitSet active, BitSet bits) {
    if (!(definition instanceof Definition.Map map)) {
      return !bits.isEmpty();
    }
    BitSet both = (BitSet) active.clone();
    both.or(bits);
    return !both.isEmpty() && new FloatBits(map, both).reachIntegers();
  }

  /** Whether floats are written where the node has other fields, as in a wide struct's words. */
  private static boolean storesFloatsAsWords(Node node, Definition definition) {
    if (definition instanceof Definition.Assemble(List<Definition.Piece> pieces)) {
      for (Definition.Piece piece : pieces) {
        for (int i = 0; i < piece.values().size(); i++) {
          ScalarType type = piece.values().get(i).type();
          if (type.isFloat() && new View(node, type, piece.places().get(i)).field() < 0) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean holdsIntegers(Node node) {
    return node.element().types().stream().anyMatch(ScalarType::isInteger);
  }
}
