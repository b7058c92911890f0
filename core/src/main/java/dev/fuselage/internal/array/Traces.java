package dev.fuselage.internal.array;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fuselage.internal.loader.Origins;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The traces of one function, and what happens once an array that it captured has been written.
 *
 * @param <K> what tells one form of call from another
 */
public final class Traces<K> {
  /** Enough for every batch size that a service sees. A trace is some kilobytes. */
  private static final int MAX_SIGNATURES = 4096;

  /** A trace with copies of its own counts as one more for each so many bytes, up to a limit. */
  private static final int BYTES_PER_SIGNATURE = 16 << 10;

  private static final int HEAVIEST = 64;

  private final Captures captures;
  private final Function<K, Trace> tracer;
  private final Function<K, Weighed> another = this::traceAnother;
  private final AtomicBoolean warned = new AtomicBoolean();
  private final Cache<K, Weighed> known =
      Caffeine.newBuilder()
          .maximumWeight(MAX_SIGNATURES)
          .weigher((K _, Weighed entry) -> entry.weight)
          .executor(Runnable::run)
          .build();

  private volatile @Nullable Trace newest;

  private record Weighed(Trace trace, int weight) {}

  /** Which values of a captured array a call sees. */
  public enum Captures {
    AS_TRACED,
    LIVE
  }

  public Traces(Captures captures, Function<K, Trace> tracer) {
    this.captures = captures;
    this.tracer = tracer;
  }

  /** The trace for a call, made now if need be. */
  public Trace get(K key) {
    Weighed entry = known.get(key, another);
    Trace trace = entry.trace;
    if (!trace.isStale()) {
      return trace;
    }
    if (captures == Captures.AS_TRACED) {
      warnOnce();
      return trace;
    }
    known.asMap().remove(key, entry);
    return known.get(key, another).trace;
  }

  /** A new trace sees values that the earlier ones do not. */
  private Weighed traceAnother(K key) {
    Trace earlier = newest;
    if (captures == Captures.AS_TRACED && earlier != null && earlier.isStale()) {
      warnOnce();
    }
    Trace trace = tracer.apply(key);
    newest = trace;
    long weight = 1 + trace.capturedBytesBeyond(earlier) / BYTES_PER_SIGNATURE;
    return new Weighed(trace, (int) Math.min(weight, HEAVIEST));
  }

  private void warnOnce() {
    if (!warned.get() && !warned.getAndSet(true)) {
      System.getLogger("dev.fuselage")
          .log(
              System.Logger.Level.WARNING,
              "the Program called at "
                  + Origins.caller()
                  + " captured an array that was written after it was traced, so calls"
                  + " with the shapes seen before use its old values, and others its new ones;"
                  + " pass the array as an argument, or use withLiveCaptures()");
    }
  }
}
