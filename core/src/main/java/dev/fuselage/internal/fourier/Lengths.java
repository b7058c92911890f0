package dev.fuselage.internal.fourier;

import java.util.ArrayList;
import java.util.List;

/** How the length of a transform comes apart. */
public final class Lengths {
  /** The largest prime that a fast length can be asked to have. */
  public static final int LARGEST_PRIME = 13;

  /** A search for a fast length overflows nothing up to here, and no array is nearly as long. */
  public static final long LONGEST = 1L << 56;

  private static final int[] PRIMES = {2, 3, 5, 7, 11, 13};

  private Lengths() {}

  /** What is left of a length once the primes up to {@code largest} are divided out. */
  public static long roughPart(long length, int largest) {
    long rest = length >> Long.numberOfTrailingZeros(length);
    for (int odd = 3; odd <= largest && rest > 1; odd += 2) {
      while (rest % odd == 0) {
        rest /= odd;
      }
    }
    return rest;
  }

  /**
   * The sizes of the passes for a length with no large prime factor. The odd power of two, or the
   * largest, comes first, where it needs no twiddles.
   *
   * @param firstBits the exponent of the largest power of two that may come first
   * @param laterBits that of those which follow it
   */
  public static List<Integer> radices(long length, int firstBits, int laterBits) {
    List<Integer> radices = new ArrayList<>();
    int bits = Long.numberOfTrailingZeros(length);
    long rest = length >> bits;
    int later = Math.ceilDiv(Math.max(bits - firstBits, 0), laterBits);
    if (bits > 0) {
      radices.add(1 << (bits - later * laterBits));
    }
    for (int odd = 3; rest > 1; odd += 2) {
      for (; rest % odd == 0; rest /= odd) {
        radices.add(odd);
      }
    }
    for (int i = 0; i < later; i++) {
      radices.add(1 << laterBits);
    }
    return radices;
  }

  /** The least number from {@code target} up that has no prime factor over {@code largest}. */
  public static long nextSmooth(long target, int largest) {
    return search(1, 1, target, largest);
  }

  /** The length of the cyclic convolution that stands in for a transform. */
  public static long ofChirp(long length) {
    // Butterflies of four are the quickest for each bit of length, so a few more points repay them.
    return 16 * nextSmooth(Math.ceilDiv(2 * length - 1, 16), 5);
  }

  /** The best multiple of {@code odd} by two and by the primes from this one on. */
  private static long search(long odd, int firstPrime, long target, int largest) {
    long best = odd;
    while (best < target) {
      best *= 2;
    }
    for (int i = firstPrime; odd < target && i < PRIMES.length && PRIMES[i] <= largest; i++) {
      best = Math.min(best, search(odd * PRIMES[i], i, target, largest));
    }
    return best;
  }
}
