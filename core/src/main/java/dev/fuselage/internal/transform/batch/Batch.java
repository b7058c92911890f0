package dev.fuselage.internal.transform.batch;

import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The nodes of one example that have been batched so far, and views of them in all examples. */
final class Batch {
  private final long count;
  private final Map<Node, Examples> batched = new IdentityHashMap<>();

  Batch(long count) {
    this.count = count;
  }

  /** The number of examples, which is at least 1. */
  long count() {
    return count;
  }

  void add(Node one, Examples examples) {
    batched.put(one, examples);
  }

  /** What a node holds in each example, or null if that is the same in all. */
  @Nullable Examples examplesOf(Node one) {
    return batched.get(one);
  }

  /** Whether the view differs from one example to the next. */
  boolean varies(View view) {
    return batched.containsKey(view.node());
  }

  boolean anyVaries(List<View> views) {
    return views.stream().anyMatch(this::varies);
  }

  /** The view with a first axis for the examples. One that they share is repeated, not copied. */
  View view(View one) {
    return examplesOf(one.node()) instanceof Examples examples
        ? viewAt(examples.locate(one.layout(), one.type().byteSize()), one.type())
        : one.with(FirstAxis.added(one.layout(), count, 0));
  }

  List<View> views(List<View> ones) {
    return ones.stream().map(this::view).toList();
  }

  /**
   * A table that varies gains a first axis, and keeps its other strides. Any other is as it was.
   */
  View table(View one) {
    return examplesOf(one.node()) instanceof Examples examples
        ? viewAt(examples.locateKeepingStrides(one.layout(), one.type().byteSize()), one.type())
        : one;
  }

  /** For each example, {@code stride} times its number, repeated over one example's shape. */
  View offsets(long stride, long[] shape) {
    View offsets = Fields.viewsOf(Forms.positions(count).mul(stride)).getFirst();
    Layout each = Layout.SCALAR.broadcastTo(shape);
    return offsets.with(FirstAxis.added(each, count, Long.BYTES));
  }

  private static View viewAt(Examples.Places places, ScalarType type) {
    return new View(places.node(), type, places.layout());
  }
}
