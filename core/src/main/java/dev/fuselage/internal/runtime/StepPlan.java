package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Narrowing;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Port;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.PlacedLoop;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.plan.RunningSums;
import dev.fuselage.internal.plan.Schedule;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The kernels of a loop's step, and the memory that each of their slots takes. */
@SuppressWarnings("ArrayRecordComponent") // never compared
final class StepPlan {
  private final Execution execution;
  private final Backend.Executable zeroing;
  private final List<Carried> carried = new ArrayList<>();
  private final List<Borrowed> borrowed = new ArrayList<>();
  private final List<Temporary> temporaries = new ArrayList<>();
  private final SlotSharing sharing;
  private final int counter;

  /** An array of the state, with the slots that hold it before the step and after. */
  record Carried(Node node, int[] before, int[] after, boolean isInPlace) {}

  /** Slots in memory from outside the loop, which starts so many bytes into a slot there. */
  record Borrowed(int[] slots, int outerSlot, long start, long perStep) {}

  /** Slots that are never in use together, and a node of their size. */
  record Temporary(int[] slots, Node node) {}

  StepPlan(PlacedLoop loop, Backend backend) {
    List<Node> before = new ArrayList<>(Port.nodesOf(loop.state()));
    List<Node> after = new ArrayList<>(Port.nodesOf(loop.next()));
    List<Node> outputs = Port.nodesOf(loop.outputs());
    Graph graph = new Graph(Lists.concat(after, outputs));
    boolean counts = graph.nodes().contains(loop.number());
    this.counter = counts ? before.size() : -1;
    if (counts && backend.memory() != null) {
      before.add(loop.number());
      after.add(successor(loop.iteration().step().number()));
    }
    List<Node> results = Lists.concat(after, outputs);
    List<Node> roots = Lists.concat(SlotSharing.worthStoringFirst(graph, results), results);
    Schedule planned = backend.plan(Narrowing.of(RunningSums.graphOf(roots), roots), roots, false);
    this.sharing = new SlotSharing(planned, before, after, outputs);
    this.execution = new Execution(sharing.schedule(), backend);
    for (int i = 0; i < before.size(); i++) {
      int[] slots = sharing.slotsOf(before.get(i));
      int[] nextSlots = sharing.slotsOf(after.get(i));
      carried.add(new Carried(before.get(i), slots, nextSlots, Arrays.equals(slots, nextSlots)));
    }
    if (counts && backend.memory() == null) {
      carried.add(new Carried(loop.number(), sharing.slotsOf(loop.number()), new int[0], true));
    }
    borrow(loop);
    shareTemporaries();
    Producer zero = Producer.copying(new long[0], List.of(new Input.Scalar(ScalarType.I64, 0)));
    Access first = new Access(0, ScalarType.I64, Layout.SCALAR);
    this.zeroing = backend.prepare(new Kernel.Loop(zero, List.of(first), null));
  }

  Execution execution() {
    return execution;
  }

  List<Carried> carried() {
    return carried;
  }

  /** Which of the carried arrays is the step's number; -1 if nothing reads that. */
  int counter() {
    return counter;
  }

  /** Stores an I64 zero in slot 0. */
  Backend.Executable zeroing() {
    return zeroing;
  }

  List<Borrowed> borrowed() {
    return borrowed;
  }

  List<Temporary> temporaries() {
    return temporaries;
  }

  private void borrow(PlacedLoop loop) {
    loop.memories()
        .forEach(
            (node, memory) ->
                borrowed.add(
                    new Borrowed(sharing.slotsOf(node), memory.slot(), 0, memory.perStep())));
    int field = 0;
    for (Port output : loop.outputs()) {
      Element element = output.node().element();
      Access rows = loop.stacked().get(field);
      long start = rows.layout().offset() - element.field(0).offset();
      borrowed.add(
          new Borrowed(
              sharing.slotsOf(output.node()), rows.slot(), start, rows.layout().stride(0)));
      field += element.fieldCount();
    }
  }

  /** A slot takes over the memory of one of the same size that no later kernel touches. */
  private void shareTemporaries() {
    BitSet placed = new BitSet();
    for (Carried array : carried) {
      IntStream.concat(IntStream.of(array.before()), IntStream.of(array.after()))
          .forEach(placed::set);
    }
    borrowed.forEach(memory -> IntStream.of(memory.slots()).forEach(placed::set));
    List<Kernel> kernels = execution.schedule().kernels();
    int[] lastUse = new int[execution.schedule().slots().size()];
    for (int kernel = 0; kernel < kernels.size(); kernel++) {
      for (int slot : kernels.get(kernel).slots()) {
        lastUse[slot] = kernel;
      }
    }
    for (int kernel = 0; kernel < kernels.size(); kernel++) {
      for (Access write : kernels.get(kernel).writes()) {
        if (!placed.get(write.slot())) {
          Node node = execution.schedule().slots().get(write.slot()).node();
          int[] slots = sharing.slotsOf(node);
          IntStream.of(slots).forEach(placed::set);
          int now = kernel;
          addTemporary(node, slots, slot -> lastUse[slot] < now);
        }
      }
    }
  }

  private void addTemporary(Node node, int[] slots, IntPredicate isDead) {
    for (int i = 0; i < temporaries.size(); i++) {
      Temporary earlier = temporaries.get(i);
      if (earlier.node().size() == node.size()
          && earlier.node().element().equals(node.element())
          && IntStream.of(earlier.slots()).allMatch(isDead)) {
        int[] both = IntStream.concat(IntStream.of(earlier.slots()), IntStream.of(slots)).toArray();
        temporaries.set(i, new Temporary(both, node));
        return;
      }
    }
    temporaries.add(new Temporary(slots, node));
  }

  private static Node successor(Port number) {
    ScalarFunction increment =
        ScalarFunction.of(List.of(ScalarType.I64), (_, x) -> List.of(x.getFirst().add(1)));
    Definition map =
        new Definition.Map(Layout.dense(number.shape(), 1), increment, number.fields(), List.of());
    return new Node(number.node().element(), 1, map);
  }
}
