package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Rng;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.type.DType;
import java.math.BigInteger;
import java.util.function.Function;

/** NumPy's {@code Generator}. */
record RngValue(Rng rng) implements PyObject {
  @Override
  public String typeName() {
    return "numpy.random.Generator";
  }

  @Override
  public Object attribute(String name) {
    return switch (name) {
      case "random" ->
          floats(name, "size=, dtype=", a -> rng.random(a.dtype(DType.FLOAT64), a.longs("size")));
      case "uniform" ->
          floats(
              name,
              "low=, high=, size=",
              a ->
                  rng.uniform(
                      Conversions.operand(a.get("low", 0.0)),
                      Conversions.operand(a.get("high", 1.0)),
                      a.longs("size")));
      case "standard_normal" ->
          floats(
              name,
              "size=, dtype=",
              a -> rng.standardNormal(a.longs("size")).astype(a.dtype(DType.FLOAT64)));
      case "normal" ->
          floats(
              name,
              "loc=, scale=, size=",
              a ->
                  rng.normal(
                      Conversions.operand(a.get("loc", 0.0)),
                      Conversions.operand(a.get("scale", 1.0)),
                      a.longs("size")));
      case "integers" ->
          Args.function(name, "low, high=, size=, dtype=, endpoint=", this::integers);
      case "permutation" ->
          Args.function(name, "x", a -> rng.permutation(population(a.array("x"))));
      case "shuffle" ->
          Args.procedure(name, "x", a -> a.target("x").assign(rng.permutation(a.target("x"))));
      case "choice" ->
          Args.function(
              name,
              "a, size=, replace=, p=, axis!",
              a ->
                  rng.choice(
                      population(a.array()),
                      a.flag("replace", true),
                      a.arrayOrNull("p"),
                      a.longs("size")));
      default -> throw PythonError.unsupported("'Generator." + name + "'");
    };
  }

  /** With no size, NumPy gives a Python float. */
  private static Builtin floats(String name, String parameters, Function<Args, NdArray> draw) {
    return Args.function(
        name,
        parameters,
        a -> {
          NdArray drawn = draw.apply(a);
          return drawn.ndim() == 0 && !a.has("size") ? drawn.item() : ArrayValue.of(drawn);
        });
  }

  private static NdArray population(NdArray given) {
    return given.ndim() == 0 ? Nd.arange(Numbers.toLong(given.item())) : given;
  }

  private NdArray integers(Args a) {
    DType dtype = a.dtype(DType.INT64);
    BigInteger low = Numbers.toBigInteger(a.has("high") ? a.get("low") : 0L);
    BigInteger last =
        Numbers.toBigInteger(a.get("high", a.get("low")))
            .subtract(a.flag("endpoint") ? BigInteger.ZERO : BigInteger.ONE);
    if (last.compareTo(low) < 0 || !fits(low, dtype) || !fits(last, dtype)) {
      throw ErrorClass.VALUE.error(
          "there are no " + dtype + " values that fill the range from " + low + " to " + last);
    }
    // Moved to start at the least long, any range but that of all 2^64 values has an end that a
    // long holds.
    BigInteger count =
        last.subtract(low)
            .add(BigInteger.ONE)
            .min(BigInteger.ONE.shiftLeft(Long.SIZE).subtract(BigInteger.ONE));
    return rng.integers(Long.MIN_VALUE, Long.MIN_VALUE + count.longValue(), a.longs("size"))
        .add(low.longValue() - Long.MIN_VALUE)
        .astype(dtype);
  }

  private static boolean fits(BigInteger value, DType dtype) {
    long bits = dtype == DType.BOOL ? 1 : Byte.SIZE * dtype.byteSize();
    return dtype.kind() == DType.Kind.SIGNED
        ? value.bitLength() < bits
        : !dtype.isFloat() && value.signum() >= 0 && value.bitLength() <= bits;
  }
}
