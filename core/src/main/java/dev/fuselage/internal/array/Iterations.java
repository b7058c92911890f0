package dev.fuselage.internal.array;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Port;
import dev.fuselage.internal.graph.StepClosure;
import dev.fuselage.internal.graph.StepGraph;
import dev.fuselage.internal.graph.Subsets;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.StepBinding;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.storage.Storage;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes lazy loops of functions that are traced once, and takes their steps apart again. */
public final class Iterations {
  /** The era that began with the body that is being traced. */
  private static final ScopedValue<Integer> BODY = ScopedValue.newInstance();

  private Iterations() {}

  /** One step of a loop. */
  @FunctionalInterface
  public interface Body {
    /**
     * Gives the next state, and then any outputs.
     *
     * @param number a weak int64 that counts from 0
     * @param state arrays that it may write to
     */
    List<NdArray> apply(NdArray number, List<NdArray> state, List<NdArray> items);
  }

  /**
   * The last state but for its first arrays, and then the outputs of all the steps.
   *
   * @param count as {@link Iteration} has it, or 0
   * @param items each with a first axis of that extent
   */
  public static List<NdArray> run(
      long count, List<NdArray> initial, int firstKept, List<NdArray> items, Body body) {
    DeviceHandle device = new Operands(Lists.concat(initial, items)).device();
    Port number = newNumber();
    List<Port> state = new ArrayList<>();
    List<NdArray> stateStandIns = new ArrayList<>();
    List<Port> rows = new ArrayList<>();
    List<NdArray> itemStandIns = new ArrayList<>();
    List<List<View>> first = initial.stream().map(Fields::viewsOf).toList();
    List<View> itemFields = new Operands(items).readEach();
    int era = Storage.startEra();
    for (NdArray array : initial) {
      state.add(Port.parameter(DTypes.element(array.dtype()), array.shape()));
      stateStandIns.add(standIn(array.dtype(), state.getLast(), device));
    }
    for (NdArray item : items) {
      Port row = joined(item.dtype(), Arrays.copyOfRange(item.shape(), 1, item.ndim()), rows);
      itemStandIns.add(standIn(item.dtype(), row, device).readOnly());
    }
    NdArray step = standIn(DType.INT64, number, device).weak();
    List<NdArray> results =
        trace(era, () -> body.apply(step, List.copyOf(stateStandIns), List.copyOf(itemStandIns)));
    requireSameForms(initial, results);
    List<NdArray> outputs = results.subList(initial.size(), results.size());
    List<Forms.Result> forms = new ArrayList<>();
    for (NdArray kept : initial.subList(firstKept, initial.size())) {
      forms.add(new Forms.Result(kept.dtype(), kept.shape()));
    }
    outputs.forEach(
        output ->
            forms.add(new Forms.Result(output.dtype(), Shapes.stacked(count, output.shape()))));
    if (count == 0 || forms.isEmpty()) {
      return withoutSteps(initial.subList(firstKept, initial.size()), outputs);
    }

    BitSet wanted = new BitSet();
    wanted.set(firstKept, initial.size());
    if (count == Iteration.WHILE_TRUE) {
      wanted.set(0);
    }
    List<Port> copies = results.stream().map(Iterations::copyOf).toList();
    StepClosure.Closed closed =
        StepClosure.of(
            number,
            state,
            rows,
            copies.subList(0, state.size()),
            copies.subList(state.size(), copies.size()),
            wanted);
    List<View> reads = new ArrayList<>();
    Subsets.pick(first, closed.state()).forEach(reads::addAll);
    reads.addAll(Subsets.pick(itemFields, closed.items()));
    reads.replaceAll(Iterations::withoutFilling);
    reads.addAll(closed.captured());
    int dropped = closed.state().get(0, firstKept).cardinality();
    return call(
        new Iteration(closed.step(), count, dropped),
        reads,
        forms,
        device != null ? device : new Operands(results).device());
  }

  /** The first state for which a condition, a 0-d bool, is false. */
  public static List<NdArray> runWhile(
      List<NdArray> initial,
      Function<List<NdArray>, NdArray> condition,
      UnaryOperator<List<NdArray>> body) {
    // The condition is traced once, as a step without a state whose items are the loop's state.
    Port number = newNumber();
    List<Port> parameters = new ArrayList<>();
    DeviceHandle device = new Operands(initial).device();
    int era = Storage.startEra();
    List<NdArray> standIns = new ArrayList<>();
    for (NdArray array : initial) {
      Port whole = joined(array.dtype(), array.shape(), parameters);
      standIns.add(standIn(array.dtype(), whole, device).readOnly());
    }
    NdArray flag = trace(era, () -> List.of(condition.apply(List.copyOf(standIns)))).getFirst();
    StepClosure.Closed test =
        StepClosure.of(
            number, List.of(), parameters, List.of(), List.of(copyOf(flag)), new BitSet());
    Function<List<NdArray>, List<NdArray>> flagged =
        state -> {
          List<View> views = Subsets.pick(new Operands(state).readEach(), test.items());
          StepBinding bound =
              new StepBinding(
                  test.step(),
                  Lists.concat(test.step().items(), test.step().captures()),
                  Lists.concat(views, test.captured()));
          return Lists.concat(arraysOf(Port.fieldsOf(bound.outputs()), device), state);
        };
    return run(
        Iteration.WHILE_TRUE,
        flagged.apply(initial),
        1,
        List.of(),
        (_, state, _) -> {
          List<NdArray> next = body.apply(state.subList(1, state.size()));
          requireSameForms(initial, next);
          return flagged.apply(next);
        });
  }

  /**
   * Builds one step on other arrays, and gives the fields of its next state and of its outputs.
   *
   * @param arguments its number, and the fields of its state, its items and its captures
   */
  public static List<NdArray> step(StepGraph step, List<NdArray> arguments) {
    List<Port> parameters =
        Stream.of(List.of(step.number()), step.state(), step.items(), step.captures())
            .flatMap(List::stream)
            .toList();
    Operands given = new Operands(arguments);
    StepBinding bound = new StepBinding(step, parameters, given.readEach());
    return arraysOf(Port.fieldsOf(Lists.concat(bound.next(), bound.outputs())), given.device());
  }

  /** Refuses a write that a loop's body would make only once, while it is traced. */
  static void requireOwn(ArrayHandle target) {
    if (BODY.isBound() && target.storage().isOlderThan(BODY.get())) {
      throw new IllegalStateException(
          "a loop's body cannot write to "
              + target
              + ", which was made outside it, since the body is traced only once; make the array"
              + " part of the loop's state");
    }
  }

  private static List<NdArray> trace(int era, Supplier<List<NdArray>> body) {
    return ScopedValue.where(BODY, era).call(() -> Tracing.within(body));
  }

  private static void requireSameForms(List<NdArray> state, List<NdArray> results) {
    for (int i = 0; i < state.size(); i++) {
      NdArray before = state.get(i);
      NdArray after = results.get(i);
      if (!before.dtype().equals(after.dtype())) {
        throw new DTypeException(changed("dtype", before.dtype(), after.dtype(), i, state.size()));
      }
      if (!Arrays.equals(before.shape(), after.shape())) {
        throw new IllegalArgumentException(
            changed(
                "shape",
                Shapes.format(before.shape()),
                Shapes.format(after.shape()),
                i,
                state.size()));
      }
    }
  }

  private static String changed(String what, Object before, Object after, int index, int count) {
    return "a loop's state must keep its %s, but the body turns %s from %s into %s"
        .formatted(what, count == 1 ? "it" : "array " + index, before, after);
  }

  private static List<NdArray> withoutSteps(List<NdArray> state, List<NdArray> outputs) {
    List<NdArray> results = new ArrayList<>();
    state.forEach(array -> results.add(array.copy()));
    outputs.forEach(
        output -> results.add(Nd.zeros(output.dtype(), Shapes.stacked(0, output.shape()))));
    return results;
  }

  private static List<NdArray> call(
      Iteration loop, List<View> reads, List<Forms.Result> forms, @Nullable DeviceHandle device) {
    List<NdArray> operands = arraysOf(reads, device);
    Supplier<List<NdArray>> call =
        () ->
            forms.size() == 1
                ? List.of(
                    Forms.call(forms.getFirst().dtype(), forms.getFirst().shape(), loop, operands))
                : Forms.call(forms, loop, operands);
    return device == null ? call.get() : device.call(call);
  }

  private static Port newNumber() {
    return Port.parameter(Element.of(ScalarType.I64), new long[0]);
  }

  /** An array made of a new parameter for each of its fields. */
  private static Port joined(DType dtype, long[] shape, List<Port> parameters) {
    Element element = DTypes.element(dtype);
    List<Port> fields =
        element.types().stream().map(type -> Port.parameter(Element.of(type), shape)).toList();
    parameters.addAll(fields);
    return dtype.isScalar()
        ? fields.getFirst()
        : Port.copyOf(element, shape, Port.fieldsOf(fields));
  }

  /** A constant as one stored scalar, where a call would have a kernel fill a whole array. */
  private static View withoutFilling(View view) {
    Element element = Element.of(view.type());
    if (view.node().definition() instanceof Definition.Constant(long bits)
        && view.node().element() == element
        && view.layout().isAligned(element.byteSize())) {
      Node one = Node.stored(element, 1, Buffer.ofArray(JavaArrays.holding(view.type(), bits)));
      return new View(one, view.type(), Layout.SCALAR.broadcastTo(view.layout().shape()));
    }
    return view;
  }

  private static Port copyOf(NdArray array) {
    return Port.copyOf(DTypes.element(array.dtype()), array.shape(), Fields.viewsOf(array));
  }

  private static ArrayHandle standIn(DType dtype, Port port, @Nullable DeviceHandle device) {
    return ArrayHandle.of(dtype, port.shape(), port.node(), device);
  }

  private static List<NdArray> arraysOf(List<View> views, @Nullable DeviceHandle device) {
    List<NdArray> arrays = Fields.arraysOf(views);
    return device == null ? arrays : arrays.stream().map(array -> array.on(device)).toList();
  }
}
