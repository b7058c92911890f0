package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Narrowing;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Schedule;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.List;

/** A definition that is evaluated into an existing buffer, leaving the rest of it as it is. */
public final class InPlaceWrite {
  private final Buffer buffer;
  private final Node target;
  private final Graph graph;
  private final RecentPlans.Plan plan;
  private final Execution execution;

  /**
   * The byte from which the plan counts the places that it writes, so that it serves any others.
   */
  private final long targetOrigin;

  public InPlaceWrite(Element element, Buffer buffer, Definition definition, Backend backend) {
    this.buffer = buffer;
    this.targetOrigin = originOf(definition);
    this.target =
        new Node(
            element,
            buffer.byteSize() / Math.max(element.byteSize(), 1),
            fromOrigin(definition, targetOrigin));
    this.graph = Narrowing.graphOf(List.of(target));
    this.plan = RecentPlans.prepareInPlace(graph, target, backend);
    this.execution = plan.execution();
  }

  /** Evaluates each view into memory of its own. */
  public static List<View> copies(List<View> views, Backend backend) {
    List<Node> nodes = new ArrayList<>();
    List<View> copies = new ArrayList<>();
    for (View view : views) {
      Layout distinct = view.layout().withoutRepeats();
      ScalarFunction identity = ScalarFunction.identity(List.of(view.type()));
      Definition copy =
          new Definition.Map(
              Layout.dense(distinct.shape(), 1), identity, List.of(view.with(distinct)), List.of());
      nodes.add(new Node(Element.of(view.type()), distinct.size(), copy));
      View whole = nodes.getLast().field(0, distinct.shape());
      copies.add(whole.with(whole.layout().broadcastTo(view.layout().shape())));
    }
    Evaluator.evaluate(nodes, backend);
    return copies;
  }

  /** Whether the kernel that writes might read an element after it has been overwritten. */
  public boolean readsWhatItOverwrites() {
    Kernel writer = execution.schedule().kernels().getLast();
    int targetSlot = execution.slotOf(target);
    for (Access read : writer.reads()) {
      Schedule.Slot source = execution.schedule().slots().get(read.slot());
      if (source.role() != Schedule.Role.SOURCE
          || read.layout().size() == 0
          || plan.arguments().scalars().containsKey(source.node())) {
        continue;
      }
      Buffer memory = History.of(source.node()).buffer();
      if (memory != buffer && memory.overlaps(buffer)) {
        return true;
      }
      long lead = targetOrigin - plan.arguments().originOf(source.node());
      for (Access write : writer.writes()) {
        if (memory == buffer
            && write.slot() == targetSlot
            && conflicts(writer, read, write.with(write.layout().shifted(lead)))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Runs it, with offset 0 of the definition at byte {@code origin} of the buffer. */
  public void run(long origin, Runnable beforeWriting) {
    Execution.Run run = plan.newRun();
    run.target(target, new Binding(buffer, origin + targetOrigin));
    run.execute(beforeWriting);
    Evaluator.keepIntermediates(graph, execution, run);
  }

  private static long originOf(Definition definition) {
    long origin = Long.MAX_VALUE;
    if (definition instanceof Definition.Assemble(List<Definition.Piece> pieces)
        && pieces.size() == 1) {
      for (Layout place : pieces.getFirst().places()) {
        origin = Math.min(origin, place.lowest() & -Long.BYTES);
      }
    }
    return origin == Long.MAX_VALUE ? 0 : origin;
  }

  private static Definition fromOrigin(Definition definition, long origin) {
    if (origin == 0) {
      return definition;
    }
    Definition.Piece piece = ((Definition.Assemble) definition).pieces().getFirst();
    List<Layout> places = piece.places().stream().map(place -> place.shifted(-origin)).toList();
    return new Definition.Assemble(List.of(new Definition.Piece(piece.values(), places)));
  }

  private static boolean conflicts(Kernel writer, Access read, Access write) {
    if (writer instanceof Kernel.Scatter) {
      return true;
    }
    boolean readsOwnElement =
        writer instanceof Kernel.Loop loop
            && loop.outputs().size() == 1
            && !loop.producer().tables().contains(read)
            && read.type() == write.type()
            && read.layout().equals(write.layout());
    return !readsOwnElement && read.start() < write.end() && write.start() < read.end();
  }
}
