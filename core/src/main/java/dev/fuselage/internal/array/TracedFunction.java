package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.MergedWrites;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.storage.Storage;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A function of arrays that was run once on stand-ins, for a transformation to read. Unlike a
 * {@link Trace} it is not planned, and it may be made while another function is traced. All that
 * does not depend on its own stand-ins is a constant to it.
 */
public final class TracedFunction {
  /** Stands for the definition of a constant, behind which nothing is of interest. */
  private static final Definition OUTSIDE = new Definition.Argument(-1);

  /** The innermost one whose function is running. */
  private static final ScopedValue<TracedFunction> RUNNING = ScopedValue.newInstance();

  private final int era;
  private final List<NdArray> parameters = new ArrayList<>();
  private final List<Node> parameterNodes = new ArrayList<>();
  private final List<NdArray> results;
  private final Set<Node> dependent = new HashSet<>();
  private final Graph graph;

  private TracedFunction(List<? extends NdArray> examples, UnaryOperator<List<NdArray>> function) {
    examples.forEach(example -> addParameter(ArrayHandle.of(example)));
    this.era = Storage.startEra();
    this.results = ScopedValue.where(RUNNING, this).call(() -> Tracing.within(() -> run(function)));
    this.graph = graphOf(results);
    dependent.addAll(parameterNodes);
    for (Node node : graph.nodes()) {
      if (graph.definitionOf(node).reads().stream().anyMatch(v -> dependent.contains(v.node()))) {
        dependent.add(node);
      }
    }
  }

  /**
   * Runs a function on dense, read-only stand-ins. They have the dtypes and shapes of the examples,
   * and are weak where those are.
   */
  public static TracedFunction of(
      List<? extends NdArray> examples, UnaryOperator<List<NdArray>> function) {
    return new TracedFunction(examples, function);
  }

  /** The stand-ins, each the whole of a node of its own. */
  public List<NdArray> parameters() {
    return parameters;
  }

  /** What the function gave, read-only. */
  public List<NdArray> results() {
    return results;
  }

  /** What the results need. Only those nodes that depend on parameters have true definitions. */
  public Graph graph() {
    return graph;
  }

  public boolean dependsOnParameters(Node node) {
    return dependent.contains(node);
  }

  /** The function's results for other arguments, as {@link #bind} gives them. */
  public List<NdArray> apply(List<? extends NdArray> arguments) {
    return bind(arguments, results);
  }

  /**
   * Lazy arrays that are to the arguments what these are to the parameters. One that has a new node
   * to itself is writable, and the others are read-only.
   */
  public List<NdArray> bind(List<? extends NdArray> arguments, List<? extends NdArray> arrays) {
    Substitution substitution = new Substitution();
    for (int i = 0; i < parameterNodes.size(); i++) {
      substitution.replace(parameterNodes.get(i), ArrayHandle.of(arguments.get(i)));
    }
    Graph written = graphOf(arrays);
    substitution.rebuild(
        written, MergedWrites.ofSmall(written, arrays.stream().map(Fields::nodeOf).toList()));
    DeviceHandle device = new Operands(arguments).deviceOr(new Operands(arrays));
    return arrays.stream().map(array -> substitution.of(ArrayHandle.of(array), device)).toList();
  }

  /** Builds on the device of some arrays, if they were given one. */
  public static <T> T onDeviceOf(List<? extends NdArray> arrays, Supplier<T> building) {
    return new Operands(arrays).device() instanceof DeviceHandle device
        ? device.call(() -> Tracing.within(building))
        : Tracing.within(building);
  }

  /**
   * Refuses a write that would leave an array from outside the function with no values for good.
   */
  static void requireOwn(ArrayHandle target, ArrayHandle written) {
    if (written.isSymbolic()
        && RUNNING.isBound()
        && target.storage().isOlderThan(RUNNING.get().era)
        && RUNNING.get().mayDependOnParameters(written.storage().current())) {
      throw new IllegalStateException(
          "a transformed function cannot write what depends on its arguments to "
              + target
              + ", which was made outside it; write to a copy, and return that");
    }
  }

  private List<NdArray> run(UnaryOperator<List<NdArray>> function) {
    return function.apply(List.copyOf(parameters)).stream().map(TracedFunction::asItIsNow).toList();
  }

  private boolean mayDependOnParameters(Node node) {
    return !parameterNodes.isEmpty() && node.mayDependOn(parameterNodes.getFirst());
  }

  private void addParameter(ArrayHandle example) {
    DType dtype = example.dtype();
    Element element = Words.isWide(dtype) ? Words.of(dtype).element() : DTypes.element(dtype);
    long size = example.size() * (dtype.byteSize() / element.byteSize());
    parameterNodes.add(new Node(element, size, new Definition.Argument(parameters.size())));
    ArrayHandle standIn =
        ArrayHandle.of(dtype, example.shape(), parameterNodes.getLast(), example.chosenDevice());
    parameters.add(example.isWeak() ? standIn.weak() : standIn.readOnly());
  }

  private Graph graphOf(List<? extends NdArray> arrays) {
    return new Graph(
        arrays.stream().map(Fields::nodeOf).toList(),
        node -> mayDependOnParameters(node) ? node.definition() : OUTSIDE);
  }

  private static NdArray asItIsNow(NdArray array) {
    ArrayHandle handle = ArrayHandle.of(array);
    Storage version = Storage.of(Fields.nodeOf(array));
    ArrayHandle now =
        ArrayHandle.of(array.dtype(), version, handle.layout(), handle.chosenDevice());
    return handle.isWeak() ? now.weak() : now.readOnly();
  }
}
