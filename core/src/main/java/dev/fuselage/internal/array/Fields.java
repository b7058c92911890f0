package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.storage.Storage;
import dev.fuselage.type.DType;
import java.util.List;

/** Goes between arrays and the graph, where an array is one view for each field of its dtype. */
public final class Fields {
  private Fields() {}

  /** The read-only array of a view's scalars. */
  public static ArrayHandle arrayOf(View view) {
    return arrayOf(view.node(), DTypes.of(view.type()), view.layout());
  }

  /** A read-only array of some of a node's bytes. */
  public static ArrayHandle arrayOf(Node node, DType dtype, Layout layout) {
    node.markRead();
    return ArrayHandle.of(dtype, Storage.of(node), layout, DeviceHandle.scoped()).readOnly();
  }

  /** The writable array of a new node that no other array holds. Other nodes may read it. */
  public static ArrayHandle holding(Node node, DType dtype, Layout layout) {
    node.markRead();
    return ArrayHandle.of(dtype, Storage.of(node), layout, DeviceHandle.scoped());
  }

  public static List<NdArray> arraysOf(List<View> views) {
    return views.stream().<NdArray>map(Fields::arrayOf).toList();
  }

  /** A view of each field, as it is now. */
  public static List<View> viewsOf(NdArray array) {
    return viewsOf(array, array.shape());
  }

  /** The same, broadcast to a shape. */
  public static List<View> viewsOf(NdArray array, long[] shape) {
    return ArrayHandle.of(array).read(shape);
  }

  /** The node that holds an array's elements as they are now. */
  public static Node nodeOf(NdArray array) {
    ArrayHandle handle = ArrayHandle.of(array);
    Tracing.noteUse(handle);
    return handle.storage().snapshot();
  }

  /** A read-only array for each field: the real and imaginary parts of complex numbers, say. */
  public static List<NdArray> split(NdArray array) {
    return arraysOf(viewsOf(array));
  }

  /** The reverse of {@link #split}. The fields broadcast, and are not copied if they lie right. */
  public static NdArray join(DType dtype, List<? extends NdArray> fields) {
    Element element = DTypes.element(dtype);
    Operands operands = new Operands(fields);
    List<View> views = operands.read(operands.broadcastShape());
    Forms.requireTypes(element.types(), views);
    Node node = views.getFirst().node();
    Layout layout = views.getFirst().layout().shifted(-element.field(0).offset());
    boolean lieRight = views.size() == 1 || !element.hasPadding();
    for (int i = 0; i < views.size(); i++) {
      lieRight &=
          views.get(i).node() == node
              && views.get(i).layout().equals(layout.shifted(element.field(i).offset()));
    }
    return lieRight
        ? arrayOf(node, dtype, layout)
        : Forms.map(dtype, ScalarFunction.identity(element.types()), fields);
  }

  /** The elements of an array at some positions, which count them in C order. */
  public static NdArray at(NdArray array, Layout positions) {
    ArrayHandle handle = ArrayHandle.of(array);
    return handle.layout().through(positions) instanceof Layout layout
        ? handle.view(layout)
        : at(array.copy(), positions);
  }

  /** Where a node's definition leaves each field of each of its results, in that result's shape. */
  public static List<View> outputsOf(Node node, Definition definition) {
    return switch (definition) {
      case Definition.Map map -> node.fields(map.space().shape());
      case Definition.Reduce reduce -> node.fields(Shapes.reduced(shapeOf(reduce), reduce.axes()));
      case Definition.Scan scan -> node.fields(shapeOf(scan));
      case Definition.Scatter scatter -> node.fields(shapeOf(scatter));
      case Definition.Call call ->
          call.outputs().stream().map(out -> new View(node, out.type(), out.place())).toList();
      default -> node.fields(new long[] {node.size()});
    };
  }

  private static long[] shapeOf(Definition definition) {
    return definition.reads().getFirst().layout().shape();
  }
}
