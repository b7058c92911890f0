package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.storage.Destination;
import dev.fuselage.internal.storage.LoopArrays;
import dev.fuselage.internal.storage.ParallelWrite;
import dev.fuselage.internal.storage.UnplannedWrite;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A function with no results, which runs at every index of a shape, in any order and on many
 * threads. Tables are as for {@link Forms#map}, but it may store to them too. It sees its own
 * writes through every table of the same storage, and never through an operand.
 */
public final class ParallelLoop {
  private final ScalarFunction function;
  private final BitSet writtenTables;
  private final Map<Backend, UnplannedWrite> unplanned = new ConcurrentHashMap<>(2);
  private volatile @Nullable ParallelLoop loading;

  public ParallelLoop(ScalarFunction function) {
    this.function = function;
    this.writtenTables = function.writtenTables();
  }

  /** Runs it on the elements of the broadcast operands. */
  public void run(List<? extends NdArray> operands, List<? extends NdArray> tables) {
    Operands inputs = new Operands(operands);
    long[] shape = inputs.broadcastShape();
    LoopArrays arrays = arraysOf(tables);
    Backend backend = backendOf(inputs.deviceOr(new Operands(tables)));
    new ParallelWrite(function, shape, arrays, backend).run(inputs.read(shape));
  }

  /**
   * Runs it and tells so, unless it needs a plan. It keeps what it prepares, so every call must
   * have a shape of the same rank.
   *
   * @param scalars the bits of the arguments that follow an index for each axis
   */
  public boolean tryToRunUnplanned(long[] shape, long[] scalars, List<? extends NdArray> tables) {
    return tryToRun(shape, scalars, tables, new Operands(tables).device());
  }

  /** The same for a function whose first arguments are the fields of a vector's elements. */
  public boolean tryToRunUnplanned(NdArray vector, long[] scalars, List<? extends NdArray> tables) {
    ArrayHandle elements = ArrayHandle.of(vector);
    Layout layout = elements.layout();
    DeviceHandle device = new Operands(List.of(vector)).deviceOr(new Operands(tables));
    if (countsFromZero(elements)) {
      return tryToRun(layout.shape(), scalars, tables, device);
    }
    if (!elements.isEvaluated() || tables.stream().anyMatch(elements::sharesStorageWith)) {
      return false;
    }
    long[] withStride = Arrays.copyOf(scalars, scalars.length + 1);
    withStride[scalars.length] = layout.stride(0);
    List<NdArray> withVector = new ArrayList<>(tables);
    withVector.add(vector);
    return loading(elements.element().types(), tables)
        .tryToRun(layout.shape(), withStride, withVector, device);
  }

  private boolean tryToRun(
      long[] shape, long[] scalars, List<? extends NdArray> tables, @Nullable DeviceHandle device) {
    LoopArrays arrays = arraysOf(tables);
    Backend backend = backendOf(device);
    UnplannedWrite write = unplanned.get(backend);
    if (write == null) {
      write =
          unplanned.computeIfAbsent(
              backend, _ -> new UnplannedWrite(function, shape.length, backend));
    }
    return write.tryToRun(shape, scalars, arrays);
  }

  /** The loop that takes an index, and loads the element from one more array by one more scalar. */
  private ParallelLoop loading(List<ScalarType> fields, List<? extends NdArray> tables) {
    ParallelLoop known = loading;
    if (known == null) {
      FunctionBuilder builder = new FunctionBuilder();
      List<ScalarType> parameters = function.parameters();
      Value index = builder.parameter(ScalarType.I64);
      List<Value> scalars =
          builder.parameters(parameters.subList(fields.size(), parameters.size()));
      Value offset = index.mul(builder.parameter(ScalarType.I64));
      int table =
          tables.stream().mapToInt(array -> ArrayHandle.of(array).element().fields().size()).sum();
      List<Value> arguments = new ArrayList<>();
      for (ScalarType field : fields) {
        arguments.add(builder.load(builder.constant(true), table++, field, offset));
      }
      arguments.addAll(scalars);
      known = new ParallelLoop(builder.build(builder.inline(function, arguments)));
      loading = known;
    }
    return known;
  }

  private static boolean countsFromZero(ArrayHandle vector) {
    return vector.storage().current().definition() instanceof Definition.Positions
        && vector.dtype() == DType.INT64
        && vector.layout().offset() == 0
        && vector.layout().isDense(Long.BYTES);
  }

  private static Backend backendOf(@Nullable DeviceHandle device) {
    return (device != null ? device : DeviceHandle.byDefault()).backend();
  }

  private LoopArrays arraysOf(List<? extends NdArray> tables) {
    Destination[] places = new Destination[tables.size()];
    boolean[] written = new boolean[places.length];
    int number = 0;
    for (int i = 0; i < places.length; i++) {
      ArrayHandle table = ArrayHandle.of(tables.get(i));
      places[i] = Writes.destination(table);
      for (int end = number + places[i].element().fields().size(); number < end; number++) {
        written[i] |= writtenTables.get(number);
      }
      if (written[i]) {
        Writes.requireWritable(table);
      }
    }
    if (Tracing.isActive()) {
      throw new IllegalStateException(
          "a traced function cannot run a parallel loop: it would run only while tracing");
    }
    return new LoopArrays(places, written);
  }
}
