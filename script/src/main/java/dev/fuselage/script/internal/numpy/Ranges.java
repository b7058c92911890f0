package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Complex;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The functions that space numbers evenly. */
final class Ranges {
  private Ranges() {}

  static NdArray arange(Args a) {
    Object start = a.has("stop") ? a.get("start", 0L) : 0L;
    Number[] numbers =
        Stream.of(start, a.get("stop", a.get("start")), a.get("step", 1L))
            .map(Ranges::real)
            .toArray(Number[]::new);
    if (numbers[2].doubleValue() == 0) {
      throw ErrorClass.ZERO_DIVISION.error("the step of arange() cannot be zero");
    }
    DType natural =
        Arrays.stream(numbers).allMatch(Long.class::isInstance) ? DType.INT64 : DType.FLOAT64;
    return Nd.arange(numbers[0], numbers[1], numbers[2], a.dtype(natural));
  }

  static Object linspace(Args a) {
    NdArray spaced = spaced(a);
    DType dtype = a.dtype(spaced.dtype());
    NdArray values =
        dtype.equals(spaced.dtype())
            ? spaced
            : (dtype.isInteger() ? spaced.floor() : spaced).astype(dtype);
    return a.flag("retstep") ? List.of(values, step(a, spaced.dtype())) : values;
  }

  static NdArray logspace(Args a) {
    NdArray powers =
        Nd.power(a.has("base") ? Conversions.operand(a.single("base")) : 10.0, spaced(a));
    return powers.astype(a.dtype(powers.dtype()));
  }

  static NdArray geomspace(Args a) {
    // A negative end has a logarithm if complex results are asked for.
    DType working = Nd.resultType(a.array("start"), a.dtype(DType.FLOAT64), DType.FLOAT64);
    NdArray values =
        Nd.geomspace(
            a.array("start").astype(working),
            a.array("stop"),
            a.whole("num", 50),
            a.flag("endpoint", true));
    return Nd.moveaxis(values, 0, a.integer("axis", 0)).astype(a.dtype(values.dtype()));
  }

  private static NdArray spaced(Args a) {
    NdArray values =
        Nd.linspace(
            a.operand("start"), a.operand("stop"), a.whole("num", 50), a.flag("endpoint", true));
    return Nd.moveaxis(values, 0, a.integer("axis", 0));
  }

  private static NdArray step(Args a, DType dtype) {
    long intervals = a.whole("num", 50) - (a.flag("endpoint", true) ? 1 : 0);
    return intervals > 0
        ? Nd.array(a.operand("stop"), dtype).sub(Nd.array(a.operand("start"), dtype)).div(intervals)
        : Nd.asarray(Double.NaN);
  }

  private static Number real(Object value) {
    return switch (Numbers.unwrap(value)) {
      case Double real -> real;
      case Complex _ -> throw PythonError.unsupported("arange() of complex numbers");
      default -> (Number) Numbers.normalize(Numbers.toBigInteger(value));
    };
  }
}
