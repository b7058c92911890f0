package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.Plan;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Evaluator;
import dev.fuselage.internal.runtime.ExclusiveWrite;
import dev.fuselage.internal.runtime.Execution;
import dev.fuselage.internal.runtime.Storage;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A function of arrays that was run once on stand-ins and planned, for arguments of one form. */
public final class Trace {
  private final DeviceHandle device;
  private final List<Node> parameters = new ArrayList<>();
  private final List<Node> roots = new ArrayList<>();
  private final List<Form> results = new ArrayList<>();
  private final List<Storage.Watch> captures;
  private final Execution execution;

  /**
   * All that a plan knows of an array. The layout starts at the lowest byte that the array uses.
   */
  public record Form(DType dtype, Layout layout, boolean weak) {
    static Form of(NdArray array) {
      ArrayHandle handle = ArrayHandle.of(array);
      return new Form(handle.dtype(), handle.layout().shifted(-originOf(handle)), handle.isWeak());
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
      DeviceHandle device = new Operands(arguments).deviceOr(new Operands(outputs));
      return new Signature(
          formsOf(arguments), formsOf(outputs), device != null ? device : DeviceHandle.byDefault());
    }

    private static List<Form> formsOf(List<? extends NdArray> arrays) {
      List<Form> forms = new ArrayList<>(arrays.size());
      for (NdArray array : arrays) {
        forms.add(Form.of(array));
      }
      return forms;
    }
  }

  public Trace(Signature signature, UnaryOperator<List<NdArray>> function) {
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
  }

  /** Whether an array that the function used, and was not given, has been written since. */
  public boolean isStale() {
    for (Storage.Watch capture : captures) {
      if (capture.sawWrite()) {
        return true;
      }
    }
    return false;
  }

  /** Computes new arrays. */
  public List<NdArray> call(List<NdArray> arguments) {
    Reads.evaluate(arguments);
    Execution.Run run = execution.newRun();
    supply(run, nodesOf(arguments, List.of()), arguments);
    run.execute();
    List<NdArray> computed = new ArrayList<>(roots.size());
    for (int i = 0; i < roots.size(); i++) {
      Node root = roots.get(i);
      Form form = results.get(i);
      computed.add(
          ArrayHandle.of(
              form.dtype(),
              Storage.of(Node.stored(root.element(), root.size(), run.resultOf(root))),
              form.layout(),
              device));
    }
    return Collections.unmodifiableList(computed);
  }

  /** Writes to {@code outputs}, as if all results had been computed first. */
  public void callInto(List<? extends NdArray> outputs, List<NdArray> arguments) {
    Reads.evaluate(arguments);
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

  /**
   * Has the next call start the work that brings its kernels to full speed, or waits for that work.
   */
  public void warmUp() {
    execution.executables().forEach(Backend.Executable::warmUp);
  }

  public Plan explain() {
    return new Explanation(execution, roots, device);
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
