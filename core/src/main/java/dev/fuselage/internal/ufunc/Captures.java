package dev.fuselage.internal.ufunc;

import dev.fuselage.Device;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.lang.ref.Reference;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a lambda took from its surroundings, at one call.
 *
 * @param scalars 0-d arrays for the function's last parameters
 * @param tables what its loads and stores reach
 * @param fallback why it runs as plain Java, if it does
 */
public record Captures(List<NdArray> scalars, List<NdArray> tables, @Nullable PlainJava fallback) {
  /** A lambda that was not compiled. This must stay reachable while it runs. */
  public interface PlainJava {
    String reason();

    /** The function that only calls it. */
    ScalarFunction function();

    /** Its results for vectors of one length, from a loop of its own. */
    NdArray map(List<NdArray> vectors);
  }

  public static final Captures NONE = new Captures(List.of(), List.of(), null);

  public boolean isEmpty() {
    return scalars.isEmpty() && tables.isEmpty() && fallback == null;
  }

  /** The number of the first table after these. */
  public int tableCount() {
    return tables.stream().mapToInt(table -> DTypes.element(table.dtype()).fields().size()).sum();
  }

  /** The operands, then the scalars. */
  public List<NdArray> after(List<NdArray> operands) {
    return scalars.isEmpty()
        ? operands
        : Stream.concat(operands.stream(), scalars.stream()).toList();
  }

  public Captures withTable(NdArray table) {
    return new Captures(
        scalars, Stream.concat(tables.stream(), Stream.of(table)).toList(), fallback);
  }

  /** An operand or a table for the function: for plain Java, a copy that is in memory. */
  public NdArray readable(NdArray array) {
    return fallback == null
        ? array
        : UncompiledLambdaException.ifTraced(fallback.reason(), () -> array.copy().eval());
  }

  /** The results of {@code function}, if it only calls plain Java. */
  @Nullable ArrayHandle tryToMap(ScalarFunction function, List<NdArray> operands) {
    if (fallback == null || !function.equals(fallback.function()) || Tracing.isActive()) {
      return null;
    }
    long[] shape = operands.stream().map(NdArray::shape).reduce(Shapes::broadcast).orElseThrow();
    List<NdArray> vectors = operands.stream().map(each -> each.broadcastTo(shape).ravel()).toList();
    return Forms.onDeviceOf(operands, fallback.map(vectors).reshape(shape));
  }

  /**
   * Builds an array with the function. Plain Java runs now, in order on this thread, and on copies,
   * so that it may itself use and even write to the operands.
   */
  public ArrayHandle build(List<NdArray> operands, Function<List<NdArray>, ArrayHandle> operation) {
    if (fallback == null) {
      return operation.apply(operands);
    }
    ArrayHandle result = operation.apply(operands.stream().map(this::readable).toList());
    UncompiledLambdaException.ifTraced(
        fallback.reason(), () -> result.on(Device.cpu().withThreads(1)).eval());
    result.noteFallback(fallback.reason());
    Reference.reachabilityFence(fallback);
    return result;
  }
}
