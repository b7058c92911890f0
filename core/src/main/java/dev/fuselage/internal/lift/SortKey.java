package dev.fuselage.internal.lift;

import java.lang.constant.ClassDesc;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the keys by which a comparator from {@link Comparator}'s factories goes. Those are
 * serializable lambdas, so they tell what they were made from, even where that has no bytecode.
 *
 * @param face the extractor's interface
 */
public record SortKey(Object extractor, Class<?> face, boolean descends) {
  private static final Class<?> REVERSED =
      Collections.reverseOrder(String.CASE_INSENSITIVE_ORDER).getClass();

  /** The keys, the one that counts most first; or null if the comparator is of another kind. */
  public static @Nullable List<SortKey> of(Comparator<?> comparator) {
    if (comparator.getClass() == REVERSED) {
      List<SortKey> keys = of(comparator.reversed());
      return keys == null ? null : keys.stream().map(SortKey::reversed).toList();
    }
    if (!(LambdaClass.of(comparator) instanceof LambdaClass made)
        || made.home() != Comparator.class) {
      return null;
    }
    @Nullable Object[] parts = made.capturesOf(comparator);
    String[] name = made.target().methodName().split("\\$", -1); // lambda$comparing$...
    return switch (name.length < 2 ? "" : name[1] + "/" + parts.length) {
      case "comparingInt/1" -> one(parts[0], ToIntFunction.class);
      case "comparingLong/1" -> one(parts[0], ToLongFunction.class);
      case "comparingDouble/1" -> one(parts[0], ToDoubleFunction.class);
      case "comparing/1" -> one(parts[0], Function.class);
      case "comparing/2" -> {
        ClassDesc first = made.target().invocationType().parameterType(0);
        int order = first.displayName().equals("Comparator") ? 0 : 1;
        yield inOrder(parts[1 - order], parts[order]);
      }
      case "thenComparing/2" ->
          parts[0] instanceof Comparator<?> first
                  && parts[1] instanceof Comparator<?> second
                  && of(first) instanceof List<SortKey> major
                  && of(second) instanceof List<SortKey> minor
              ? Stream.concat(major.stream(), minor.stream()).toList()
              : null;
      default -> null;
    };
  }

  private SortKey reversed() {
    return new SortKey(extractor, face, !descends);
  }

  private static @Nullable List<SortKey> one(@Nullable Object extractor, Class<?> face) {
    return extractor == null ? null : List.of(new SortKey(extractor, face, false));
  }

  private static @Nullable List<SortKey> inOrder(
      @Nullable Object extractor, @Nullable Object order) {
    boolean descends = Comparator.reverseOrder().equals(order);
    return extractor != null && (descends || Comparator.naturalOrder().equals(order))
        ? List.of(new SortKey(extractor, Function.class, descends))
        : null;
  }
}
