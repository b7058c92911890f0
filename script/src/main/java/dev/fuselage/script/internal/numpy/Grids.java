package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Complex;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Slice;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** {@code np.mgrid} and {@code np.ogrid}, which space numbers as slices say. */
record Grids(boolean isSparse) implements PyObject {
  @Override
  public String typeName() {
    return isSparse ? "OGridClass" : "MGridClass";
  }

  @Override
  public Object item(Object key) {
    if (!(key instanceof Tuple(List<Object> parts))) {
      Spacing only = Spacing.of(key);
      return ArrayValue.of(only.isCounted ? only.points(typeOf(List.of(only))) : only.range());
    }
    List<Spacing> axes = parts.stream().map(Spacing::of).toList();
    DType dtype = typeOf(axes);
    long[] shape = axes.stream().mapToLong(Spacing::count).toArray();
    List<NdArray> coordinates = new ArrayList<>();
    for (Spacing axis : axes) {
      NdArray points = alongAxis(axis.points(dtype), coordinates.size(), shape.length);
      coordinates.add(isSparse ? points : points.broadcastTo(shape));
    }
    return isSparse ? Args.result(coordinates) : ArrayValue.of(Nd.stack(coordinates, 0));
  }

  /** A vector, laid along one of so many axes. */
  static NdArray alongAxis(NdArray vector, int axis, int rank) {
    long[] shape = new long[rank];
    Arrays.fill(shape, 1);
    shape[axis] = vector.size();
    return vector.reshape(shape);
  }

  private static DType typeOf(List<Spacing> axes) {
    return Nd.resultType(
        axes.stream()
            .flatMap(axis -> Stream.of(axis.start, axis.stop, axis.step))
            .map(Conversions::operand)
            .toArray());
  }

  /**
   * A slice that stands for numbers.
   *
   * @param isCounted whether the step was imaginary, and so gives a count that includes the stop
   */
  record Spacing(Object start, Object stop, Object step, boolean isCounted) {
    static Spacing of(Object key) {
      if (!(key instanceof Slice(Object start, Object stop, Object step))) {
        throw ErrorClass.TYPE.error("a grid takes slices, not " + Values.typeName(key));
      }
      Object from = start == Singleton.NONE ? 0L : start;
      if (Numbers.unwrap(step) instanceof Complex(double real, double imag)) {
        return new Spacing(from, stop, Math.hypot(real, imag), true);
      }
      Object by = step == Singleton.NONE ? 1L : step;
      if (Numbers.toDouble(by) == 0) {
        throw ErrorClass.ZERO_DIVISION.error("the step of a grid cannot be zero");
      }
      // As with np.arange(n), a start alone is the stop.
      return stop == Singleton.NONE
          ? new Spacing(0L, from, by, false)
          : new Spacing(from, stop, by, false);
    }

    long count() {
      double count =
          isCounted ? Numbers.toDouble(step) : Math.ceil(span() / Numbers.toDouble(step));
      return Numbers.toLong(Numbers.truncate(count));
    }

    /** What {@code np.arange} gives for the slice, or for a count {@code np.linspace}. */
    NdArray range() {
      if (isCounted) {
        return Nd.linspace(Conversions.operand(start), Conversions.operand(stop), count(), true);
      }
      Number[] numbers = Stream.of(start, stop, step).map(Spacing::real).toArray(Number[]::new);
      boolean isWhole = Arrays.stream(numbers).noneMatch(Double.class::isInstance);
      return Nd.arange(numbers[0], numbers[1], numbers[2], isWhole ? DType.INT64 : DType.FLOAT64);
    }

    private NdArray points(DType dtype) {
      long count = count();
      Object distance = isCounted ? (Object) (span() / Math.max(count - 1, 1)) : real(step);
      return Nd.arange(count).astype(dtype).mul(distance).add(real(start));
    }

    private double span() {
      return Numbers.toDouble(stop) - Numbers.toDouble(start);
    }

    private static Number real(Object value) {
      return Numbers.unwrap(value) instanceof Double real ? (Number) real : Numbers.toLong(value);
    }
  }
}
