package dev.fuselage.internal.ops.custom;

import dev.fuselage.CustomOperation;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.graph.Custom;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All that a user has said of an operation. */
public record Operation(
    String name,
    UnaryOperator<List<NdArray>> shapes,
    CustomOperation.Body body,
    @Nullable GpuCode gpu,
    CustomOperation.@Nullable Derivative jvp,
    CustomOperation.@Nullable Derivative vjp)
    implements Custom.Code {

  /** The statements of a work-item, and how many run them: by default, one for each output. */
  public record GpuCode(String source, @Nullable ToLongFunction<List<NdArray>> workItems) {}

  /** The lazy results. */
  public List<NdArray> apply(List<NdArray> operands) {
    requireNumbers("operand", operands);
    long[] workItems = {0};
    List<NdArray> examples =
        TracedFunction.of(
                operands,
                standIns -> {
                  List<NdArray> described = shapes.apply(List.copyOf(standIns));
                  requireNumbers("result", described);
                  workItems[0] = workItems(standIns, described);
                  return described;
                })
            .results();
    Custom call = new Custom(this, widths(operands), widths(examples), 0, workItems[0]);
    List<NdArray> results =
        Forms.call(
            examples.stream().map(it -> new Forms.Result(it.dtype(), it.shape())).toList(),
            call,
            operands);
    if (gpu == null && !Forms.isOnCpu(operands)) {
      ArrayHandle.of(results.getFirst())
          .noteFallback(name + " runs on the host, as it has no GPU source");
    }
    return Forms.apart(results);
  }

  /** What the jvp gives, in the dtypes and shapes of the outputs. */
  public List<NdArray> tangents(List<NdArray> inputs, List<NdArray> outputs, List<NdArray> seeds) {
    return fitted(
        "jvp", Objects.requireNonNull(jvp).apply(inputs, outputs, seeds), "output", outputs);
  }

  /** What the vjp gives, in the dtypes and shapes of the inputs. */
  public List<NdArray> cotangents(
      List<NdArray> inputs, List<NdArray> outputs, List<NdArray> seeds) {
    return fitted(
        "vjp", Objects.requireNonNull(vjp).apply(inputs, outputs, seeds), "input", inputs);
  }

  @Override
  public @Nullable String gpuSource() {
    return gpu == null ? null : gpu.source();
  }

  @Override
  public void run(List<List<Region>> operands, List<List<Region>> results, int batchRank) {
    new HostCall(operands, results, batchRank).run(name, body);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // a user's functions need not be comparable
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }

  @Override
  public String toString() {
    return name;
  }

  private List<NdArray> fitted(
      String rule, @Nullable List<NdArray> derivatives, String role, List<NdArray> values) {
    if (derivatives == null || derivatives.size() != values.size()) {
      throw new IllegalArgumentException(
          "the %s of %s must give %d arrays, one for each %s, but gave %s"
              .formatted(rule, name, values.size(), role, derivatives));
    }
    List<NdArray> fitted = new ArrayList<>();
    for (NdArray value : values) {
      DType dtype = value.dtype();
      NdArray given = derivatives.get(fitted.size());
      if (!dtype.isFloat() && !dtype.isComplex()) {
        fitted.add(Nd.zerosLike(value));
      } else if (given != null
          && (given.dtype().isScalar() || (given.dtype().isComplex() && dtype.isComplex()))
          && Shapes.broadcastsTo(given.shape(), value.shape())) {
        fitted.add(Casts.to(given, dtype).broadcastTo(value.shape()));
      } else {
        throw new IllegalArgumentException(
            "the %s of %s gave %s for %s %d, which is %s"
                .formatted(rule, name, given, role, fitted.size(), value));
      }
    }
    return fitted;
  }

  private long workItems(List<NdArray> operands, List<NdArray> results) {
    if (gpu == null || gpu.workItems() == null) {
      return results.getFirst().size();
    }
    long count = gpu.workItems().applyAsLong(List.copyOf(operands));
    if (count < 0) {
      throw new IllegalArgumentException(name + " asks for " + count + " work-items");
    }
    return count;
  }

  private void requireNumbers(String role, @Nullable List<NdArray> arrays) {
    if (arrays == null || arrays.isEmpty()) {
      throw new IllegalArgumentException(name + " must have at least one " + role);
    }
    for (int i = 0; i < arrays.size(); i++) {
      DType dtype =
          Objects.requireNonNull(arrays.get(i), role + " " + i + " of " + name + " is null")
              .dtype();
      if (!dtype.isScalar() && !dtype.isComplex()) {
        throw new DTypeException(
            "%s %d of %s must hold numbers, not %s; give each field as an array of its own"
                .formatted(role, i, name, dtype));
      }
    }
  }

  private static List<Integer> widths(List<NdArray> arrays) {
    return arrays.stream().map(array -> array.dtype().isComplex() ? 2 : 1).toList();
  }
}
