package dev.fuselage.internal.memory;

import dev.fuselage.error.MemoryLimitException;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a full heap into a {@link MemoryLimitException}, with room left to handle it.
 *
 * <p>Once arrays have filled the heap, the {@link OutOfMemoryError} strikes whatever small object
 * comes next, in any thread, and even an exception cannot be made. So a reserve is held softly. The
 * collector gives it up in place of failing, and arrays are then refused until it fits again.
 */
public final class Headroom {
  /** A smaller array is no larger than the objects around it, and is never refused first. */
  private static final int SMALLEST_REFUSED = 1 << 10;

  /** At least half of a G1 region, which then has it to itself, and so is freed with it. */
  private static final int RESERVE_BYTES =
      Math.clamp(Runtime.getRuntime().maxMemory() / 2048, 2 << 20, 16 << 20);

  private static volatile SoftReference<byte @Nullable []> reserve = new SoftReference<>(null);

  private Headroom() {}

  /** Gives what {@code maker} makes, of about {@code bytes}, which may be too much for the heap. */
  public static <T> T making(String what, long bytes, Supplier<T> maker) {
    try {
      return keepBeside(maker.get(), bytes);
    } catch (OutOfMemoryError full) {
      throw exhausted("cannot allocate " + what, full);
    }
  }

  public static MemoryLimitException exhausted(String refusal, OutOfMemoryError cause) {
    MemoryLimitException exception =
        new MemoryLimitException(
            refusal
                + ": the heap of "
                + ByteSizes.format(Runtime.getRuntime().maxMemory())
                + " (-Xmx) has no room");
    exception.initCause(cause);
    return exception;
  }

  /**
   * Gives back a new array, or throws {@link OutOfMemoryError} if the reserve no longer fits beside
   * it. That is asked afterwards, since the array itself may have taken the reserve's place.
   */
  static <T> T keepBeside(T array, long arrayBytes) {
    if (arrayBytes >= SMALLEST_REFUSED && reserve.refersTo(null)) {
      // With no room to spare it would be lost again at once, with a full collection each time.
      byte[] spare = new byte[RESERVE_BYTES];
      reserve = new SoftReference<>(new byte[RESERVE_BYTES]);
      Reference.reachabilityFence(spare);
    }
    return array;
  }
}
