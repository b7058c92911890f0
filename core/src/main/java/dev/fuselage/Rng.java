package dev.fuselage;

import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.random.Choices;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.type.DType;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A random number generator with NumPy's methods, made by {@link Nd#defaultRng}. Call {@code n}
 * draws from child {@code n} of the seed's {@link RandomKey}, so results are lazy, and depend on
 * the order of the calls alone. It is thread-safe.
 *
 * {@snippet :
 * Rng rng = Nd.defaultRng(7);
 * NdArray inside = rng.random(1_000_000).square().add(rng.random(1_000_000).square()).less(1);
 * assert Math.abs(4 * inside.mean().toDouble() - Math.PI) < 0.01;
 * }
 */
public final class Rng {
  private final RandomKey key;
  private final AtomicLong calls = new AtomicLong();

  Rng(RandomKey key) {
    this.key = key;
  }

  /**
   * A fresh key, such as a {@link Program} takes.
   *
   * @throws IllegalStateException while a program is being traced, as every draw then does
   */
  public RandomKey nextKey() {
    if (Tracing.isActive()) {
      throw new IllegalStateException(
          "a Program cannot draw from an Rng, as every call would give the same numbers; pass it a"
              + " RandomKey");
    }
    return key.split(calls.getAndIncrement());
  }

  /** Float64 draws from [0, 1). */
  public NdArray random(long... shape) {
    return nextKey().random(shape);
  }

  /** Float32 or float64 draws from [0, 1). */
  public NdArray random(DType dtype, long... shape) {
    return nextKey().random(dtype, shape);
  }

  /**
   * Draws from {@code low} to {@code high}. The bounds may be arrays, which with no shape given set
   * it.
   *
   * @throws ArithmeticException if {@code high - low} is not finite
   * @throws IllegalArgumentException if it is negative
   */
  public NdArray uniform(Object low, Object high, long... shape) {
    NdArray start = Arguments.float64(low, "low");
    NdArray width = Arguments.float64(high, "high").sub(start);
    if (low instanceof Number from && high instanceof Number to) {
      checkWidth(to.doubleValue() - from.doubleValue());
    } else if (width.size() > 0) {
      checkWidth(width.max().toDouble());
      checkWidth(width.min().toDouble());
    }
    return random(shapeFor(width.shape(), shape)).mul(width).add(start);
  }

  /** Normal draws with mean 0 and standard deviation 1. */
  public NdArray standardNormal(long... shape) {
    return nextKey().standardNormal(shape);
  }

  /** Normal draws. The parameters may be arrays, which with no shape given set it. */
  public NdArray normal(Object mean, Object deviation, long... shape) {
    NdArray centre = Arguments.float64(mean, "the mean");
    NdArray scale = Arguments.float64(deviation, "the deviation");
    if (scale.less(0).any().toBoolean()) {
      throw new IllegalArgumentException(
          "a standard deviation cannot be " + scale.min().toDouble());
    }
    return standardNormal(shapeFor(Nd.broadcastShapes(centre.shape(), scale.shape()), shape))
        .mul(scale)
        .add(centre);
  }

  /** Int64 draws from {@code low} up to, but without, {@code high}. */
  public NdArray integers(long low, long high, long... shape) {
    return nextKey().integers(low, high, shape);
  }

  /** The numbers from 0 up to {@code count}, in random order. */
  public NdArray permutation(long count) {
    return nextKey().permutation(count);
  }

  /** A copy with its first axis in random order. */
  public NdArray permutation(NdArray a) {
    return a.take(permutation(a.shape(0)), 0);
  }

  /** Draws along the first axis of {@code a}, with replacement and equal chances. */
  public NdArray choice(NdArray a, long... shape) {
    return choice(a, true, null, shape);
  }

  /**
   * Draws along the first axis of {@code a}.
   *
   * @param probabilities one for each position, adding up to 1; or null for equal chances
   */
  public NdArray choice(
      NdArray a, boolean replace, @Nullable NdArray probabilities, long... shape) {
    return a.take(Choices.positions(nextKey(), a.shape(0), replace, probabilities, shape), 0);
  }

  private static void checkWidth(double width) {
    if (!Double.isFinite(width)) {
      throw new ArithmeticException(
          "uniform draws need a finite range, but high - low is " + width);
    }
    if (width < 0) {
      throw new IllegalArgumentException(
          "uniform draws need low <= high, but high - low is " + width);
    }
  }

  private static long[] shapeFor(long[] parameters, long[] wanted) {
    return wanted.length == 0 ? parameters : Nd.zeros(parameters).broadcastTo(wanted).shape();
  }
}
