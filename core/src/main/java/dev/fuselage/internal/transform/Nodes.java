package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/** Forms whose results are tuples of any types, as one array for each field. */
final class Nodes {
  private Nodes() {}

  /** Each field of a new node, which has this shape. */
  static List<NdArray> fieldsOf(Definition definition, List<ScalarType> types, long[] shape) {
    return Fields.arraysOf(of(definition, types, shape).fields(shape));
  }

  static Node of(Definition definition, List<ScalarType> types, long[] shape) {
    return new Node(Element.of(types), Shapes.size(shape), definition);
  }

  /** A view of each real array, broadcast to a shape. */
  static List<View> viewsOf(List<NdArray> arrays, long[] shape) {
    return arrays.stream().map(array -> Fields.viewsOf(array, shape).getFirst()).toList();
  }

  /** The running folds of terms that have one shape. */
  static List<NdArray> scan(List<NdArray> terms, int axis, Fold fold, List<View> tables) {
    long[] shape = terms.getFirst().shape();
    Definition scan = new Definition.Scan(viewsOf(terms, shape), axis, fold, tables);
    return fieldsOf(scan, fold.finish().resultTypes(), shape);
  }
}
