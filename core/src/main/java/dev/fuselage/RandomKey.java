package dev.fuselage;

import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.random.Distribution;
import dev.fuselage.internal.random.Draws;
import dev.fuselage.internal.random.Population;
import dev.fuselage.internal.random.RandomArrays;
import dev.fuselage.internal.random.Threefry;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable stream of random numbers, in which the draw at any position can be had directly.
 * Draws therefore fuse with other work, and are the same on any number of threads and on any
 * device. A seed's stream never changes between releases; it is not NumPy's.
 *
 * {@snippet :
 * RandomKey key = RandomKey.of(42);
 * assert key.random(1000).at(7).getDouble() == key.randomAt(7);
 * assert key.split(0).randomAt(7) != key.split(1).randomAt(7);
 * }
 *
 * <p>All kinds of draw at one position use the same bits, so {@link #split} a key for each purpose.
 */
public final class RandomKey extends Distributions {
  static {
    RandomArrays.seeInside(RandomKey::arrays);
  }

  private final long word0;
  private final long word1;

  /** The words of a key that stands for an argument of a {@link Program} being traced. */
  private final @Nullable RandomArrays traced;

  private RandomKey(long word0, long word1, @Nullable RandomArrays traced) {
    this.word0 = word0;
    this.word1 = word1;
    this.traced = traced;
  }

  /** The key of a seed. */
  public static RandomKey of(long seed) {
    return new RandomKey(seed, 0, null);
  }

  static RandomKey traced(NdArray word0, NdArray word1) {
    return new RandomKey(0, 0, new RandomArrays(word0, word1));
  }

  /** An independent key, another for each index. */
  public RandomKey split(long index) {
    if (traced != null) {
      return split(Constants.of(index));
    }
    long[] words = Threefry.encrypt(word0, word1, index, Draws.SPLIT);
    return new RandomKey(words[0], words[1], null);
  }

  /**
   * The key for an index that is a 0-d array of integers, such as the step of a {@linkplain Loops
   * loop}. It draws what {@link #split(long)} of the same index does.
   */
  public RandomKey split(NdArray index) {
    if (index.ndim() != 0 || !index.dtype().isInteger()) {
      throw new IllegalArgumentException("a key is split by one integer, not by " + index);
    }
    if (traced == null && !ArrayHandle.of(index).isSymbolic()) {
      return split(index.toLong());
    }
    NdArray wide = Casts.to(index, DType.INT64);
    return traced(arrays().child(wide, 0), arrays().child(wide, 1));
  }

  /** The 64 random bits at a position. */
  public long bitsAt(long position) {
    return traced != null
        ? traced.bits(Constants.of(position)).toLong()
        : Threefry.encrypt(word0, word1, position, Draws.DRAW)[0];
  }

  /** The draw from [0, 1) at a position. */
  public double randomAt(long position) {
    return (bitsAt(position) >>> 11) * 0x1p-53;
  }

  /** The standard normal draw at a position. */
  public double normalAt(long position) {
    return arrays().normal(Constants.of(position)).toDouble();
  }

  /** The integer from 0 up to, but without, {@code bound} at a position. */
  public long integerAt(long position, long bound) {
    return arrays().integers(0, bound, Constants.of(position)).toLong();
  }

  /** The exponential draw with mean 1 at a position. */
  public double exponentialAt(long position) {
    return drawAt(position, Distribution.EXPONENTIAL, 1.0).toDouble();
  }

  /** The gamma draw with shape parameter {@code k} and scale 1 at a position. */
  public double gammaAt(long position, double k) {
    return drawAt(position, Distribution.GAMMA, k, 1.0).toDouble();
  }

  /** The beta draw at a position. */
  public double betaAt(long position, double a, double b) {
    return drawAt(position, Distribution.BETA, a, b).toDouble();
  }

  /** The Poisson count at a position. */
  public long poissonAt(long position, double mean) {
    return drawAt(position, Distribution.POISSON, mean).toLong();
  }

  /** The successes in {@code n} trials of chance {@code p} at a position. */
  public long binomialAt(long position, long n, double p) {
    return drawAt(position, Distribution.BINOMIAL, n, p).toLong();
  }

  /** The keys that {@link #split} gives for the indices from 0 up to {@code count}. */
  @Override
  public List<RandomKey> spawn(int count) {
    return LongStream.range(0, checkedSpawnCount(count)).mapToObj(this::split).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RandomKey that
        && word0 == that.word0
        && word1 == that.word1
        && Objects.equals(traced, that.traced);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(31 * word0 + word1);
  }

  @Override
  public String toString() {
    return traced != null ? "RandomKey(traced)" : "RandomKey(%016x%016x)".formatted(word0, word1);
  }

  @Override
  RandomKey keyForCall() {
    return this;
  }

  RandomArrays arrays() {
    return traced != null ? traced : new RandomArrays(Constants.of(word0), Constants.of(word1));
  }

  private NdArray drawAt(long position, Distribution distribution, Object... arguments) {
    return Population.of(distribution, arguments).drawAt(this, Constants.of(position));
  }
}
