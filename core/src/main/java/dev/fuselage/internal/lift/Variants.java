package dev.fuselage.internal.lift;

import dev.fuselage.internal.loader.ClassCache;
import dev.fuselage.internal.loader.Loaders;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is remembered of one lambda's class: how it has been lifted, and what has been logged. */
final class Variants {
  /**
   * A lambda meets few dtypes and kinds of captured object, unless a program makes them in a loop.
   */
  private static final int MAX_VARIANTS = 32;

  private static final ClassCache<Variants> KNOWN = new ClassCache<>(Variants::new);

  private final Class<?> lambda;

  /** The JDK's comparators outlive the records that they compare, so some are held weakly. */
  private final List<Supplier<@Nullable Variant>> variants = new CopyOnWriteArrayList<>();

  private final Set<Object> warned = ConcurrentHashMap.newKeySet();

  private Variants(Class<?> lambda) {
    this.lambda = lambda;
  }

  static Variants of(Object lambda) {
    return KNOWN.get(lambda.getClass());
  }

  /** Reads the lambda, and first lifts it unless that has been done for a call like this one. */
  Reading read(Use use, Object[] roots) {
    for (Supplier<@Nullable Variant> held : variants) {
      if (held.get() instanceof Variant variant
          && variant.read(use, roots) instanceof Reading reading) {
        return reading;
      }
    }
    variants.removeIf(held -> held.get() == null);
    if (variants.size() >= MAX_VARIANTS) {
      variants.clear();
    }
    Variant variant = Variant.lift(use, roots);
    variants.add(Loaders.hold(variant, lambda, variant.classes()));
    // Lifting runs static initialisers, which may have changed what was read before them.
    return variant.read(use, roots) instanceof Reading reading
        ? reading
        : Reading.of(new Refusal(null, "uses a field that changed while it was compiled"));
  }

  boolean hasWarnedOf(Object topic) {
    return warned.contains(topic);
  }

  void warnOnce(Object topic, String message) {
    if (warned.add(topic)) {
      System.getLogger("dev.fuselage").log(System.Logger.Level.WARNING, message);
    }
  }
}
