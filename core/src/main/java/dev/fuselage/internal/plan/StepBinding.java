package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Port;
import dev.fuselage.internal.graph.StepGraph;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A copy of a step's graph that reads other views in place of some of its parameters. */
public final class StepBinding {
  private final StepGraph step;
  private final Map<Node, Given> given = new IdentityHashMap<>();
  private final Map<Node, Node> copies = new IdentityHashMap<>();

  private record Given(Port parameter, List<View> fields) {}

  /** The views have the types and the shapes of the parameters' fields, and any strides. */
  public StepBinding(StepGraph step, List<Port> parameters, List<View> views) {
    this.step = step;
    int first = 0;
    for (Port parameter : parameters) {
      int end = first + parameter.node().element().fieldCount();
      given.put(parameter.node(), new Given(parameter, views.subList(first, end)));
      first = end;
    }
    for (Node node : step.graph().nodes()) {
      Definition definition = step.graph().definitionOf(node);
      if (!(definition instanceof Definition.Argument)) {
        Definition bound =
            definition.redirected(view -> bound(view, definition.tables().contains(view)));
        copies.put(node, new Node(node.element(), node.size(), bound));
      }
    }
  }

  public List<Port> next() {
    return step.next().stream().map(this::bound).toList();
  }

  public List<Port> outputs() {
    return step.outputs().stream().map(this::bound).toList();
  }

  private Port bound(Port result) {
    return new Port(Objects.requireNonNull(copies.get(result.node())), result.layout());
  }

  private View bound(View view, boolean isTable) {
    Node node = view.node();
    if (given.get(node) instanceof Given argument) {
      View direct = inPlace(view, argument);
      direct = direct != null || isTable ? direct : byStrides(view, argument);
      if (direct != null) {
        return direct;
      }
      copies.computeIfAbsent(node, _ -> laidOut(argument));
    }
    return new View(copies.getOrDefault(node, node), view.type(), view.layout());
  }

  /** The view of an argument that lies as its parameter does; null for any other. */
  private static @Nullable View inPlace(View view, Given argument) {
    View first = argument.fields().getFirst();
    List<View> own = argument.parameter().fields();
    long shift = first.layout().offset() - own.getFirst().layout().offset();
    for (int i = 0; i < own.size(); i++) {
      View field = argument.fields().get(i);
      if (field.node() != first.node()
          || !field.layout().equals(own.get(i).layout().shifted(shift))) {
        return null;
      }
    }
    return new View(first.node(), view.type(), view.layout().shifted(shift));
  }

  private static @Nullable View byStrides(View view, Given argument) {
    int field = view.field();
    if (field < 0 || !argument.parameter().layout().isDense(view.node().element().byteSize())) {
      return null;
    }
    View source = argument.fields().get(field);
    Layout layout = source.layout().through(Inlining.positions(view));
    return layout == null ? null : source.with(layout);
  }

  private static Node laidOut(Given argument) {
    Port parameter = argument.parameter();
    Element element = parameter.node().element();
    if (parameter.layout().isDense(element.byteSize())) {
      return Port.copyOf(element, parameter.shape(), argument.fields()).node();
    }
    Definition.Piece piece =
        new Definition.Piece(argument.fields(), element.places(parameter.layout()));
    return new Node(element, parameter.node().size(), new Definition.Assemble(List.of(piece)));
  }
}
