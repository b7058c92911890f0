package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.List;

/**
 * An array through which values enter or leave a {@link StepGraph}.
 *
 * @param layout where its elements lie in the node: in C order, but for a captured table
 */
public record Port(Node node, Layout layout) {

  /** All of a node's elements. */
  public static Port of(Node node, long[] shape) {
    return new Port(node, Layout.dense(shape, node.element().byteSize()));
  }

  /** A new node, whose elements will be given later. */
  public static Port parameter(Element element, long[] shape) {
    return of(new Node(element, Shapes.size(shape), new Definition.Argument(0)), shape);
  }

  /** A new node, with a copy of a view for each of its fields. */
  public static Port copyOf(Element element, long[] shape, List<View> fields) {
    Definition copy =
        new Definition.Map(
            Layout.dense(shape, 1), ScalarFunction.identity(element.types()), fields, List.of());
    return of(new Node(element, Shapes.size(shape), copy), shape);
  }

  /** The views of all their fields. */
  public static List<View> fieldsOf(List<Port> ports) {
    return ports.stream().flatMap(port -> port.fields().stream()).toList();
  }

  public static List<Node> nodesOf(List<Port> ports) {
    return ports.stream().map(Port::node).toList();
  }

  public long[] shape() {
    return layout.shape();
  }

  public List<View> fields() {
    return node.element().fields().stream()
        .map(field -> new View(node, field.type(), layout.shifted(field.offset())))
        .toList();
  }
}
