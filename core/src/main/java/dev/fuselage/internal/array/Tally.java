package dev.fuselage.internal.array;

import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Evaluator;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Objects;

/** How many elements a mask selects, counted once for all the selections that share it. */
final class Tally {
  private static final long UNKNOWN = -1;

  private final View mask;
  private long count;

  private static final class Counting {
    static final ScalarFunction AS_NUMBER =
        ScalarFunction.of(
            List.of(ScalarType.BOOL), (f, x) -> List.of(x.getFirst().to(ScalarType.I64)));
    static final Fold SUM =
        Fold.of(
            new Combiner(
                ScalarFunction.of(
                    List.of(ScalarType.I64, ScalarType.I64),
                    (f, x) -> List.of(x.get(0).add(x.get(1)))),
                List.of(0L)));
  }

  Tally(View mask) {
    this(mask, UNKNOWN);
  }

  Tally(View mask, long count) {
    this.mask = mask;
    this.count = count;
  }

  long count(Backend backend) {
    long known = settle(UNKNOWN);
    if (known == UNKNOWN) {
      known = countStored();
    }
    return settle(known != UNKNOWN ? known : countInKernel(backend));
  }

  /** The first count to be made, as a mask in wrapped memory might give others. */
  private synchronized long settle(long found) {
    if (count == UNKNOWN) {
      count = found;
    }
    return count;
  }

  private long countStored() {
    Layout layout = mask.layout();
    Definition version = mask.node().definition();
    if (layout.size() > ShortCall.SMALL
        || !layout.isDense(1)
        || !(version instanceof Definition.Stored stored
            && stored.buffer().arrayOnHost(ScalarType.BOOL) instanceof boolean[] flags)) {
      return UNKNOWN;
    }
    int found = 0;
    for (int i = (int) layout.offset(), end = i + (int) layout.size(); i < end; i++) {
      found += flags[i] ? 1 : 0;
    }
    // A writer moves a node before it touches the memory, so if it has not moved, the reads hold.
    VarHandle.acquireFence();
    return mask.node().definition() == version ? found : UNKNOWN;
  }

  private long countInKernel(Backend backend) {
    long[] shape = mask.layout().shape();
    long allAxes = shape.length == 0 ? 0 : -1L >>> (Long.SIZE - shape.length);
    List<View> ones = Selection.apply(Counting.AS_NUMBER, List.of(mask), List.of());
    Node total =
        new Node(Element.of(ScalarType.I64), 1, new Definition.Reduce(ones, allAxes, Counting.SUM));
    Buffer buffer = Objects.requireNonNull(Evaluator.bufferOf(total, backend));
    return buffer.get(ScalarType.I64, 0);
  }
}
