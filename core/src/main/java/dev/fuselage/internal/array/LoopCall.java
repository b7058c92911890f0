package dev.fuselage.internal.array;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Port;
import dev.fuselage.internal.graph.StepGraph;
import dev.fuselage.internal.graph.Subsets;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A compiled loop as a transformation sees it, where every array has one field. A step's arguments
 * are numbered as the loop's operands are: the state, the items, and then what it captured. Its
 * results are the next state, and then the outputs.
 */
public final class LoopCall {
  private final Iteration iteration;
  private final List<NdArray> operands;
  private final int stateCount;
  private final int firstCapture;
  private final int firstKept;
  private final TracedFunction traced;

  public LoopCall(Iteration iteration, List<NdArray> operands) {
    StepGraph step = iteration.step();
    this.iteration = iteration;
    this.operands = operands;
    this.stateCount = Port.fieldsOf(step.state()).size();
    this.firstCapture = stateCount + step.items().size();
    this.firstKept = stateCount - Port.fieldsOf(iteration.keptState()).size();
    List<NdArray> examples = new ArrayList<>(operands);
    examples.subList(stateCount, firstCapture).replaceAll(LoopCall::firstRow);
    this.traced = TracedFunction.of(examples, given -> step(Nd.zeros(DType.INT64), given));
  }

  public Iteration iteration() {
    return iteration;
  }

  public List<NdArray> operands() {
    return operands;
  }

  public int stateCount() {
    return stateCount;
  }

  public int firstCapture() {
    return firstCapture;
  }

  /** The first array of the state whose last value is a result of the loop. */
  public int firstKept() {
    return firstKept;
  }

  /** One step on stand-ins, for finding what depends on what. */
  public TracedFunction traced() {
    return traced;
  }

  /** Builds one step. */
  public List<NdArray> step(NdArray number, List<NdArray> arguments) {
    return Iterations.step(iteration.step(), Lists.concat(List.of(number), arguments));
  }

  /** The arguments of a step, with the loop's own captures. */
  public List<NdArray> arguments(List<NdArray> state, List<NdArray> items) {
    return Lists.concat(
        Lists.concat(state, items), operands.subList(firstCapture, operands.size()));
  }

  /** The arguments that some of a step's results are computed from. */
  public BitSet argumentsBehind(BitSet results) {
    return argumentsBehind(traced, Subsets.pick(traced.results(), results));
  }

  /** Some of the state, and all the state that it takes to carry those on. */
  public BitSet stateBehind(BitSet wanted) {
    return Subsets.grown(wanted, known -> argumentsBehind(known).get(0, stateCount));
  }

  /** The parameters of a function that some of its results are computed from. */
  public static BitSet argumentsBehind(TracedFunction function, List<NdArray> results) {
    Set<Node> read = new HashSet<>();
    results.forEach(result -> read.add(Fields.nodeOf(result)));
    for (Node node : function.graph().nodes().reversed()) {
      if (read.contains(node)) {
        function.graph().definitionOf(node).reads().forEach(view -> read.add(view.node()));
      }
    }
    return among(function.parameters(), read);
  }

  /** The positions of the arrays that lie in one of these nodes. */
  public static BitSet among(List<NdArray> arrays, Set<Node> nodes) {
    return Subsets.where(arrays, array -> nodes.contains(Fields.nodeOf(array)));
  }

  /** A view without the first axis, also where there is no other. */
  public static NdArray firstRow(NdArray rows) {
    ArrayHandle handle = ArrayHandle.of(rows);
    return handle.view(handle.layout().firstRow());
  }
}
