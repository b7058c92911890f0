package dev.fuselage.internal.transform.batch;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.MergedWrites;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Subsets;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.type.DType;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Applies a function to many examples at once. It is traced on one, and each node that depends on
 * the example is rebuilt with a first axis. The others are shared, and are computed once.
 */
public final class Batching {
  private final TracedFunction traced;
  private final Batch batch;

  /** The nodes that some array holds already, of which a result must be a copy. */
  private final Set<Node> held = new HashSet<>();

  private Batching(TracedFunction traced, long count) {
    this.traced = traced;
    this.batch = new Batch(count);
  }

  /**
   * The function's results for each example, along a first axis. They are new, lazy arrays.
   *
   * @param batched the arguments, at least one, whose first axis counts the examples; the function
   *     gets the others as they are
   */
  public static List<NdArray> vmap(
      UnaryOperator<List<NdArray>> function, List<NdArray> arguments, BitSet batched) {
    List<NdArray> varying = Subsets.pick(arguments, batched);
    long count = varying.getFirst().shape(0);
    TracedFunction traced =
        TracedFunction.of(
            varying.stream().map(Batching::example).toList(),
            standIns -> function.apply(Subsets.replaced(arguments, batched, standIns)));
    return TracedFunction.onDeviceOf(
        Lists.concat(arguments, traced.results()),
        () -> count == 0 ? noResults(traced) : new Batching(traced, count).resultsFor(varying));
  }

  /** The same, where every argument has that axis. */
  public static List<NdArray> vmap(UnaryOperator<List<NdArray>> function, List<NdArray> arguments) {
    return vmap(function, arguments, Subsets.where(arguments, _ -> true));
  }

  private static NdArray example(NdArray argument) {
    ArrayHandle all = ArrayHandle.of(argument);
    Layout first = all.layout().firstRow();
    return all.shape(0) > 0 ? all.view(first) : Nd.zeros(all.dtype(), first.shape());
  }

  private static List<NdArray> noResults(TracedFunction traced) {
    return traced.results().stream()
        .map(result -> Nd.zeros(result.dtype(), FirstAxis.added(result.shape(), 0)))
        .toList();
  }

  private List<NdArray> resultsFor(List<NdArray> varying) {
    for (int i = 0; i < varying.size(); i++) {
      addParameter(Fields.nodeOf(traced.parameters().get(i)), varying.get(i));
    }
    Graph graph =
        MergedWrites.of(traced.graph(), traced.results().stream().map(Fields::nodeOf).toList());
    Definitions definitions = new Definitions(batch, graph);
    for (Node node : graph.nodes()) {
      if (traced.dependsOnParameters(node) && batch.examplesOf(node) == null) {
        batch.add(node, definitions.examplesOf(node));
      }
    }
    return traced.results().stream().map(this::result).toList();
  }

  /** Wide structs are read as words, for which they must lie together. */
  private void addParameter(Node parameter, NdArray argument) {
    boolean needsCopy =
        Words.isWide(argument.dtype())
            && !ArrayHandle.of(argument).layout().isDense(argument.dtype().byteSize());
    Examples.Part part = Examples.Part.of(0, needsCopy ? argument.copy() : argument);
    held.add(part.node());
    batch.add(parameter, new Examples(parameter, List.of(part)));
  }

  private NdArray result(NdArray one) {
    DType dtype = one.dtype();
    long[] shape = FirstAxis.added(one.shape(), batch.count());
    if (!(batch.examplesOf(Fields.nodeOf(one)) instanceof Examples examples)) {
      return one.broadcastTo(shape).copy();
    }
    Examples.Places places = examples.locate(ArrayHandle.of(one).layout(), dtype.byteSize());
    Layout dense = Layout.dense(shape, dtype.byteSize());
    boolean isWhole =
        places.layout().equals(dense)
            && dense.size() * dtype.byteSize() == places.node().byteSize();
    return isWhole && held.add(places.node())
        ? Fields.holding(places.node(), dtype, dense)
        : Fields.arrayOf(places.node(), dtype, places.layout()).copy();
  }
}
