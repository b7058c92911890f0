package dev.fuselage.internal.element;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DeviceHandle;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.random.RepeatedDrawException;
import dev.fuselage.internal.runtime.NoValuesException;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** What an interpreter must know of the arrays in a function that is being traced. */
public final class TracedArrays {
  private TracedArrays() {}

  /** Whether the array depends on an argument of such a function, and so has no values. */
  public static boolean isTraced(NdArray array) {
    return ArrayHandle.of(array).isSymbolic();
  }

  public static boolean isTracing() {
    return Tracing.isActive();
  }

  /** Whether any of the arrays was computed from one of these stand-ins. */
  public static boolean anyDependsOn(List<NdArray> arrays, List<NdArray> standIns) {
    List<Node> roots = arrays.stream().filter(TracedArrays::isTraced).map(Fields::nodeOf).toList();
    return !roots.isEmpty()
        && !Collections.disjoint(
            new Graph(roots).nodes(), standIns.stream().map(Fields::nodeOf).toList());
  }

  /** Whether the array takes the dtype of the one beside it, as a Python number does. */
  public static boolean isWeak(NdArray array) {
    return ArrayHandle.of(array).isWeak();
  }

  /** A new array with no axes, as such a number. */
  public static NdArray weak(NdArray array) {
    return ArrayHandle.of(array).weak();
  }

  /**
   * Runs a function once, on stand-ins like the examples. What it gives builds the same results
   * from other arguments, as new lazy arrays, whatever has become of the function's variables.
   */
  public static UnaryOperator<List<NdArray>> record(
      List<NdArray> examples, UnaryOperator<List<NdArray>> function) {
    TracedFunction traced = TracedFunction.of(examples, function);
    return arguments ->
        traced.apply(arguments).stream().map(one -> one.isWritable() ? one : one.copy()).toList();
  }

  /** Does work whose traces are each applied once, so that their functions may draw numbers. */
  public static <T> T once(Supplier<T> work) {
    return Tracing.usedOnce(true, work);
  }

  /** Does work whose traces stand for many examples or steps, even if it lies within the other. */
  public static <T> T repeatedly(Supplier<T> work) {
    return Tracing.usedOnce(false, work);
  }

  /** Whether a failure came of asking for such an array's values. */
  public static boolean wasRead(Throwable failure) {
    return failure instanceof NoValuesException;
  }

  /** Whether a failure came of drawing random numbers in a function that stands for many runs. */
  public static boolean wasDraw(Throwable failure) {
    return failure instanceof RepeatedDrawException;
  }

  /** Evaluates the arrays together, unless one is traced or their device only explains plans. */
  public static void evaluateIfPossible(List<NdArray> arrays) {
    for (NdArray array : arrays) {
      if (isTraced(array) || ((DeviceHandle) array.device()).lazy()) {
        return;
      }
    }
    Reads.evaluate(arrays);
  }
}
