package dev.fuselage;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.ops.custom.Operation;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An operation of your own, from its shapes, a Java body, and perhaps GPU source and a derivative.
 * Like any other it is lazy, and a {@link Program} can trace, batch and differentiate it. It is
 * immutable and thread-safe. Make it once and keep it, since plans are reused only for the same
 * one.
 *
 * {@snippet :
 * CustomOperation softplus = CustomOperation
 *     .of("softplus", inputs -> inputs, (inputs, outputs) -> {
 *       double[] x = inputs.get(0).toDoubleArray();
 *       Arrays.setAll(x, i -> Math.log1p(Math.exp(x[i])));
 *       outputs.get(0).assign(Nd.wrap(x).reshape(inputs.get(0).shape()));
 *     })
 *     .withGpuSource("out0[i] = log1p(exp(in0[i]));")
 *     .withVjp((inputs, outputs, cotangents) ->
 *         List.of(cotangents.get(0).div(inputs.get(0).neg().exp().add(1))));
 * NdArray slopes = Program.of(x -> softplus.apply(x).sum()).grad(0).call(Nd.zeros(3));
 * assert slopes.sum().toDouble() == 1.5;
 * }
 *
 * <p>Operands and results are arrays of numbers or bools. Under {@link Program#vmap} the body, or
 * the GPU source, runs for each example.
 */
public final class CustomOperation {
  private final Operation operation;

  /**
   * Computes an operation's results on the host, when they are needed. It may run any number of
   * times, and on several threads at once, so it should depend on its inputs alone.
   */
  @FunctionalInterface
  public interface Body {
    /**
     * It may use all of Fuselage on these arrays, and keep them: they are its own copies. What it
     * throws reaches whoever asked for the results.
     *
     * @param inputs read-only, and in C order
     * @param outputs to be written; they start as zeros
     */
    void run(List<NdArray> inputs, List<NdArray> outputs);
  }

  /**
   * A derivative, in array operations. It is traced, so it cannot read elements. A traced array
   * that it needs must be an operand, and not one that it captures.
   */
  @FunctionalInterface
  public interface Derivative {
    /**
     * Each array that it gives is broadcast to the one that it belongs to. The derivative of an
     * integer or bool array is given as zeros, and any array may be returned for one.
     *
     * @param seeds for {@link #withJvp}, a tangent for each input; for {@link #withVjp}, a
     *     cotangent for each output
     * @return a tangent for each output, or a cotangent for each input
     */
    List<NdArray> apply(List<NdArray> inputs, List<NdArray> outputs, List<NdArray> seeds);
  }

  private CustomOperation(Operation operation) {
    this.operation = operation;
  }

  /**
   * An operation that runs on the host for every device, and has no derivative.
   *
   * @param name for explanations and errors
   * @param shapes from stand-ins for the operands, which have no values, to an array of each
   *     result's dtype and shape, such as {@code inputs -> List.of(inputs.get(0).sum(-1),
   *     Nd.zeros(DType.INT32, 3))}. Those are never computed. It may throw, to refuse operands.
   */
  public static CustomOperation of(String name, UnaryOperator<List<NdArray>> shapes, Body body) {
    if (requireNonNull(name, "name").isBlank()) {
      throw new IllegalArgumentException("an operation's name must not be blank");
    }
    return new CustomOperation(
        new Operation(
            name,
            requireNonNull(shapes, "shapes"),
            requireNonNull(body, "body"),
            null,
            null,
            null));
  }

  /**
   * With statements that OpenCL and CUDA devices run once for each element of the first output.
   * They are in the C that both dialects share, and see these names:
   *
   * <ul>
   *   <li>{@code i}, the number of the work-item, from 0;
   *   <li>{@code in0}, {@code in1} and so on, and {@code out0}, {@code out1} and so on, which point
   *       to elements in C order. The outputs start as zeros;
   *   <li>for each of those, such as {@code in0}, the count {@code in0_size}, the extents {@code
   *       in0_shape0}, {@code in0_shape1} and so on, and the C type {@code in0_type}.
   * </ul>
   *
   * <p>Counts are of the 64-bit type {@code i64}, and a pointer of your own is declared {@code
   * GLOBAL}. A complex number is two elements, a bool is a byte of 0 or 1, and a float16 is its 16
   * bits. Work-items run in any order and cannot wait for one another. Nothing is checked: staying
   * inside the arrays is up to the source.
   */
  public CustomOperation withGpuSource(String statements) {
    return with(new Operation.GpuCode(requireNonNull(statements, "statements"), null));
  }

  /** The same, with as many work-items as a function of the operands' stand-ins says. */
  public CustomOperation withGpuSource(String statements, ToLongFunction<List<NdArray>> workItems) {
    return with(
        new Operation.GpuCode(
            requireNonNull(statements, "statements"), requireNonNull(workItems, "workItems")));
  }

  /**
   * With a forward derivative, which must be linear in the tangents. Unless {@link #withVjp} gives
   * one, the reverse derivative is its transpose.
   */
  public CustomOperation withJvp(Derivative jvp) {
    return with(operation.gpu(), requireNonNull(jvp, "jvp"), operation.vjp());
  }

  /**
   * With a reverse derivative. Unless {@link #withJvp} gives one, the forward derivative is its
   * transpose, for which it must be linear in the cotangents. Complex cotangents are as in {@link
   * Program#vjp}: for a holomorphic function, multiply by the derivative with no conjugate.
   */
  public CustomOperation withVjp(Derivative vjp) {
    return with(operation.gpu(), operation.jvp(), requireNonNull(vjp, "vjp"));
  }

  public String name() {
    return operation.name();
  }

  /** The lazy result of an operation that has one. Each operand is as for {@link Nd#asarray}. */
  public NdArray apply(Object... operands) {
    List<NdArray> results = applyAll(operands);
    if (results.size() != 1) {
      throw new IllegalStateException(name() + " has " + results.size() + " results; use applyAll");
    }
    return results.getFirst();
  }

  /** All the lazy results, which one run of the body computes. */
  public List<NdArray> applyAll(Object... operands) {
    return operation.apply(Arrays.stream(operands).map(Nd::asarray).toList());
  }

  @Override
  public String toString() {
    return name();
  }

  private CustomOperation with(Operation.GpuCode gpu) {
    return with(gpu, operation.jvp(), operation.vjp());
  }

  private CustomOperation with(
      Operation.@Nullable GpuCode gpu, @Nullable Derivative jvp, @Nullable Derivative vjp) {
    return new CustomOperation(
        new Operation(name(), operation.shapes(), operation.body(), gpu, jvp, vjp));
  }
}
