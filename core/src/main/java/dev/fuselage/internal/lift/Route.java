package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some sources in a row, each after its origin, so that a call reads them all in one pass. */
final class Route {
  private static final int NO_ORIGIN = -1;

  private final List<Source> sources = new ArrayList<>();
  private final Stop[] stops;

  /** A source, the number of its origin, and the kind that its value must have, if any. */
  private record Stop(Source source, int origin, @Nullable Object kind) {}

  /**
   * The route through the keys of {@code kinds}, and then through {@code others}.
   *
   * @param kinds in the order in which they were found, so that a source is followed only once its
   *     origin has proved to be of the right kind
   */
  Route(Map<Source, Object> kinds, List<Source> others) {
    kinds.keySet().forEach(this::add);
    others.forEach(this::add);
    this.stops = new Stop[sources.size()];
    for (int i = 0; i < stops.length; i++) {
      Source source = sources.get(i);
      int origin = source.origin() instanceof Source from ? numberOf(from) : NO_ORIGIN;
      stops[i] = new Stop(source, origin, kinds.get(source));
    }
  }

  /** Where a source's value is among those that {@link #follow} gives. */
  int numberOf(Source source) {
    return sources.indexOf(source);
  }

  /** The values at one call, or null if one of them is of another kind. */
  @Nullable Object @Nullable [] follow(Object[] roots) {
    @Nullable Object[] values = new Object[stops.length];
    for (int i = 0; i < stops.length; i++) {
      Stop stop = stops[i];
      values[i] =
          stop.source.follow(
              stop.origin == NO_ORIGIN ? roots : requireNonNull(values[stop.origin]));
      if (stop.kind != null && !Surroundings.isOfKind(values[i], stop.kind)) {
        return null;
      }
    }
    return values;
  }

  private void add(Source source) {
    if (!sources.contains(source)) {
      if (source.origin() instanceof Source origin) {
        add(origin);
      }
      sources.add(source);
    }
  }
}
