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

  private final Captures captures;
  private final Function<K, Trace> tracer;
  private final Function<K, Trace> another = this::traceAnother;
  private final AtomicBoolean warned = new AtomicBoolean();
  private final Cache<K, Trace> known =
      Caffeine.newBuilder().maximumSize(MAX_SIGNATURES).executor(Runnable::run).build();

  private volatile @Nullable Trace newest;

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
    Trace trace = known.get(key, another);
    if (!trace.isStale()) {
      return trace;
    }
    if (captures == Captures.AS_TRACED) {
      warnOnce();
      return trace;
    }
    known.asMap().remove(key, trace);
    return known.get(key, tracer);
  }

  /** A new trace sees values that the earlier ones do not. */
  private Trace traceAnother(K key) {
    if (captures == Captures.AS_TRACED && newest instanceof Trace earlier && earlier.isStale()) {
      warnOnce();
    }
    Trace trace = tracer.apply(key);
    newest = trace;
    return trace;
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
