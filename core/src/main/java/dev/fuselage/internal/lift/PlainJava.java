package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.record.BatchReader;
import dev.fuselage.internal.record.BatchWriter;
import dev.fuselage.internal.record.Conversions;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.Step;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.ufunc.Captures;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;

/**
 * Stands in for a lambda that cannot be lifted. An algorithm gets a function whose one operation
 * calls the lambda, and a map is a loop of its own.
 */
final class PlainJava implements Captures.PlainJava {
  private final String reason;
  private final PlainCall call;
  private final ElementCodec<?> result;
  private final PlainLoops loops;
  private final ScalarFunction function;
  private final List<ElementCodec<?>> operands;
  private final List<List<ScalarType>> operandTypes;

  /** The frame of a call on rows of bits, without those. */
  private final Object[] rowFrame;

  PlainJava(String reason, PlainCall call, ElementCodec<?> result, PlainLoops loops) {
    this.reason = reason;
    this.call = call;
    this.result = result;
    this.loops = loops;
    this.operands = call.use().codecs();
    this.operandTypes =
        operands.stream().map(codec -> DTypes.element(codec.dtype()).types()).toList();
    this.rowFrame = PlainLoops.frameOf(call, result, true);
    // Generated code is cached, and must keep neither the lambda's captures nor its classes alive.
    WeakReference<PlainJava> weak = new WeakReference<>(this);
    UnaryOperator<long[]> code = bits -> requireNonNull(weak.get()).apply(bits);
    List<ScalarType> types = DTypes.element(result.dtype()).types();
    this.function =
        Overload.of(
                call.use().dtypes(),
                DType.BOOL,
                (f, x) -> f.invoke(f.constant(true), code, x, types))
            .function();
  }

  @Override
  public String reason() {
    return reason;
  }

  /** It can run for as long as this is reachable. */
  @Override
  public ScalarFunction function() {
    return function;
  }

  @Override
  public NdArray map(List<NdArray> vectors) {
    long size = vectors.getFirst().size();
    if (loops.overBatches(size, call, result) instanceof Step step) {
      return mapBatches(vectors, size, step);
    }
    NdArray mapped = mapEach(vectors, size);
    ArrayHandle.of(mapped).noteFallback(reason);
    return mapped;
  }

  private NdArray mapEach(List<NdArray> vectors, long size) {
    List<LongFunction<Object>> elements = new ArrayList<>();
    for (NdArray vector : vectors) {
      elements.add(Conversions.loadEach(operands.get(elements.size()), vector));
    }
    return Conversions.storeEach(
        result,
        size,
        i ->
            PlainCall.asElement(
                result, call.on(elements.stream().map(each -> each.apply(i)).toArray())));
  }

  private NdArray mapBatches(List<NdArray> vectors, long size, Step step) {
    Object[] frame = PlainLoops.frameOf(call, result, false);
    int[] slots = PlainLoops.slotsOf(call.use(), result, false);
    List<BatchReader> readers = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      readers.add(new BatchReader(operands.get(i), vectors.get(i), frame, slots[i]));
    }
    BatchWriter writer = new BatchWriter(result, size, frame, slots[operands.size()]);
    for (long done = 0; done < size; ) {
      int count = 0;
      for (BatchReader reader : readers) {
        count = reader.next();
      }
      PlainCall.run(step, frame, count);
      writer.append(count);
      done += count;
    }
    Reference.reachabilityFence(readers); // or their columns might be reused while they are read
    NdArray mapped = writer.finish();
    Columns.snapshot(mapped).forEach(column -> ArrayHandle.of(column).noteFallback(reason));
    return mapped;
  }

  private long[] apply(long[] bits) {
    long[][] rows = new long[operands.size()][];
    for (int i = 0, at = 0; i < rows.length; i++) {
      List<ScalarType> types = operandTypes.get(i);
      rows[i] = new long[types.size()];
      for (int field = 0; field < types.size(); field++) {
        rows[i][field] = types.get(field).canonical(bits[at++]);
      }
    }
    if (!(loops.overRows(call, result) instanceof Step step)) {
      Object[] elements = new Object[rows.length];
      Arrays.setAll(elements, i -> operands.get(i).decode(rows[i]));
      return encode(result, call.on(elements));
    }
    Object[] frame = rowFrame.clone();
    int slot = call.use().parameters().size() + 1;
    for (long[] row : rows) {
      frame[slot + 1] = row;
      slot += 2;
    }
    long[] out = new long[function.results().size()];
    frame[slot + 1] = out;
    PlainCall.run(step, frame, 1);
    return out;
  }

  private static <T> long[] encode(ElementCodec<T> codec, Object value) {
    return codec.encode(PlainCall.asElement(codec, value));
  }
}
