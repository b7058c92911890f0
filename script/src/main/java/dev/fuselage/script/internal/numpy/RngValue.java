package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Rng;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Bytes;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.type.DType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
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
      case "integers" ->
          Args.function(name, "low, high=, size=, dtype=, endpoint=", this::integers);
      case "permutation" -> Args.function(name, "x, axis=", this::permutation);
      case "permuted" -> Args.function(name, "x, *, axis=, out=", this::permuted);
      case "shuffle" -> Args.procedure(name, "x, axis=", this::shuffle);
      case "choice" -> Args.function(name, "a, size=, replace=, p=, axis=, shuffle=", this::choice);
      case "bytes" ->
          Args.function(
              name,
              "length",
              a -> Bytes.of(rng.bytes(Limits.checkLength((double) a.whole("length")))));
      case "spawn" -> Args.function(name, "n_children", this::spawn);
      default -> DistributionMethods.define(rng, name);
    };
  }

  /** The older {@code np.random.uniform}, whose {@code high} may lie below its {@code low}. */
  Object uniformEitherWay(Args a) {
    if (a.get("low", 0.0) instanceof Number from
        && a.get("high", 1.0) instanceof Number to
        && from.doubleValue() <= to.doubleValue()) {
      return DistributionMethods.result(a, rng.uniform(from, to, a.longs("size")));
    }
    NdArray low = Conversions.array(a.get("low", 0.0));
    NdArray high = Conversions.array(a.get("high", 1.0));
    NdArray width = high.astype(high.dtype().promote(DType.FLOAT64)).sub(low);
    DTypeFunctions.requireCast(width.dtype(), DType.FLOAT64, "safe");
    return DistributionMethods.result(
        a, rng.uniform(0, width.abs(), a.longs("size")).mul(width.sign()).add(low));
  }

  private PyList spawn(Args a) {
    int count = Limits.checkLength((double) a.whole("n_children"));
    return PyList.copyOf(rng.spawn(count).stream().map(RngValue::new).toList());
  }

  private Object choice(Args a) {
    NdArray population = population(a.array());
    int axis = a.array().ndim() == 0 ? 0 : a.integer("axis", 0);
    NdArray members = axis == 0 ? population : Nd.arange(population.shape(axis));
    NdArray chosen =
        rng.choice(members, a.flag("replace", true), a.arrayOrNull("p"), a.longs("size"));
    if (a.array().ndim() == 0 && !a.has("size")) {
      return chosen.item();
    }
    return axis == 0 ? chosen : population.take(chosen, axis);
  }

  private NdArray permutation(Args a) {
    NdArray given = a.array("x");
    return given.ndim() == 0
        ? rng.permutation(population(given).size())
        : rng.permutation(given, a.integer("axis", 0));
  }

  private Object permuted(Args a) {
    NdArray given = a.array("x");
    if (a.has("out")) {
      DTypeFunctions.requireCast(given.dtype(), a.target("out").dtype(), "safe");
    }
    return a.into(
        a.has("axis") ? rng.permuted(given, a.integer("axis")) : rng.permuted(withAxes(given)));
  }

  private void shuffle(Args a) {
    if (a.get("x") instanceof PyList(List<Object> items)) {
      if (a.integer("axis", 0) != 0) {
        throw a.unsupported("for a list, any but 0", "axis");
      }
      List<Object> before = List.copyOf(items);
      int[] order = rng.permutation(items.size()).toIntArray();
      for (int i = 0; i < order.length; i++) {
        items.set(i, before.get(order[i]));
      }
    } else {
      rng.shuffle(withAxes(a.target("x")), a.integer("axis", 0));
    }
  }

  private static NdArray withAxes(NdArray array) {
    if (array.ndim() == 0) {
      throw ErrorClass.TYPE.error("an array with no axes cannot be put in order");
    }
    return array;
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
    if (Conversions.isMoreThanANumber(a.get("low"))
        || Conversions.isMoreThanANumber(a.get("high", 0L))) {
      return integersBetweenArrays(a, dtype);
    }
    BigInteger low = a.has("high") ? bound(a, "low") : BigInteger.ZERO;
    BigInteger last =
        bound(a, a.has("high") ? "high" : "low")
            .subtract(a.flag("endpoint") ? BigInteger.ZERO : BigInteger.ONE);
    if (last.compareTo(low) < 0 || !fits(low, dtype) || !fits(last, dtype)) {
      throw unfilled(dtype, low, last);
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

  private NdArray integersBetweenArrays(Args a, DType dtype) {
    NdArray low = a.has("high") ? a.array("low") : Nd.zeros(DType.INT64);
    NdArray high = a.array(a.has("high") ? "high" : "low");
    long beyond = a.flag("endpoint") ? 1 : 0;
    if (low.size() > 0 && high.size() > 0) {
      BigInteger least = whole(low.min().item());
      BigInteger last = whole(high.max().item()).add(BigInteger.valueOf(beyond - 1));
      if (!fits(least, dtype) || !fits(last, dtype)) {
        throw unfilled(dtype, least, last);
      }
      if (!fits(last.add(BigInteger.ONE), DType.INT64)) {
        throw PythonError.unsupported("an array of bounds beyond 2**63 - 2");
      }
    }
    NdArray drawn =
        rng.integers(
            low.astype(DType.INT64), high.astype(DType.INT64).add(beyond), a.longs("size"));
    return DistributionMethods.sized(a, drawn, 0).astype(dtype);
  }

  private static PythonError unfilled(DType dtype, BigInteger low, BigInteger last) {
    return ErrorClass.VALUE.error(
        "there are no " + dtype + " values that fill the range from " + low + " to " + last);
  }

  private static BigInteger bound(Args a, String name) {
    return whole(Numbers.unwrap(a.get(name)));
  }

  /** NumPy truncates a float. */
  private static BigInteger whole(Object bound) {
    return Numbers.toBigInteger(bound instanceof Double real ? Numbers.truncate(real) : bound);
  }

  private static boolean fits(BigInteger value, DType dtype) {
    long bits = dtype == DType.BOOL ? 1 : Byte.SIZE * dtype.byteSize();
    return dtype.kind() == DType.Kind.SIGNED
        ? value.bitLength() < bits
        : value.signum() >= 0 && value.bitLength() <= bits;
  }
}
