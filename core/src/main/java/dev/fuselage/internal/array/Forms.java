package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Custom;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.runtime.Evaluator;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The forms from which every operation is composed. Each builds a new writable, C-ordered array
 * from the values that its operands have at the call. It is lazy, unless {@link ShortCall} finds
 * the work small enough to do at once.
 *
 * <p>A function gets one argument for each field of each operand, and returns the fields of the
 * result. Whatever varies between calls (a scalar, a size, a stride) should be a {@link #constant}
 * operand, so that the same compiled kernel serves them all.
 */
public final class Forms {
  private Forms() {}

  /** Values for part of an assembled array; {@code place} picks it from the result's layout. */
  public record Part(UnaryOperator<Layout> place, NdArray values) {}

  /** A selection taken apart: the array is {@code values} where {@code mask} holds, in C order. */
  public record Unfiltered(NdArray values, NdArray mask) {}

  /** The form of one of a call's results. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Result(DType dtype, long[] shape) {}

  /** An array of a scalar dtype, whose elements all have these bits. */
  public static ArrayHandle constant(DType dtype, long bits, long... shape) {
    long canonical = DTypes.scalar(dtype).canonical(bits);
    return shape.length == 0
        ? ArrayHandle.of(dtype, canonical, DeviceHandle.scoped())
        : create(dtype, shape, new Definition.Constant(canonical), DeviceHandle.scoped());
  }

  /** The int64 array whose elements count 0, 1, 2 and so on in C order. */
  public static ArrayHandle positions(long... shape) {
    return create(DType.INT64, shape, new Definition.Positions(), DeviceHandle.scoped());
  }

  /** Applies {@code function} at every index of the broadcast operands. */
  public static ArrayHandle map(
      DType dtype, ScalarFunction function, List<? extends NdArray> operands) {
    return ShortPath.map(dtype, function, operands) instanceof ArrayHandle computed
        ? computed
        : map(dtype, function, operands, List.of(), false);
  }

  /**
   * As the other {@code map}, for a function that loads from tables. Each field of each of {@code
   * tables} is one table. A load's offset is the sum of indices times the array's strides, and the
   * function must keep the indices in range.
   */
  public static ArrayHandle map(
      DType dtype,
      ScalarFunction function,
      List<? extends NdArray> operands,
      List<? extends NdArray> tables) {
    return map(dtype, function, operands, tables, false);
  }

  /** As {@code map}, for a user's function, which is never applied at the call. */
  public static ArrayHandle lazyMap(
      DType dtype,
      ScalarFunction function,
      List<? extends NdArray> operands,
      List<? extends NdArray> tables) {
    return map(dtype, function, operands, tables, true);
  }

  private static ArrayHandle map(
      DType dtype,
      ScalarFunction function,
      List<? extends NdArray> operands,
      List<? extends NdArray> tables,
      boolean isLazy) {
    Operands inputs = new Operands(operands);
    DeviceHandle device = inputs.deviceOr(new Operands(tables));
    if (inputs.commonSelection() instanceof Selection selection
        && inputs.readUnselected(selection) instanceof List<View> views) {
      ArrayHandle result =
          ArrayHandle.of(
              dtype, selection.map(function, views, new Operands(tables).readEach()), device);
      return Evaluator.isOvergrown(views.getFirst().node())
          ? ArrayHandle.of(result.eval())
          : result;
    }
    long[] shape = inputs.broadcastShape();
    Shapes.check(shape, dtype.byteSize());
    boolean atOnce =
        !isLazy
            && Operands.forWork(Lists.concat(operands, tables), Shapes.size(shape)).areUsedAtOnce();
    List<View> views = new Operands(operands, atOnce).read(shape);
    requireTypes(function.parameters(), views);
    Definition map =
        new Definition.Map(
            Layout.dense(shape, 1), function, views, new Operands(tables, atOnce).readEach());
    return create(dtype, shape, map, device, atOnce);
  }

  /**
   * Folds the tuples of the broadcast operands along {@code axes}, a bit for each. They stay in the
   * result, with an extent of 1. The combiner commutes.
   */
  public static ArrayHandle reduce(
      DType dtype, List<? extends NdArray> operands, long axes, Fold fold) {
    if (ShortPath.reduce(dtype, operands, axes, fold) instanceof ArrayHandle computed) {
      return computed;
    }
    Operands inputs = new Operands(operands);
    if (axes == 1
        && inputs.commonSelection() instanceof Selection selection
        && inputs.readUnselected(selection) instanceof List<View> views) {
      long allAxes = (1L << selection.shape().length) - 1;
      Definition reduce =
          new Definition.Reduce(selection.orIdentity(views, fold.combiner()), allAxes, fold);
      return create(dtype, new long[] {1}, reduce, inputs.device());
    }
    long[] shape = inputs.broadcastShape();
    // Along an empty axis there are more results than terms.
    inputs = Operands.forWork(operands, Math.max(Shapes.size(shape), Shapes.size(shape, ~axes)));
    List<View> views = inputs.read(shape);
    requireTypes(fold.combiner().types(), views);

    return create(
        dtype,
        Shapes.reduced(shape, axes),
        inMemoryOrder(views, axes, fold),
        inputs.device(),
        inputs.areUsedAtOnce());
  }

  /**
   * As {@link #reduce}, along one axis that is not empty, for a combiner that has no identity and
   * may load from tables.
   */
  public static ArrayHandle reduceInOrder(
      DType dtype,
      List<? extends NdArray> operands,
      int axis,
      Fold fold,
      List<? extends NdArray> tables) {
    Operands inputs = new Operands(operands);
    long[] shape = inputs.broadcastShape();
    List<View> views = inputs.read(shape);
    requireTypes(fold.combiner().types(), views);
    Objects.checkIndex(0, shape[axis]);
    return create(
        dtype,
        Shapes.reduced(shape, 1L << axis),
        new Definition.Reduce(views, 1L << axis, fold, new Operands(tables).readEach()),
        inputs.device());
  }

  /** Folds each tuple of the broadcast operands with all those before it along {@code axis}. */
  public static ArrayHandle scan(
      DType dtype,
      List<? extends NdArray> operands,
      int axis,
      Fold fold,
      List<? extends NdArray> tables) {
    Operands inputs = new Operands(operands);
    long[] shape = inputs.broadcastShape();
    if (fold.combiner().commutes()) {
      inputs = Operands.forWork(operands, Shapes.size(shape));
    }
    List<View> views = inputs.read(shape);
    requireTypes(fold.combiner().types(), views);
    return create(
        dtype,
        shape,
        new Definition.Scan(
            views, Objects.checkIndex(axis, shape.length), fold, new Operands(tables).readEach()),
        inputs.device(),
        inputs.areUsedAtOnce());
  }

  /**
   * The 1-d array of {@code values} where the bool {@code mask} holds, both broadcast. Its length
   * is computed only when someone asks: maps and commutative reductions of it do not.
   */
  public static ArrayHandle filter(NdArray values, NdArray mask) {
    Operands inputs = new Operands(List.of(values, mask));
    if (Words.isWide(values.dtype())) {
      return Words.of(values.dtype()).filter(values, mask, inputs.broadcastShape());
    }
    if (inputs.commonSelection() != null
        && ArrayHandle.of(values).selection() instanceof Selection first
        && ArrayHandle.of(mask).selection() instanceof Selection second) {
      return ArrayHandle.of(values.dtype(), first.narrow(second), inputs.device());
    }
    long[] shape = inputs.broadcastShape();
    List<View> keep = ArrayHandle.of(mask).read(shape);
    requireTypes(List.of(ScalarType.BOOL), keep);
    return ArrayHandle.of(
        values.dtype(),
        Selection.of(keep.getFirst(), ArrayHandle.of(values).read(shape)),
        inputs.device());
  }

  /** Whether both are unbuilt selections by one mask, and so have the same length. */
  public static boolean isSameSelection(NdArray a, NdArray b) {
    return a.ndim() > 0 && b.ndim() > 0 && new Operands(List.of(a, b)).commonSelection() != null;
  }

  /** What {@code array} was filtered from, if it is a selection that has not been built. */
  public static Optional<Unfiltered> unfiltered(NdArray array) {
    return Optional.ofNullable(ArrayHandle.of(array).selection())
        .map(
            selection -> {
              DeviceHandle device = ArrayHandle.of(array).chosenDevice();
              return new Unfiltered(
                  copyOf(array.dtype(), selection.values(), device),
                  copyOf(DType.BOOL, List.of(selection.mask()), device));
            });
  }

  /**
   * A copy of {@code initial} with {@code values} written to it in C order, or combined with what
   * is there. A commutative combiner may be applied in another order.
   *
   * @param offsets int64 offsets in bytes of elements of the result, broadcast with the values. The
   *     caller has checked that they are in range; a negative one is skipped.
   */
  public static ArrayHandle scatter(
      NdArray initial, NdArray offsets, NdArray values, @Nullable Combiner combiner) {
    long[] shape = initial.shape();
    long[] space = new Operands(List.of(offsets, values)).broadcastShape();
    long size = Math.max(Shapes.size(space), initial.size());
    boolean atOnce = Operands.forWork(List.of(offsets, values, initial), size).areUsedAtOnce();
    Operands inputs = new Operands(List.of(offsets, values), atOnce);
    List<View> views = inputs.read(space);
    Definition scatter =
        new Definition.Scatter(
            ArrayHandle.of(initial).read(shape),
            views.getFirst(),
            views.subList(1, views.size()),
            combiner);
    return create(initial.dtype(), shape, scatter, inputs.device(), atOnce);
  }

  /**
   * A 1-d array of zeros, to which a function adds at each index of a shape, as {@link
   * Definition.AddAt} says. Operands and tables are as for {@link #map}.
   */
  public static ArrayHandle addAt(
      long size,
      long[] space,
      ScalarFunction function,
      ScalarFunction transpose,
      List<? extends NdArray> operands,
      List<? extends NdArray> tables) {
    Operands inputs = new Operands(operands);
    List<View> views = inputs.read(space);
    requireTypes(function.parameters(), views);
    long[] shape = {size};
    ScalarType type = transpose.resultTypes().getFirst();
    Definition adds =
        new Definition.AddAt(
            Layout.dense(space, 1),
            function,
            transpose,
            views,
            new Operands(tables).readEach(),
            View.constant(type, 0, shape));
    return create(DTypes.of(type), shape, adds, inputs.deviceOr(new Operands(tables)));
  }

  /** An array made of parts of its dtype, which must cover it. Each is broadcast to its place. */
  public static ArrayHandle assemble(DType dtype, long[] shape, List<Part> parts) {
    Shapes.check(shape, dtype.byteSize());
    if (Words.isWide(dtype)) {
      return Words.of(dtype).assemble(dtype, shape, parts);
    }
    Element element = DTypes.element(dtype);
    Layout whole = Layout.dense(shape, dtype.byteSize());
    List<NdArray> arrays = new ArrayList<>(parts.size());
    for (Part part : parts) {
      arrays.add(part.values());
    }
    if (ShortPath.assemble(dtype, whole, parts, arrays) instanceof ArrayHandle joined) {
      return joined;
    }
    Operands inputs = Operands.forWork(arrays, whole.size());
    List<Definition.Piece> pieces = new ArrayList<>();
    for (Part part : parts) {
      Layout place = part.place().apply(whole);
      List<View> values = new ArrayList<>(element.fieldCount());
      ArrayHandle.of(part.values()).read(place.shape(), values, inputs.areUsedAtOnce());
      requireTypes(element.types(), values);
      if (place.size() > 0) {
        pieces.add(new Definition.Piece(values, element.places(place)));
      }
    }
    DeviceHandle device = inputs.device();
    long size = Shapes.size(shape);
    // No kernel would write an empty result, and so it would have no memory to be a table in.
    Buffer joined =
        size == 0 ? Allocator.allocate(element, 0) : ManyParts.copy(pieces, element, size);
    return joined != null
        ? ArrayHandle.of(dtype, shape, Node.stored(element, size, joined), device)
        : create(dtype, shape, new Definition.Assemble(pieces), device, inputs.areUsedAtOnce());
  }

  /**
   * The result of {@code algorithm}, which gets a view of each field of each operand, and an output
   * for each field of the result.
   */
  public static ArrayHandle call(
      DType dtype, long[] shape, Algorithm algorithm, List<? extends NdArray> operands) {
    Shapes.check(shape, dtype.byteSize());
    return call(
        dtype, shape, algorithm, operands, outputs(dtype, Layout.dense(shape, dtype.byteSize())));
  }

  /**
   * As the other {@code call}, for an algorithm with several results, of any dtypes. They lie one
   * after another in one node, which is computed once for them all.
   */
  public static List<NdArray> call(
      List<Result> results, Algorithm algorithm, List<? extends NdArray> operands) {
    List<Layout> places = new ArrayList<>();
    List<Definition.Output> outputs = new ArrayList<>();
    long byteSize = 0;
    for (Result result : results) {
      Shapes.check(result.shape(), result.dtype().byteSize());
      int alignment = DTypes.element(result.dtype()).carrier().byteSize();
      byteSize = Math.ceilDiv(byteSize, alignment) * alignment;
      places.add(Layout.dense(result.shape(), result.dtype().byteSize()).shifted(byteSize));
      outputs.addAll(outputs(result.dtype(), places.getLast()));
      byteSize += places.getLast().size() * result.dtype().byteSize();
    }
    DType field = DTypes.of(prevailingType(outputs));
    long[] shape = {Math.ceilDiv(byteSize, field.byteSize())};
    ArrayHandle all = call(field, shape, algorithm, operands, outputs);
    List<NdArray> views = new ArrayList<>();
    for (Result result : results) {
      views.add(all.view(result.dtype(), places.get(views.size())));
    }
    return views;
  }

  /**
   * Such results for a caller who may write to them. A traced write to one would pass the others
   * through a view of the wrong type, so in a trace each is a lazy copy.
   */
  public static List<NdArray> apart(List<NdArray> results) {
    return results.size() > 1 && Tracing.isActive()
        ? results.stream().map(NdArray::copy).toList()
        : List.copyOf(results);
  }

  private static ArrayHandle call(
      DType dtype,
      long[] shape,
      Algorithm algorithm,
      List<? extends NdArray> operands,
      List<Definition.Output> outputs) {
    boolean isShort =
        algorithm instanceof Algorithm.Matmul
            ? Algorithm.Matmul.isShort(Shapes.size(shape), operands.getFirst().shape(-1))
            : !(algorithm instanceof Algorithm.ArgsortBy
                    || algorithm instanceof Iteration
                    || algorithm instanceof Custom)
                && Math.max(Shapes.size(shape), operands.getFirst().size()) <= ShortCall.SMALL;
    Operands inputs = isShort ? Operands.forWork(operands, 0) : new Operands(operands);
    Definition call = new Definition.Call(algorithm, inputs.readEach(), outputs);
    return create(dtype, shape, call, inputs.device(), inputs.areUsedAtOnce());
  }

  /**
   * The type that has most of the bytes. Kernels reach that one where it lies, and any others
   * through tiles. An array of bools can hold nothing else.
   */
  private static ScalarType prevailingType(List<Definition.Output> outputs) {
    long[] bytes = new long[ScalarType.values().length];
    ScalarType most = outputs.getFirst().type();
    for (Definition.Output output : outputs) {
      ScalarType type = output.type();
      bytes[type.ordinal()] += output.place().size() * type.byteSize();
      if (type != ScalarType.BOOL
          && (most == ScalarType.BOOL || bytes[type.ordinal()] > bytes[most.ordinal()])) {
        most = type;
      }
    }
    return most;
  }

  private static List<Definition.Output> outputs(DType dtype, Layout place) {
    List<Definition.Output> outputs = new ArrayList<>(2);
    for (Element.Field field : DTypes.element(dtype).fields()) {
      outputs.add(new Definition.Output(field.type(), place.shifted(field.offset())));
    }
    return outputs;
  }

  /** An array that was computed from these by other means, on the device that a map would have. */
  public static ArrayHandle onDeviceOf(List<? extends NdArray> operands, NdArray result) {
    return ArrayHandle.of(
        new Operands(operands).device() instanceof DeviceHandle device
            ? result.on(device)
            : result);
  }

  /** Whether work on these arrays goes to the CPU. */
  public static boolean isOnCpu(List<? extends NdArray> operands) {
    DeviceHandle device = new Operands(operands).device();
    return (device != null ? device : DeviceHandle.byDefault()).backend().memory() == null;
  }

  private static ArrayHandle copyOf(DType dtype, List<View> fields, @Nullable DeviceHandle device) {
    long[] shape = fields.getFirst().layout().shape();
    ScalarFunction identity = ScalarFunction.identity(DTypes.element(dtype).types());
    return create(
        dtype,
        shape,
        new Definition.Map(Layout.dense(shape, 1), identity, fields, List.of()),
        device);
  }

  private static ArrayHandle create(
      DType dtype, long[] shape, Definition definition, @Nullable DeviceHandle device) {
    return create(dtype, shape, definition, device, false);
  }

  private static ArrayHandle create(
      DType dtype,
      long[] shape,
      Definition definition,
      @Nullable DeviceHandle device,
      boolean atOnce) {
    Shapes.check(shape, dtype.byteSize());
    Node node = new Node(DTypes.element(dtype), Shapes.size(shape), definition);
    ArrayHandle array = ArrayHandle.of(dtype, shape, node, device);
    if (atOnce || Evaluator.isOvergrown(node)) {
      array.eval();
    }
    return array;
  }

  /**
   * Moves the reduced axes to where the first operand's strides want them, so that a transposed
   * array is read in memory order. The kept axes keep their order, and with it the result's layout.
   * They have no say in the order of the terms.
   */
  private static Definition inMemoryOrder(List<View> views, long axes, Fold fold) {
    Layout first = views.getFirst().layout();
    boolean repeatsTerms = false;
    for (int axis = 0; axis < first.rank(); axis++) {
      repeatsTerms |= Shapes.has(axes, axis) && first.extent(axis) > 1 && first.stride(axis) == 0;
    }
    if (first.isInMemoryOrder() || repeatsTerms) {
      return new Definition.Reduce(views, axes, fold);
    }
    int[] order = first.axesByStride();
    long movedAxes = 0;
    int kept = 0;
    for (int at = 0; at < order.length; at++) {
      if (Shapes.has(axes, order[at])) {
        movedAxes |= 1L << at;
      } else {
        while (Shapes.has(axes, kept)) {
          kept++;
        }
        order[at] = kept++;
      }
    }
    List<View> moved = new ArrayList<>();
    for (View view : views) {
      moved.add(view.with(view.layout().permute(order)));
    }
    return new Definition.Reduce(moved, movedAxes, fold);
  }

  static void requireTypes(List<ScalarType> types, List<View> views) {
    boolean same = types.size() == views.size();
    for (int i = 0; same && i < types.size(); i++) {
      same = types.get(i) == views.get(i).type();
    }
    if (!same) {
      throw new IllegalStateException(
          "wanted " + types + ", got " + views.stream().map(View::type).toList());
    }
  }
}
