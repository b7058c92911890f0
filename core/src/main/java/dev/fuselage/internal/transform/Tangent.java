package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tangent of one node, which can be read through any view of that node. */
final class Tangent {
  private final List<View> outputs;
  private final List<? extends @Nullable NdArray> values;
  private final Masking masking;
  private @Nullable Node twin;

  /** Has a value for each output, which broadcasts to its shape. */
  Tangent(List<View> outputs, List<? extends @Nullable NdArray> values, Masking masking) {
    this.outputs = outputs;
    this.values = values;
    this.masking = masking;
  }

  Masking masking() {
    return masking;
  }

  /** The tangent of a view, with the view's own strides. */
  @Nullable NdArray at(View view) {
    for (int i = 0; i < outputs.size(); i++) {
      if (view.positionsIn(outputs.get(i)) instanceof Layout positions) {
        if (values.get(i) == null) {
          return null;
        }
        View all = viewOfValue(i);
        if (all.layout().through(positions) instanceof Layout layout
            && layout.equalsButForOffset(view.layout())) {
          return Fields.arrayOf(all.with(layout));
        }
      }
    }
    return Fields.arrayOf(new View(twin(), view.type(), view.layout()));
  }

  /** This one, with zeros at some place. */
  Tangent without(View place) {
    Node node = twin();
    long[] flat = {node.size()};
    List<Layout> everywhere = node.element().places(Layout.dense(flat, node.element().byteSize()));
    View zeros = View.constant(place.type(), 0, place.layout().shape());
    Definition cleared =
        new Definition.Assemble(
            List.of(
                new Definition.Piece(node.fields(flat), everywhere),
                new Definition.Piece(List.of(zeros), List.of(place.layout()))));
    return new Tangent(
        outputs, Fields.arraysOf(node.redefined(node.size(), cleared).fields(flat)), masking);
  }

  private Node twin() {
    if (twin == null) {
      twin = laidOutAsItsNode();
    }
    return twin;
  }

  private Node laidOutAsItsNode() {
    Node node = outputs.getFirst().node();
    List<View> fields = IntStream.range(0, outputs.size()).mapToObj(this::viewOfValue).toList();
    long[] shape = outputs.getFirst().layout().shape();
    if (Shapes.size(shape) == node.size() && outputs.equals(node.fields(shape))) {
      Node holder = fields.getFirst().node();
      if (holder.size() == node.size()
          && holder.element().equals(node.element())
          && fields.equals(holder.fields(shape))) {
        return holder;
      }
      ScalarFunction copy = ScalarFunction.identity(node.element().types());
      return new Node(
          node.element(),
          node.size(),
          new Definition.Map(Layout.dense(shape, 1), copy, fields, List.of()));
    }
    List<Definition.Piece> pieces = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      if (outputs.get(i).layout().size() > 0) {
        pieces.add(new Definition.Piece(List.of(fields.get(i)), List.of(outputs.get(i).layout())));
      }
    }
    return new Node(node.element(), node.size(), new Definition.Assemble(pieces));
  }

  private View viewOfValue(int index) {
    View output = outputs.get(index);
    return values.get(index) instanceof NdArray value
        ? Fields.viewsOf(value, output.layout().shape()).getFirst()
        : View.constant(output.type(), 0, output.layout().shape());
  }
}
