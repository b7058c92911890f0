package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Shapes;
import java.util.ArrayList;
import java.util.List;

/** Makes a kernel of each draft. */
final class Lowering {
  private final Graph graph;
  private final Placement placement;
  private final Slots slots;

  private Lowering(Graph graph, Placement placement) {
    this.graph = graph;
    this.placement = placement;
    this.slots = new Slots(placement);
  }

  static Schedule lower(Graph graph, Placement placement) {
    Lowering lowering = new Lowering(graph, placement);
    List<Kernel> kernels = new ArrayList<>();
    for (KernelDraft draft : placement.drafts()) {
      kernels.add(lowering.kernelOf(draft));
    }
    return new Schedule(lowering.slots.all(), kernels);
  }

  private Kernel kernelOf(KernelDraft draft) {
    ProducerBuilder producer = new ProducerBuilder(graph, placement, slots, draft);
    Node node = draft.members.getFirst().node();
    if (draft.members.getFirst() instanceof KernelDraft.Part part) {
      return piece(node, part.piece(), producer);
    }
    return switch (graph.definitionOf(node)) {
      case Definition.Scan scan -> {
        producer.produce(scan.operands());
        Fold fold = producer.adopt(scan.fold(), scan.tables());
        yield new Kernel.Scan(
            producer.build(), scan.axis(), fold, false, outputs(node, draft.shape));
      }
      case Definition.Reduce reduce when !reduce.fold().combiner().commutes() ->
          orderedReduction(draft, reduce.axes(), producer);
      case Definition.Filter filter -> {
        producer.produce(filter.reads());
        yield new Kernel.Filter(producer.build(), outputs(node, new long[] {node.size()}));
      }
      case Definition.Scatter scatter -> {
        producer.produce(List.of(scatter.offsets()));
        producer.produce(scatter.values());
        yield new Kernel.Scatter(
            producer.build(), scatter.combiner(), outputs(node, new long[] {node.size()}));
      }
      case Definition.AddAt adds -> {
        View target = node.fields(new long[] {node.size()}).getFirst();
        producer.run(
            adds.function(), adds.operands(), Lists.concat(adds.tables(), List.of(target)));
        yield new Kernel.AddAt(producer.build(), slots.access(target));
      }
      case Definition.Call call ->
          new Kernel.Call(
              call.algorithm(),
              slots.accesses(call.reads()),
              call.outputs().stream()
                  .map(output -> slots.access(node, output.type(), output.place()))
                  .toList());
      default -> loop(draft, producer);
    };
  }

  private Kernel orderedReduction(KernelDraft draft, long axis, ProducerBuilder producer) {
    List<Fold> folds = new ArrayList<>();
    List<Access> totals = new ArrayList<>();
    for (KernelDraft.Member member : draft.members.reversed()) {
      Definition.Reduce reduce = (Definition.Reduce) graph.definitionOf(member.node());
      producer.produce(reduce.operands());
      folds.add(producer.adopt(reduce.fold(), reduce.tables()));
      totals.addAll(outputs(member.node(), Shapes.reduced(draft.shape, axis)));
    }
    return new Kernel.Scan(
        producer.build(), Long.numberOfTrailingZeros(axis), Folds.together(folds), true, totals);
  }

  private Kernel piece(Node node, Definition.Piece piece, ProducerBuilder producer) {
    producer.produce(piece.values());
    List<Access> outputs = new ArrayList<>();
    for (int i = 0; i < piece.values().size(); i++) {
      outputs.add(slots.access(node, piece.values().get(i).type(), piece.places().get(i)));
    }
    return new Kernel.Loop(producer.build(), outputs, null);
  }

  /** The loop that stores the draft's element-wise members, and reduces for the others. */
  private Kernel loop(KernelDraft draft, ProducerBuilder producer) {
    List<Access> outputs = new ArrayList<>();
    List<Access> totals = new ArrayList<>();
    List<Definition.Reduce> reductions = new ArrayList<>();
    for (KernelDraft.Member member : draft.members.reversed()) {
      Node node = member.node();
      if (graph.definitionOf(node) instanceof Definition.Reduce reduce) {
        reductions.add(reduce);
        totals.addAll(outputs(node, Shapes.reduced(draft.shape, reduce.axes())));
        continue;
      }
      if (graph.definitionOf(node) instanceof Definition.Map map) {
        producer.run(node, map);
      }
      producer.produce(node.fields(draft.shape));
      outputs.addAll(outputs(node, draft.shape));
    }
    if (reductions.isEmpty()) {
      return new Kernel.Loop(producer.build(), outputs, null);
    }
    List<Fold> folds = new ArrayList<>();
    for (Definition.Reduce reduce : reductions) {
      producer.produce(reduce.reads());
      folds.add(reduce.fold());
    }
    return new Kernel.Loop(
        producer.build(),
        outputs,
        new Kernel.Reduction(reductions.getFirst().axes(), Folds.together(folds), totals));
  }

  private List<Access> outputs(Node node, long[] shape) {
    return slots.accesses(node.fields(shape));
  }
}
