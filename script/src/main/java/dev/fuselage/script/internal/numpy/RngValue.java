package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Rng;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.type.DType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** NumPy's {@code Generator}. */
record RngValue(Rng rng) implements PyObject {
  @Override
  public boolean mayLack(String name) {
    return NumPyNames.has("Generator", name);
  }

  @Override
  public String typeName() {
    return "numpy.random.Generator";
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "random" ->
          floats(
              name,
              "size=, dtype=, out!",
              a -> rng.random(a.dtype(DType.FLOAT64), a.longs("size")));
      case "uniform" -> floats(name, "low=, high=, size=", this::uniform);
      case "standard_normal" ->
          floats(
              name,
              "size=, dtype=, out!",
              a -> standardNormal(a.dtype(DType.FLOAT64), a.longs("size")));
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
      case "permutation" -> Args.function(name, "x, axis!0", a -> permutation(a.array("x")));
      case "shuffle" -> Args.procedure(name, "x, axis!0", this::shuffle);
      case "choice" ->
          Args.function(
              name,
              "a, size=, replace=, p=, axis!0, shuffle=",
              a ->
                  rng.choice(
                      population(a.array()),
                      a.flag("replace", true),
                      a.arrayOrNull("p"),
                      a.longs("size")));
      default -> null;
    };
  }

  /** With no size, NumPy gives a Python float. */
  private static Builtin floats(String name, String parameters, Function<Args, NdArray> draw) {
    return Args.function(name, parameters, a -> result(a, draw.apply(a)));
  }

  private static Object result(Args a, NdArray drawn) {
    return drawn.ndim() == 0 && !a.has("size") ? drawn.item() : ArrayValue.of(drawn);
  }

  private NdArray uniform(Args a) {
    return rng.uniform(
        Conversions.operand(a.get("low", 0.0)),
        Conversions.operand(a.get("high", 1.0)),
        a.longs("size"));
  }

  /** The older {@code np.random.uniform}, whose {@code high} may lie below its {@code low}. */
  Object uniformEitherWay(Args a) {
    if (a.get("low", 0.0) instanceof Number from
        && a.get("high", 1.0) instanceof Number to
        && from.doubleValue() <= to.doubleValue()) {
      return result(a, uniform(a));
    }
    NdArray low = Conversions.array(a.get("low", 0.0));
    NdArray high = Conversions.array(a.get("high", 1.0));
    NdArray width = high.astype(high.dtype().promote(DType.FLOAT64)).sub(low);
    DTypeFunctions.requireCast(width.dtype(), DType.FLOAT64, "safe");
    return result(a, rng.uniform(0, width.abs(), a.longs("size")).mul(width.sign()).add(low));
  }

  private NdArray standardNormal(DType dtype, long[] shape) {
    if (!dtype.isFloat()) {
      throw ErrorClass.TYPE.error("normal draws are floats, not " + dtype);
    }
    return rng.standardNormal(shape).astype(dtype);
  }

  private NdArray permutation(NdArray given) {
    NdArray population = population(given);
    return given.ndim() == 0 ? rng.permutation(population.size()) : rng.permutation(population);
  }

  private void shuffle(Args a) {
    if (a.get("x") instanceof PyList(List<Object> items)) {
      List<Object> before = List.copyOf(items);
      int[] order = rng.permutation(items.size()).toIntArray();
      for (int i = 0; i < order.length; i++) {
        items.set(i, before.get(order[i]));
      }
    } else {
      a.target("x").assign(rng.permutation(a.target("x")));
    }
  }

  private static NdArray population(NdArray given) {
    if (given.ndim() == 0 && !given.dtype().isInteger()) {
      throw ErrorClass.VALUE.error("a population is an array or an integer, not " + given.format());
    }
    return given.ndim() == 0 ? Nd.arange(Numbers.toLong(given.item())) : given;
  }

  private NdArray integers(Args a) {
    DType dtype = a.dtype(DType.INT64);
    if (!dtype.isInteger() && dtype != DType.BOOL) {
      throw ErrorClass.TYPE.error("integers() cannot draw " + dtype);
    }
    if (Arrays.stream(a.longs("size")).anyMatch(extent -> extent == 0)) {
      return rng.integers(0, 1, a.longs("size")).astype(dtype); // Any range will do for no draws.
    }
    BigInteger low = a.has("high") ? bound(a, "low") : BigInteger.ZERO;
    BigInteger last =
        bound(a, a.has("high") ? "high" : "low")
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

  /** NumPy truncates a float. */
  private static BigInteger bound(Args a, String name) {
    Object bound = Numbers.unwrap(a.single(name));
    return Numbers.toBigInteger(bound instanceof Double real ? Numbers.truncate(real) : bound);
  }

  private static boolean fits(BigInteger value, DType dtype) {
    long bits = dtype == DType.BOOL ? 1 : Byte.SIZE * dtype.byteSize();
    return dtype.kind() == DType.Kind.SIGNED
        ? value.bitLength() < bits
        : value.signum() >= 0 && value.bitLength() <= bits;
  }
}
