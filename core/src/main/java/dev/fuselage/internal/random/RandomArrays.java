package dev.fuselage.internal.random;

import static java.util.Objects.requireNonNull;

import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The draws of a key at every position of a shape. The key is two 0-d int64 arrays. */
public record RandomArrays(NdArray key0, NdArray key1) {
  private static volatile @Nullable Function<RandomKey, RandomArrays> ofKey;

  /**
   * Lets the engine see inside a key, which exports no such method. The key's class calls this as
   * it loads.
   */
  public static void seeInside(Function<RandomKey, RandomArrays> view) {
    ofKey = view;
  }

  public static RandomArrays of(RandomKey key) {
    return requireNonNull(ofKey).apply(key);
  }

  /** One of the two words of a child key. */
  public NdArray child(NdArray index, int word) {
    return draw(
        DType.INT64,
        "split" + word,
        List.of(index),
        (key, x) -> word == 0 ? key.split(x.getFirst()).key0() : key.split(x.getFirst()).key1());
  }

  public NdArray bits(NdArray positions) {
    return draw(DType.INT64, "bits", List.of(positions), (key, x) -> key.bits(x.getFirst()));
  }

  /** The int8 array of the bits at each position in turn, the lowest first. */
  public NdArray bytes(int length) {
    if (length < 0) {
      throw new IllegalArgumentException("cannot draw " + length + " bytes");
    }
    NdArray words = bits(Forms.positions(Math.ceilDiv(length, Long.BYTES)));
    return words.view(DType.INT8).slice(Index.to(length));
  }

  public static void requireFloat(DType dtype) {
    if (dtype != DType.FLOAT32 && dtype != DType.FLOAT64) {
      throw new DTypeException("random floats are float32 or float64, not " + dtype);
    }
  }

  public NdArray random(DType dtype, NdArray positions) {
    requireFloat(dtype);
    return draw(
        dtype,
        "random",
        List.of(positions),
        (key, x) -> key.random(x.getFirst(), DTypes.scalar(dtype)));
  }

  public NdArray normal(NdArray positions) {
    return draw(DType.FLOAT64, "normal", List.of(positions), (key, x) -> key.normal(x.getFirst()));
  }

  /** From {@code low} up to, but without, {@code high}. */
  public NdArray integers(long low, long high, NdArray positions) {
    if (low >= high) {
      throw new IllegalArgumentException("there are no integers from " + low + " up to " + high);
    }
    return draw(
        DType.INT64,
        "integers",
        List.of(positions, Constants.of(high - low - 1), Constants.of(low)),
        (key, x) -> key.upTo(x.get(0), x.get(1)).add(x.get(2)));
  }

  private NdArray draw(
      DType dtype,
      String name,
      List<NdArray> arguments,
      BiFunction<Draws, List<Value>, Value> body) {
    List<NdArray> operands = new ArrayList<>(List.of(key0, key1));
    operands.addAll(arguments);
    ScalarFunction function =
        Functions.cached(
            List.of("draw", name, dtype),
            () ->
                ScalarFunction.of(
                    Collections.nCopies(operands.size(), ScalarType.I64),
                    (f, x) ->
                        List.of(
                            body.apply(new Draws(x.get(0), x.get(1)), x.subList(2, x.size())))));
    return Forms.map(dtype, function, operands);
  }
}
