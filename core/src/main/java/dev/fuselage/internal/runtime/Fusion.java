package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One short loop's function, with the lazy maps that it reads in step inlined. Whatever else it
 * reads is evaluated first. Small maps are not inlined: that would save less than a class for each
 * expression costs.
 */
public final class Fusion {
  private static final long SMALL = Threshold.SMALL.value();
  private static final int MOST_STEPS = 32;
  private static final int MOST_INPUTS = 32;

  /** Stands for a source where a view cannot be had. */
  private static final int NONE = Integer.MAX_VALUE;

  private final ShortEvaluation evaluation;
  private final boolean inlines;
  private final Wiring wiring = new Wiring();
  private final List<View> inputs = new ArrayList<>();
  private final List<View> tables = new ArrayList<>(0);
  private final List<Inlined> inlined = new ArrayList<>(0);
  private int depth;
  private ScalarFunction function;

  private record Inlined(Node node, int firstResult) {}

  private Fusion(ShortEvaluation evaluation, ScalarFunction function, long size) {
    this.evaluation = evaluation;
    this.function = function;
    this.inlines = size > SMALL;
  }

  /** The function applied to views of {@code size} elements, or null if that takes a plan. */
  static @Nullable Fusion of(
      ShortEvaluation evaluation,
      ScalarFunction function,
      List<View> operands,
      List<View> tables,
      long size) {
    if (!evaluation.loops().suits(function, size)) {
      return null;
    }
    Fusion fusion = new Fusion(evaluation, function, size);
    if (fusion.apply(function, operands, tables) == NONE) {
      return null;
    }
    fusion.function = fusion.wiring.fuse(fusion.inputs.size());
    return evaluation.loops().suits(fusion.function, size) ? fusion : null;
  }

  /** The values of some views of one shape, or null if they take a plan. */
  public static @Nullable Fusion of(ShortEvaluation evaluation, List<View> values) {
    List<ScalarType> types = new ArrayList<>(values.size());
    for (View value : values) {
      types.add(value.type());
    }
    long size = values.getFirst().layout().size();
    return of(evaluation, ScalarFunction.identity(types), values, List.of(), size);
  }

  public ScalarFunction function() {
    return function;
  }

  /** The inputs and tables, now held, with room for outputs; or null if they cannot be held. */
  public @Nullable LoopOperands bind(HeldSources sources, int outputCount) {
    LoopOperands operands = new LoopOperands(inputs.size() + outputCount);
    for (int i = 0; i < inputs.size(); i++) {
      if (!sources.bind(inputs.get(i), operands, i)) {
        return null;
      }
    }
    List<Region> regions = new ArrayList<>(tables.size());
    for (View table : tables) {
      Region region = sources.hold(table);
      if (region == null) {
        return null;
      }
      regions.add(region);
    }
    operands.setTables(regions);
    return operands;
  }

  /** Notes that the loop has run, so that what it inlined is stored if it is wanted again. */
  public void markComputed() {
    for (Inlined each : inlined) {
      each.node().markComputed();
    }
  }

  private int apply(ScalarFunction step, List<View> operands, List<View> ownTables) {
    int[] sources = new int[operands.size()];
    for (int i = 0; i < sources.length; i++) {
      sources[i] = sourceOf(operands.get(i));
      if (sources[i] == NONE) {
        return NONE;
      }
    }
    int firstTable = tables.size();
    for (View table : ownTables) {
      if (!evaluation.evaluate(table.node())) {
        return NONE;
      }
      tables.add(table);
    }
    return wiring.add(step, sources, firstTable);
  }

  private int sourceOf(View given) {
    View view = inItsColumn(given);
    Node node = view.node();
    Definition definition = node.definition();
    int field = inlines && definition instanceof Definition.Map map ? fieldInStep(view, map) : -1;
    if (field >= 0) {
      for (Inlined each : inlined) {
        if (each.node() == node) {
          return each.firstResult() - field;
        }
      }
      boolean hasRoom = wiring.stepCount() + depth < MOST_STEPS && inputs.size() < MOST_INPUTS;
      if (hasRoom && !node.wasComputedBefore()) {
        int first = inline(node, (Definition.Map) definition);
        return first == NONE ? NONE : first - field;
      }
    }
    return evaluation.makeReadable(view) ? inputOf(view) : NONE;
  }

  /**
   * Structs that are kept as columns are read there, where any part of them is as quick to reach.
   */
  private static View inItsColumn(View view) {
    View origin = view.node().element().fieldCount() > 1 ? view.origin() : view;
    return origin.node().definition() instanceof Definition.Stored(Buffer buffer)
            && buffer.isSealed()
        ? origin
        : view;
  }

  private int inline(Node node, Definition.Map map) {
    depth++;
    int first = apply(map.function(), map.operands(), map.tables());
    depth--;
    inlined.add(new Inlined(node, first));
    return first;
  }

  private int inputOf(View view) {
    for (int i = 0; inlines && i < Math.min(inputs.size(), MOST_INPUTS); i++) {
      View known = inputs.get(i);
      if (known.node() == view.node()
          && known.type() == view.type()
          && known.layout().equals(view.layout())) {
        return i;
      }
    }
    inputs.add(view);
    return inputs.size() - 1;
  }

  /** The field that a view reads of every element of a map, in the map's own shape; or -1. */
  private static int fieldInStep(View view, Definition.Map map) {
    Layout layout = view.layout();
    return Arrays.equals(layout.shape(), map.space().shape())
            && layout.isDense(view.node().element().byteSize())
        ? view.node().element().indexOf(view.type(), layout.offset())
        : -1;
  }
}
