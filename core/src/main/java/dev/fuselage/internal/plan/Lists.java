package dev.fuselage.internal.plan;

import java.util.ArrayList;
import java.util.List;

/** What {@link List} lacks. */
public final class Lists {
  private Lists() {}

  public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
