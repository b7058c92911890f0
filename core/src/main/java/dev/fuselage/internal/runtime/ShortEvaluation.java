package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates small and middling nodes one short loop at a time, with no plan. Where a node takes a
 * plan after all, it says so, and what it has stored on the way stays stored.
 */
public record ShortEvaluation(ShortLoops loops) {
  private static final long MIDDLING = Threshold.MIDDLING.value();

  /** A traced function's captures may be of any depth, and this recurses. */
  private static final int DEEPEST = 2 * Threshold.GRAPH_DEPTH.intValue();

  /** Runs the loop for a function and its operands. */
  private interface Form {
    void run(ScalarFunction function, LoopOperands operands);
  }

  /** Stores a node's elements if they are not stored, and tells whether they are now. */
  public boolean evaluate(Node node) {
    Definition definition = node.definition();
    if (definition instanceof Definition.Stored || definition instanceof Definition.Overwritten) {
      return true;
    }
    if (node.size() >= MIDDLING
        || node.depth() > DEEPEST
        || !node.element().isOneArray()
        || !(compute(node, definition) instanceof Buffer result)) {
      return false;
    }
    node.publish(result);
    node.markComputed();
    return true;
  }

  /** Does what it takes for {@link HeldSources#bind} to have a view, and tells whether it could. */
  boolean makeReadable(View view) {
    Node node = view.node();
    if (GeneratedSources.canBind(node, node.definition(), view.type(), view.layout())) {
      return true;
    }
    // What may fail is computed only for the elements that are wanted.
    return (!node.mayFail() || readsAll(view)) && evaluate(node);
  }

  /** Runs a loop whose outputs are these places in new memory, and tells whether it could. */
  private static boolean run(
      Fusion fusion, Buffer result, List<ScalarType> types, List<Layout> places, Form form) {
    try (HeldSources sources = new HeldSources(null)) {
      LoopOperands operands = fusion.bind(sources, places.size());
      if (operands == null) {
        return false;
      }
      for (int i = 0, first = operands.count() - places.size(); i < places.size(); i++) {
        if (!operands.trySet(first + i, result, types.get(i), places.get(i), 0)) {
          return false;
        }
      }
      form.run(fusion.function(), operands);
    }
    fusion.markComputed();
    return true;
  }

  private static @Nullable Buffer run(@Nullable Fusion fusion, Node node, long[] shape, Form form) {
    if (fusion == null) {
      return null;
    }
    Element element = node.element();
    Buffer result = Allocator.allocate(element, node.size());
    List<Layout> places = element.places(Layout.dense(shape, element.byteSize()));
    return run(fusion, result, element.types(), places, form) ? result : null;
  }

  private @Nullable Buffer compute(Node node, Definition definition) {
    if (definition instanceof Definition.Filter filter) {
      return filter(node, filter);
    } else if (node.size() == 0) {
      return node.mayFail() ? null : Allocator.allocate(node.element(), 0);
    } else if (definition instanceof Definition.Map map) {
      return map(node, map);
    } else if (definition instanceof Definition.Reduce reduce) {
      return reduce(node, reduce);
    } else if (definition instanceof Definition.Assemble assemble) {
      return assemble(node, assemble.pieces());
    } else if (definition instanceof Definition.Call call) {
      return call(node, call);
    } else if (definition instanceof Definition.Scan scan) {
      return scan(node, scan);
    } else if (definition instanceof Definition.Scatter scatter) {
      return scatter(node, scatter);
    }
    return generate(node, definition);
  }

  private @Nullable Buffer map(Node node, Definition.Map map) {
    long[] shape = map.space().shape();
    Fusion fusion = Fusion.of(this, map.function(), map.operands(), map.tables(), node.size());
    return run(fusion, node, shape, (function, operands) -> loops.map(function, shape, operands));
  }

  private @Nullable Buffer reduce(Node node, Definition.Reduce reduce) {
    long[] shape = reduce.operands().getFirst().layout().shape();
    return run(
        reduce.fold().combiner().commutes() ? Fusion.of(this, reduce.operands()) : null,
        node,
        new long[] {node.size()},
        (function, all) -> loops.reduce(function, shape, reduce.axes(), reduce.fold(), all));
  }

  private @Nullable Buffer scan(Node node, Definition.Scan scan) {
    long[] shape = scan.operands().getFirst().layout().shape();
    boolean isPlain = scan.tables().isEmpty() && !scan.fold().combiner().function().loops();
    return run(
        isPlain ? Fusion.of(this, scan.operands()) : null,
        node,
        shape,
        (function, operands) -> loops.scan(function, shape, scan.axis(), scan.fold(), operands));
  }

  private @Nullable Buffer filter(Node node, Definition.Filter filter) {
    Layout mask = filter.mask().layout();
    return run(
        mask.size() > 0 ? Fusion.of(this, filter.reads()) : null,
        node,
        new long[] {node.size()},
        (function, operands) -> loops.filter(function, mask.shape(), operands));
  }

  private @Nullable Buffer assemble(Node node, List<Definition.Piece> pieces) {
    Buffer result = Allocator.allocate(node.element(), node.size());
    for (Definition.Piece piece : pieces) {
      if (!place(piece, result)) {
        return null;
      }
    }
    return result;
  }

  private boolean place(Definition.Piece piece, Buffer result) {
    Layout first = piece.places().getFirst();
    if (first.size() == 0) {
      return true;
    }
    Fusion fusion = Fusion.of(this, piece.values());
    return fusion != null
        && run(
            fusion,
            result,
            fusion.function().resultTypes(),
            piece.places(),
            (function, operands) -> loops.map(function, first.shape(), operands));
  }

  private @Nullable Buffer scatter(Node node, Definition.Scatter scatter) {
    long[] shape = scatter.initial().getFirst().layout().shape();
    Buffer result =
        scatter.offsets().layout().size() < MIDDLING
            ? run(
                Fusion.of(this, scatter.initial()),
                node,
                shape,
                (function, operands) -> loops.map(function, shape, operands))
            : null;
    return result != null
            && new ShortScatter(this, node.element(), scatter.combiner())
                .tryToRun(scatter.offsets(), scatter.values(), result)
        ? result
        : null;
  }

  private @Nullable Buffer call(Node node, Definition.Call call) {
    if (!call.isShort()) {
      return null;
    }
    for (View read : call.reads()) {
      if (!evaluate(read.node())) {
        return null;
      }
    }
    Buffer result = Allocator.allocate(node.element(), node.size());
    View first = call.reads().getFirst();
    try (HeldSources sources = new HeldSources(null)) {
      if (call.algorithm() instanceof Algorithm.Matmul) {
        LoopOperands operands = new LoopOperands(3);
        if (!sources.bind(first, operands, 0)
            || !sources.bind(call.reads().getLast(), operands, 1)
            || !operands.trySetLast(result, node.element(), call.outputs().getFirst().place())) {
          return null;
        }
        loops.multiply(first.type(), operands);
      } else {
        List<Region> operands = new ArrayList<>(2);
        for (View read : call.reads()) {
          if (!(sources.hold(read) instanceof Region operand)) {
            return null;
          }
          operands.add(operand);
        }
        List<Region> outputs = new ArrayList<>(2);
        for (Definition.Output output : call.outputs()) {
          outputs.add(new Region(result, output.type(), output.place()));
        }
        loops.call(call.algorithm(), operands, outputs);
      }
    }
    return result;
  }

  private static @Nullable Buffer generate(Node node, Definition definition) {
    int size = (int) node.size();
    Buffer result = Allocator.allocate(node.element(), size);
    Object array = result.array();
    if (array != null && definition instanceof Definition.Constant constant) {
      JavaArrays.fill(array, 0, size, constant.bits());
    } else if (array != null && definition instanceof Definition.Positions) {
      System.arraycopy(GeneratedSources.counting(size), 0, array, 0, size);
    } else {
      return null;
    }
    return result;
  }

  private static boolean readsAll(View view) {
    Layout distinct = view.layout().withoutRepeats();
    return distinct.size() == view.node().size()
        && distinct.isDense(view.node().element().byteSize());
  }
}
