package dev.fuselage.internal.transform.batch;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.Iterations;
import dev.fuselage.internal.array.LoopCall;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Port;
import dev.fuselage.internal.graph.Subsets;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.ops.shape.AxisMoves;
import dev.fuselage.internal.plan.Lists;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Batches a compiled loop, as one loop whose step takes all the examples. State that no example
 * affects stays shared. A while loop goes on until all are done, and those that are keep their
 * state.
 */
final class BatchedLoop {
  private final long count;
  private final Definition.Call call;
  private final LoopCall loop;

  /** The arguments of a step that have a first axis for the examples, and the results that do. */
  private final BitSet batched;

  private final BitSet batchedResults;

  /** With that axis where they need it, which in items is after the steps'. */
  private final List<NdArray> operands = new ArrayList<>();

  BatchedLoop(Batch batch, Definition.Call call, Iteration iteration) {
    this.count = batch.count();
    this.call = call;
    this.loop = new LoopCall(iteration, Fields.arraysOf(call.reads()));
    BitSet varying = Subsets.where(call.reads(), batch::varies);
    this.batched = Subsets.grown(varying, known -> resultsAfter(known).get(0, loop.stateCount()));
    if (!iteration.isCounted() && batched.get(0)) {
      batched.set(0, loop.stateCount());
    }
    this.batchedResults = resultsAfter(batched);
    batchedResults.or(batched.get(0, loop.stateCount()));
    for (View read : call.reads()) {
      int i = operands.size();
      NdArray operand = Fields.arrayOf(batched.get(i) ? batch.view(read) : read);
      boolean isItem = i >= loop.stateCount() && i < loop.firstCapture();
      operands.add(batched.get(i) && isItem ? operand.swapaxes(0, 1) : operand);
    }
  }

  /** One for each of the loop's results. */
  List<Examples.Part> parts() {
    Iteration iteration = loop.iteration();
    List<NdArray> results =
        iteration.isCounted() || !batched.get(0) ? together() : untilAllAreDone();
    List<View> fields = new ArrayList<>();
    for (NdArray result : results) {
      int position = loop.firstKept() + fields.size();
      NdArray examples =
          !batchedResults.get(position)
              ? result.broadcastTo(FirstAxis.added(result.shape(), count))
              : position < loop.stateCount() ? result : result.swapaxes(0, 1);
      fields.addAll(Fields.viewsOf(examples));
    }
    List<Examples.Part> parts = new ArrayList<>();
    int first = 0;
    for (Port port : Lists.concat(iteration.keptState(), iteration.step().outputs())) {
      Element element = port.node().element();
      View view = fields.get(first);
      List<View> own = fields.subList(first, first + element.fieldCount());
      Port whole =
          element.equals(Element.of(view.type()))
              ? new Port(view.node(), view.layout())
              : Port.copyOf(element, view.layout().shape(), own);
      long start = call.outputs().get(first).place().offset() - element.field(0).offset();
      parts.add(new Examples.Part(start, element, whole.node(), whole.layout()));
      first += own.size();
    }
    return parts;
  }

  private List<NdArray> together() {
    return Iterations.run(
        loop.iteration().count(),
        operands.subList(0, loop.stateCount()),
        loop.firstKept(),
        operands.subList(loop.stateCount(), loop.firstCapture()),
        (number, state, items) -> step(number, withCaptures(Lists.concat(state, items))));
  }

  /** The state gains a flag that says whether any example goes on. */
  private List<NdArray> untilAllAreDone() {
    boolean mayFail = loop.iteration().step().mayFail();
    return Iterations.run(
        Iteration.WHILE_TRUE,
        withFlag(operands.subList(0, loop.stateCount())),
        1 + loop.firstKept(),
        List.of(),
        (number, flagged, _) -> {
          List<NdArray> state = flagged.subList(1, flagged.size());
          NdArray goesOn = state.getFirst();
          List<NdArray> arguments = withCaptures(state);
          List<NdArray> next =
              new ArrayList<>(step(number, mayFail ? ofUnfinished(arguments, goesOn) : arguments));
          for (int i = 0; i < next.size(); i++) {
            NdArray where = AxisMoves.withTrailingAxes(goesOn, next.get(i).ndim() - 1);
            next.set(i, Nd.where(where, next.get(i), state.get(i)));
          }
          return withFlag(next);
        });
  }

  /** A step past an example's end might fail, or never end. So it copies one that goes on. */
  private List<NdArray> ofUnfinished(List<NdArray> arguments, NdArray goesOn) {
    NdArray sources = Nd.where(goesOn, Nd.arange(count), goesOn.argmax());
    return Subsets.replaced(
        arguments,
        batched,
        Subsets.pick(arguments, batched).stream().map(all -> all.take(sources, 0)).toList());
  }

  private List<NdArray> step(NdArray number, List<NdArray> arguments) {
    List<NdArray> firsts =
        Subsets.pick(arguments, batched).stream().map(LoopCall::firstRow).toList();
    return Subsets.replaced(
        loop.step(number, Subsets.replaced(arguments, batched, firsts)),
        batchedResults,
        Batching.vmap(
            one -> Subsets.pick(loop.step(number, one), batchedResults), arguments, batched));
  }

  private List<NdArray> withCaptures(List<NdArray> stateAndItems) {
    return Lists.concat(stateAndItems, operands.subList(loop.firstCapture(), operands.size()));
  }

  /** The results of a step that are computed from some of these arguments. */
  private BitSet resultsAfter(BitSet arguments) {
    BitSet results = new BitSet();
    for (int i = 0; i < loop.traced().results().size(); i++) {
      BitSet one = new BitSet();
      one.set(i);
      results.set(i, loop.argumentsBehind(one).intersects(arguments));
    }
    return results;
  }

  private static List<NdArray> withFlag(List<NdArray> state) {
    return Lists.concat(List.of(state.getFirst().any()), state);
  }
}
