package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.Plan;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Pool;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Schedule;
import dev.fuselage.internal.runtime.Evaluator;
import dev.fuselage.internal.runtime.Execution;
import dev.fuselage.internal.runtime.Replay;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.storage.Destination;
import dev.fuselage.internal.storage.ExclusiveWrite;
import dev.fuselage.internal.storage.ReplayedWrite;
import dev.fuselage.internal.storage.Storage;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A function of arrays that was run once on stand-ins and planned, for arguments of one form. */
public final class Trace {
  private final DeviceHandle device;
  private final List<Node> parameters = new ArrayList<>();
  private final List<Node> roots = new ArrayList<>();
  private final List<Form> results = new ArrayList<>();
  private final List<Storage.Watch> captures;
  private final Execution execution;
  private final Signature signature;

  /** The slot of each parameter, and of each root; -1 where no kernel touches it. */
  private final int[] parameterSlots;

  private final int[] rootSlots;

  /** Where the function's traces keep their temporaries; null if this one's are too large. */
  private final @Nullable Pool<Replay> replays;

  /**
   * All that a plan knows of an array. The layout starts at the lowest byte that the array uses.
   */
  public record Form(DType dtype, Layout layout, boolean weak) {
    static Form of(NdArray array) {
      ArrayHandle handle = ArrayHandle.of(array);
      return new Form(handle.dtype(), handle.layout().shifted(-originOf(handle)), handle.isWeak());
    }

    boolean describes(NdArray array) {
      ArrayHandle handle = ArrayHandle.of(array);
      return dtype.equals(handle.dtype())
          && weak == handle.isWeak()
          && layout.equalsButForOffset(handle.layout());
    }

    private Node standIn(Definition definition) {
      return new Node(
          Element.of(ScalarType.U8),
          layout.size() == 0 ? 0 : layout.highest() + dtype.byteSize(),
          definition);
    }
  }

  /** The forms of a call's arguments and of the arrays that it writes into, if any. */
  public record Signature(List<Form> arguments, List<Form> outputs, DeviceHandle device) {
    public static Signature of(List<NdArray> arguments, List<? extends NdArray> outputs) {
      return new Signature(formsOf(arguments), formsOf(outputs), deviceOf(arguments, outputs));
    }

    /** Whether {@link #of} would give this one. It allocates nothing. */
    public boolean describes(List<NdArray> given, List<? extends NdArray> targets) {
      return describe(arguments, given)
          && describe(outputs, targets)
          && device.equals(deviceOf(given, targets));
    }

    private static boolean describe(List<Form> forms, List<? extends NdArray> arrays) {
      boolean same = forms.size() == arrays.size();
      for (int i = 0; same && i < forms.size(); i++) {
        same = forms.get(i).describes(arrays.get(i));
      }
      return same;
    }

    private static DeviceHandle deviceOf(List<NdArray> arguments, List<? extends NdArray> outputs) {
      DeviceHandle device = new Operands(arguments).deviceOr(new Operands(outputs));
      return device != null ? device : DeviceHandle.byDefault();
    }

    private static List<Form> formsOf(List<? extends NdArray> arrays) {
      List<Form> forms = new ArrayList<>(arrays.size());
      for (NdArray array : arrays) {
        forms.add(Form.of(array));
      }
      return forms;
    }
  }

  /** All of a function's traces share one pool. */
  public Trace(Signature signature, UnaryOperator<List<NdArray>> function, Pool<Replay> replays) {
    this.signature = signature;
    this.device = signature.device();
    List<NdArray> standIns = new ArrayList<>();
    for (Form form : signature.arguments()) {
      parameters.add(form.standIn(new Definition.Argument(parameters.size())));
      ArrayHandle standIn =
          ArrayHandle.of(form.dtype(), Storage.of(parameters.getLast()), form.layout(), device);
      standIns.add(form.weak() ? standIn.weak() : standIn.readOnly());
    }
    Set<ArrayHandle> used = new HashSet<>();
    List<NdArray> values = Tracing.trace(used, () -> function.apply(standIns));
    values.forEach(value -> used.add(ArrayHandle.of(value)));
    this.captures =
        used.stream()
            .filter(array -> !array.isSymbolic())
            .map(array -> array.storage().watch())
            .distinct()
            .toList();
    if (!signature.outputs().isEmpty() && signature.outputs().size() != values.size()) {
      throw new IllegalArgumentException(
          "the program has "
              + values.size()
              + " results, but "
              + signature.outputs().size()
              + " arrays were given for them");
    }
    for (NdArray value : values) {
      roots.add(
          signature.outputs().isEmpty()
              ? fresh(ArrayHandle.of(value))
              : into(signature.outputs().get(roots.size()), value));
      results.add(
          new Form(value.dtype(), Layout.dense(value.shape(), value.dtype().byteSize()), false));
    }
    this.execution = Evaluator.prepare(roots, device.backend());
    requireOwnArguments();
    this.parameterSlots = slotsOf(parameters);
    this.rootSlots = slotsOf(roots);
    this.replays =
        Replay.suits(execution) && Arrays.stream(rootSlots).allMatch(slot -> slot >= 0)
            ? replays
            : null;
  }

  public Signature signature() {
    return signature;
  }

  /** Whether an array that the function used, and was not given, has been written since. */
  public boolean isStale() {
    for (int i = 0; i < captures.size(); i++) {
      if (captures.get(i).sawWrite()) {
        return true;
      }
    }
    return false;
  }

  /** The bytes of captured arrays that it keeps alive, and that the other does not. */
  long capturedBytesBeyond(@Nullable Trace other) {
    long bytes = 0;
    for (Schedule.Slot slot : execution.schedule().slots()) {
      boolean isOwn = other == null || other.execution.slotOf(slot.node()) < 0;
      bytes += isOwn && slot.node().isEvaluated() ? slot.node().byteSize() : 0;
    }
    return bytes;
  }

  /** Computes new arrays. */
  public List<NdArray> call(List<NdArray> arguments) {
    evaluate(arguments);
    if (replays != null) {
      Replay replay = borrow(replays);
      try {
        begin(replay, arguments);
        if (replay.tryToRun(execution)) {
          return resultsIn(root -> replay.resultIn(rootSlots[root]));
        }
      } finally {
        giveBack(replay, replays);
      }
    }
    Execution.Run run = execution.newRun();
    supply(run, nodesOf(arguments, List.of()), arguments);
    run.execute();
    return resultsIn(root -> run.resultOf(roots.get(root)));
  }

  /** Writes to {@code outputs}, as if all results had been computed first. */
  public void callInto(List<? extends NdArray> outputs, List<NdArray> arguments) {
    evaluate(arguments);
    if (replays != null
        && outputs.size() == 1
        && tryToReplay(outputs.getFirst(), arguments, replays)) {
      return;
    }
    List<ExclusiveWrite.Target> targets = new ArrayList<>();
    for (int i = 0; i < roots.size(); i++) {
      targets.add(
          ExclusiveWrite.Target.of(
              roots.get(i), Writes.destination(Writes.writable(outputs.get(i)))));
    }
    Execution.Run run = execution.newRun();
    supply(run, nodesOf(arguments, outputs), arguments);
    ExclusiveWrite.run(run, targets, device.backend());
  }

  /** Calls it until its kernels are at their full speed. */
  public void warmUp(List<NdArray> arguments) {
    // The code for the ends of rows is wanted only once that for the rest has taken over.
    for (int round = 0; round < 3; round++) {
      device.backend().warmUp(() -> call(arguments));
    }
  }

  public Plan explain() {
    return new Explanation(execution, roots, device);
  }

  private boolean tryToReplay(NdArray output, List<NdArray> arguments, Pool<Replay> pool) {
    Destination destination = Writes.destination(Writes.writable(output));
    Replay replay = borrow(pool);
    try {
      // Before any lock on memory, which is the order that every other write has.
      synchronized (destination.storage()) {
        begin(replay, arguments);
        return ReplayedWrite.tryToRun(replay, execution, rootSlots[0], destination);
      }
    } finally {
      giveBack(replay, pool);
    }
  }

  private void begin(Replay replay, List<NdArray> arguments) {
    replay.begin(execution);
    for (int i = 0; i < parameterSlots.length; i++) {
      ArrayHandle argument = ArrayHandle.of(arguments.get(i));
      replay.supply(parameterSlots[i], argument.storage().current(), originOf(argument));
    }
  }

  private static Replay borrow(Pool<Replay> pool) {
    return pool.take() instanceof Replay idle ? idle : new Replay();
  }

  private static void giveBack(Replay replay, Pool<Replay> pool) {
    replay.end();
    pool.giveBack(replay);
  }

  private static void evaluate(List<NdArray> arguments) {
    boolean areStored = true;
    for (int i = 0; i < arguments.size(); i++) {
      ArrayHandle argument = ArrayHandle.of(arguments.get(i));
      if (argument.isWeak()) {
        argument.storeIfNumber();
      }
      areStored &= argument.isEvaluated();
    }
    if (!areStored) {
      Reads.evaluate(arguments);
    }
  }

  private List<NdArray> resultsIn(IntFunction<Buffer> bufferOfRoot) {
    NdArray[] computed = new NdArray[roots.size()];
    for (int i = 0; i < computed.length; i++) {
      Node stored = Node.stored(roots.get(i).element(), roots.get(i).size(), bufferOfRoot.apply(i));
      computed[i] =
          ArrayHandle.of(
              results.get(i).dtype(), Storage.of(stored), results.get(i).layout(), device);
    }
    return List.of(computed);
  }

  private void requireOwnArguments() {
    for (Schedule.Slot slot : execution.schedule().slots()) {
      if (slot.node().definition() instanceof Definition.Argument
          && !parameters.contains(slot.node())) {
        throw new IllegalStateException(
            "the program uses an array that depends on the arguments of another traced function,"
                + " which kept it or wrote to it; have that function return it instead");
      }
    }
  }

  private int[] slotsOf(List<Node> nodes) {
    return nodes.stream().mapToInt(execution::slotOf).toArray();
  }

  /** An argument that is also an output is read as a version, which the write then preserves. */
  private static List<Node> nodesOf(List<NdArray> arguments, List<? extends NdArray> outputs) {
    List<Node> nodes = new ArrayList<>(arguments.size());
    for (NdArray argument : arguments) {
      ArrayHandle handle = ArrayHandle.of(argument);
      boolean overwritten = false;
      for (NdArray output : outputs) {
        overwritten |= handle.sharesStorageWith(output);
      }
      nodes.add(overwritten ? handle.storage().snapshot() : handle.storage().current());
    }
    return nodes;
  }

  private void supply(Execution.Run run, List<Node> nodes, List<NdArray> arguments) {
    for (int i = 0; i < nodes.size(); i++) {
      run.supply(parameters.get(i), nodes.get(i), originOf(ArrayHandle.of(arguments.get(i))));
    }
  }

  private static long originOf(ArrayHandle array) {
    return array.size() == 0 ? array.layout().offset() : array.layout().lowest();
  }

  /** A node that is this result and no other, and that no evaluation outside can store. */
  private Node fresh(ArrayHandle value) {
    if (Words.isWide(value.dtype())) {
      Words words = Words.of(value.dtype());
      return fresh(ArrayHandle.of(words.withoutPadding(words.view(value))));
    }
    Node node = value.storage().current();
    boolean isWhole =
        node.element().equals(value.element())
            && value.size() == node.size()
            && value.layout().equals(Layout.dense(value.shape(), value.dtype().byteSize()));
    if (isWhole
        && node.isSymbolic()
        && !(node.definition() instanceof Definition.Source)
        && !roots.contains(node)) {
      return node;
    }
    return new Node(
        value.element(),
        value.size(),
        new Definition.Map(
            Layout.dense(value.shape(), 1),
            ScalarFunction.identity(value.element().types()),
            value.read(value.shape()),
            List.of()));
  }

  private Node into(Form output, NdArray value) {
    if (!output.dtype().equals(value.dtype())
        || !Arrays.equals(output.layout().shape(), value.shape())) {
      throw new IllegalArgumentException(
          "result %d is %s of shape %s, but the array for it is %s of shape %s"
              .formatted(
                  roots.size(),
                  value.dtype(),
                  Shapes.format(value.shape()),
                  output.dtype(),
                  Shapes.format(output.layout().shape())));
    }
    List<Layout> places =
        DTypes.element(output.dtype()).places(output.layout().shifted(-output.layout().offset()));
    return output.standIn(
        new Definition.Assemble(
            List.of(new Definition.Piece(ArrayHandle.of(value).read(value.shape()), places))));
  }
}
