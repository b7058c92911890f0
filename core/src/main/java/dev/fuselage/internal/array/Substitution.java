package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.storage.Storage;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rebuilds a graph with arrays in place of its parameters. */
final class Substitution {
  private final Map<Node, ArrayHandle> arguments = new IdentityHashMap<>();
  private final Map<Node, Node> rebuilt = new IdentityHashMap<>();
  private final Set<Node> givenAway = new HashSet<>();

  /** The argument has the parameter's dtype and shape, and any strides. */
  void replace(Node parameter, ArrayHandle argument) {
    arguments.put(
        parameter, Fields.arrayOf(Fields.nodeOf(argument), argument.dtype(), argument.layout()));
  }

  /** The second graph gives the same values, by the definitions that are to be used. */
  void rebuild(Graph written, Graph simpler) {
    for (Node node : simpler.nodes()) {
      Definition definition = simpler.definitionOf(node);
      if (!definition.reads().equals(written.definitionOf(node).reads())
          || definition.reads().stream().anyMatch(view -> isReplaced(view.node()))) {
        rebuilt.put(
            node,
            node.redefined(
                node.size(),
                definition.redirected(view -> redirect(view, takesAnyStrides(definition, view)))));
      }
    }
  }

  /** What has become of an array of the old graph. */
  NdArray of(ArrayHandle old, @Nullable DeviceHandle device) {
    Node node = Fields.nodeOf(old);
    Layout layout = old.layout();
    if (arguments.get(node) instanceof ArrayHandle argument
        && argument.layout().isDense(itemSize(argument))) {
      layout = layout.shifted(argument.layout().offset());
      node = Fields.nodeOf(argument);
    } else if (isReplaced(node)) {
      node = replacementOf(node);
      if (layout.isFreshDense(itemSize(old))
          && layout.size() * itemSize(old) == node.byteSize()
          && !arguments.containsKey(Fields.nodeOf(old))
          && givenAway.add(node)) {
        return ArrayHandle.of(old.dtype(), Storage.of(node), layout, device);
      }
    }
    return ArrayHandle.of(old.dtype(), Storage.of(node), layout, device).readOnly();
  }

  private boolean isReplaced(Node node) {
    return arguments.containsKey(node) || rebuilt.containsKey(node);
  }

  private View redirect(View view, boolean takesAnyStrides) {
    if (!isReplaced(view.node())) {
      return view;
    }
    if (arguments.get(view.node()) instanceof ArrayHandle argument) {
      Layout given = argument.layout();
      Layout direct =
          given.isDense(itemSize(argument))
              ? view.layout().shifted(given.offset())
              : takesAnyStrides ? through(argument, view) : null;
      if (direct != null) {
        return new View(Fields.nodeOf(argument), view.type(), direct);
      }
    }
    return new View(replacementOf(view.node()), view.type(), view.layout());
  }

  /** For a parameter, a dense copy of its argument. */
  private Node replacementOf(Node node) {
    return rebuilt.computeIfAbsent(
        node, _ -> Fields.nodeOf(Objects.requireNonNull(arguments.get(node)).copy()));
  }

  private static @Nullable Layout through(ArrayHandle argument, View view) {
    Element element = view.node().element();
    return view.field() >= 0
            && element.byteSize() == itemSize(argument)
            && argument.layout().through(view.layout().inUnitsOf(element.byteSize()))
                instanceof Layout layout
        ? layout.shifted(element.field(view.field()).offset())
        : null;
  }

  private static boolean takesAnyStrides(Definition reader, View view) {
    return reader instanceof Definition.Call call
        ? call.algorithm() instanceof Algorithm.Matmul
        : !reader.tables().contains(view);
  }

  private static long itemSize(NdArray array) {
    return array.dtype().byteSize();
  }
}
