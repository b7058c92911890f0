package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Port;
import dev.fuselage.internal.graph.StepGraph;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * A call of an {@link Iteration}, with its step reading the items and the captures where they lie.
 *
 * @param memories where each node that stands for one of those is
 * @param initial for each field of the state
 * @param last for each field of the kept state
 * @param stacked for each field of the outputs, with the steps as its first axis
 */
public record PlacedLoop(
    Iteration iteration,
    List<Port> next,
    List<Port> outputs,
    Map<Node, Memory> memories,
    List<Access> initial,
    List<Access> last,
    List<Access> stacked) {

  /** A slot of the schedule that holds the loop, read so many bytes further on at each step. */
  public record Memory(int slot, long perStep) {}

  public static PlacedLoop of(Iteration iteration, Kernel.Call call) {
    StepGraph step = iteration.step();
    int stateCount = Port.fieldsOf(step.state()).size();
    int keptCount = Port.fieldsOf(iteration.keptState()).size();
    Map<Node, Memory> memories = new IdentityHashMap<>();
    List<View> views = new ArrayList<>();
    for (Access read : call.reads().subList(stateCount, call.reads().size())) {
      boolean isItem = views.size() < step.items().size();
      Layout layout = isItem ? read.layout().firstRow() : read.layout();
      long byteSize = layout.size() == 0 ? 0 : read.end();
      Node node = new Node(Element.of(ScalarType.U8), byteSize, new Definition.Argument(0));
      memories.put(node, new Memory(read.slot(), isItem ? read.layout().stride(0) : 0));
      views.add(new View(node, read.type(), layout));
    }
    StepBinding bound = new StepBinding(step, Lists.concat(step.items(), step.captures()), views);
    return new PlacedLoop(
        iteration,
        bound.next(),
        bound.outputs(),
        memories,
        call.reads().subList(0, stateCount),
        call.writes().subList(0, keptCount),
        call.writes().subList(keptCount, call.writes().size()));
  }

  public List<Port> state() {
    return iteration.step().state();
  }

  /** The node that stands for the step's number. */
  public Node number() {
    return iteration.step().number().node();
  }
}
