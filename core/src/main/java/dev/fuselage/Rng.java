package dev.fuselage;

import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.random.RepeatedDrawException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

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
public final class Rng extends Distributions {
  private final RandomKey key;
  private final AtomicLong calls = new AtomicLong();
  private final AtomicLong spawned = new AtomicLong();

  Rng(RandomKey key) {
    this.key = key;
  }

  /**
   * A fresh key, such as a {@link Program} takes.
   *
   * @throws IllegalStateException while a program is being traced, as every draw then does
   */
  public RandomKey nextKey() {
    if (Tracing.isRepeated()) {
      throw new RepeatedDrawException();
    }
    return key.split(calls.getAndIncrement());
  }

  /** New generators, others at each call. This one's own draws stay as they would have been. */
  @Override
  public List<Rng> spawn(int count) {
    // Calls take the key's children from 0 up, which leaves the negative ones.
    long first = spawned.getAndAdd(checkedSpawnCount(count));
    return LongStream.range(first, first + count).mapToObj(i -> new Rng(key.split(~i))).toList();
  }

  @Override
  RandomKey keyForCall() {
    return nextKey();
  }
}
