package dev.fuselage.internal.transform.map;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.derivative.LoadSink;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.ops.order.Tallies;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cotangents of an application's operands and tables, from those of its results. */
public final class Pullback {
  private final Application application;
  private final ScalarFunction function;
  private final List<@Nullable NdArray> ofResults;
  private final List<NdArray> inputs;

  /**
   * What the loads of one table add to it, where none is in a loop.
   *
   * @param offsets one for each load, which is arbitrary where the amount is zero
   */
  private record Loads(List<Formula> offsets, Formulas amounts) {}

  /** Values to be added at some places in the cotangent of the node that a table lies in. */
  public record OfTable(Layout places, NdArray values) {}

  public Pullback(Application application, List<@Nullable NdArray> ofResults) {
    this.application = application;
    this.function = application.function();
    this.ofResults = ofResults;
    this.inputs = application.inputs(ofResults);
  }

  /** The same for the function of a {@link Definition.AddAt}, from the cotangent of its sums. */
  public static Pullback ofSums(
      Application adding, Definition.AddAt definition, NdArray cotangent) {
    DType dtype = cotangent.dtype();
    boolean isDense = ArrayHandle.of(cotangent).layout().isDense(dtype.byteSize());
    List<NdArray> tables =
        Lists.concat(adding.tables(), List.of(isDense ? cotangent : cotangent.copy()));
    NdArray one = Forms.constant(dtype, DTypes.scalar(dtype).bitsOf(1.0));
    return new Pullback(
        adding.of(definition.transpose(), tables), List.of(one.broadcastTo(adding.space())));
  }

  public List<@Nullable NdArray> ofOperands(BitSet wanted) {
    if (wanted.isEmpty()) {
      return Collections.nCopies(function.parameters().size(), null);
    }
    return derive(
            List.of("cotangents", wanted),
            it -> new Formulas(it.builder(), it.sweeps().reverse(it.seeds(), wanted)))
        .map(application.space(), inputs, application.tables());
  }

  /** Those that are wanted have elements, and so has the space. */
  public List<@Nullable OfTable> ofTables(BitSet wanted) {
    List<NdArray> tables = application.tables();
    List<@Nullable OfTable> cotangents = new ArrayList<>(Collections.nCopies(tables.size(), null));
    Map<DType, List<Integer>> added = new LinkedHashMap<>();
    for (int table : wanted.stream().toArray()) {
      Span span = new Span(tables.get(table));
      Loads loads = loadsOf(table).orElse(null);
      if (loads == null || !suitScatter(loads)) {
        added.computeIfAbsent(span.sumType(), _ -> new ArrayList<>()).add(table);
      } else if (!loads.offsets().isEmpty()) {
        cotangents.set(table, span.cotangentIn(scattered(loads, span), 0));
      }
    }
    added.forEach((type, numbers) -> addUp(type, numbers, cotangents));
    return cotangents;
  }

  /** Empty if a load is in a loop, or is at an offset that takes more than arithmetic. */
  private Optional<Loads> loadsOf(int table) {
    return derive(
        List.of("loads", table),
        it -> {
          List<Value> offsets = new ArrayList<>();
          List<@Nullable Value> amounts = new ArrayList<>();
          List<LoadSink.Addition> inLoops = new ArrayList<>();
          it.sweeps()
              .reverse(
                  application.activityOfTables(List.of(table)),
                  it.seeds(),
                  (load, isInLoop) -> {
                    if (isInLoop) {
                      inLoops.add(load);
                    } else {
                      offsets.add(load.offset());
                      amounts.add(load.guard().select(load.amount(), load.amount().like(0)));
                    }
                  });
          if (!inLoops.isEmpty()) {
            return Optional.empty();
          }
          ScalarFunction all = it.builder().build(offsets).unchecked();
          List<Formula> each =
              IntStream.range(0, offsets.size()).mapToObj(i -> Formula.of(all, i)).toList();
          return each.stream().allMatch(Formula::isArithmetic)
              ? Optional.of(new Loads(each, new Formulas(it.builder(), amounts)))
              : Optional.empty();
        });
  }

  /** Several loads are scattered only if sums, which run on vectors, do most of the work. */
  private boolean suitScatter(Loads loads) {
    return loads.offsets().size() <= 1
        || Shapes.size(application.space())
            >= Threshold.SUMMED_LOADS.value() * Shapes.size(shapeOfOffsets(loads));
  }

  /** The space, with an extent of 1 on each axis along which no offset changes. */
  private long[] shapeOfOffsets(Loads loads) {
    long[] shape = application.space().clone();
    for (int axis = 0; axis < shape.length; axis++) {
      boolean changes = false;
      for (int input = 0; input < inputs.size(); input++) {
        int number = input;
        changes |=
            ArrayHandle.of(inputs.get(input)).layout().stride(axis) != 0
                && loads.offsets().stream().anyMatch(offset -> offset.usesOperand(number));
      }
      shape[axis] = changes ? shape[axis] : 1;
    }
    return shape;
  }

  private NdArray scattered(Loads loads, Span span) {
    long[] space = application.space();
    long[] shape = shapeOfOffsets(loads);
    int[] summed = IntStream.range(0, shape.length).filter(a -> shape[a] != space[a]).toArray();
    List<NdArray> corners = inputs.stream().map(input -> corner(input, shape)).toList();
    List<NdArray> offsets = new ArrayList<>();
    loads.offsets().forEach(offset -> offsets.addAll(offset.map(shape, corners, List.of())));
    List<NdArray> amounts = new ArrayList<>();
    for (NdArray each : loads.amounts().map(space, inputs, application.tables())) {
      NdArray amount = Objects.requireNonNull(each);
      amounts.add(summed.length == 0 ? amount : amount.sum(Axes.of(summed).keepDims()));
    }
    DType type = span.sumType();
    List<NdArray> terms =
        List.of(
            stacked(offsets),
            Constants.of(span.scale()),
            Constants.of(span.origin()),
            Constants.of(span.size() * type.byteSize()));
    return Forms.scatter(
        Forms.constant(type, 0, span.size()),
        Forms.lazyMap(DType.INT64, entryOrSkip(), terms, List.of()),
        stacked(amounts),
        Tallies.sumOf(type));
  }

  private static ScalarFunction entryOrSkip() {
    return Functions.cached(
        List.of("entry or skip"),
        () ->
            ScalarFunction.of(
                Collections.nCopies(4, ScalarType.I64),
                (_, x) -> {
                  Value entry = x.get(0).mul(x.get(1)).add(x.get(2));
                  return List.of(entry.lt(x.get(3)).select(entry, entry.like(-1)));
                }));
  }

  /** One run of the function adds up the cotangents of these tables, side by side in one array. */
  private void addUp(DType type, List<Integer> numbers, List<@Nullable OfTable> cotangents) {
    List<Span> spans = numbers.stream().map(n -> new Span(application.tables().get(n))).toList();
    List<NdArray> operands = new ArrayList<>(inputs);
    long[] starts = new long[spans.size() + 1];
    for (int i = 0; i < spans.size(); i++) {
      operands.add(Constants.of(starts[i] + spans.get(i).origin()));
      starts[i + 1] = starts[i] + spans.get(i).size() * type.byteSize();
    }
    long size = starts[spans.size()] / type.byteSize();
    List<Long> scales = spans.stream().map(Span::scale).toList();
    Entries entries =
        new Entries(numbers, scales, application.tables().size(), DTypes.scalar(type));
    NdArray sums =
        application
            .cached(List.of(entries), ofResults, () -> entries.additions(application, ofResults))
            .sums(size, application.space(), operands, application.tables());
    for (int i = 0; i < spans.size(); i++) {
      cotangents.set(numbers.get(i), spans.get(i).cotangentIn(sums, starts[i]));
    }
  }

  private <T> T derive(List<?> key, Function<Application.Derivation, T> build) {
    return application.cached(
        key,
        ofResults,
        () -> build.apply(application.derivation(ofResults, function.resultTypes())));
  }

  private static NdArray corner(NdArray array, long[] shape) {
    Layout layout = ArrayHandle.of(array).layout();
    return ArrayHandle.of(array).view(new Layout(shape, layout.strides(), layout.offset()));
  }

  private static NdArray stacked(List<NdArray> arrays) {
    return arrays.size() == 1 ? arrays.getFirst() : Nd.stack(arrays, 0);
  }
}
