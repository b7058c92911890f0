package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Generator;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code product} and {@code combinations}, of Python's {@code itertools}. */
public final class ItertoolsModule {
  public static final Namespace NAMESPACE = new Namespace("itertools", ItertoolsModule::define);

  private ItertoolsModule() {}

  private static @Nullable Object define(String name) {
    return switch (name) {
      case "product" -> new Builtin(name, "*iterables, repeat=", ItertoolsModule::product);
      case "combinations" -> new Builtin(name, "iterable, r", ItertoolsModule::combinations);
      default -> null;
    };
  }

  private static Generator product(Arguments a) {
    List<List<Object>> given = a.items("iterables").stream().map(Values::items).toList();
    List<List<Object>> pools = new ArrayList<>();
    int repeats = Sequence.repetitions(count(a.whole("repeat", 1)), given.size());
    Collections.nCopies(repeats, given).forEach(pools::addAll);
    return new Generator(a.function(), new Odometer(pools, 0));
  }

  private static Generator combinations(Arguments a) {
    List<Object> pool = a.items("iterable");
    int size = (int) Math.min(count(a.whole("r")), pool.size() + 1L);
    return new Generator(a.function(), new Odometer(Collections.nCopies(size, pool), 1));
  }

  private static long count(long given) {
    if (given < 0) {
      throw ErrorClass.VALUE.error("a count cannot be negative: " + given);
    }
    return given;
  }

  /** Takes an item from each pool, the last changing first. */
  private static final class Odometer implements Iterator<Object> {
    private final List<List<Object>> pools;
    private final int[] positions;

    /** 1 if each position must be beyond the one before, and otherwise 0. */
    private final int rise;

    private boolean hasNext;

    Odometer(List<List<Object>> pools, int rise) {
      this.pools = pools;
      this.rise = rise;
      positions = IntStream.range(0, pools.size()).map(i -> i * rise).toArray();
      hasNext = IntStream.range(0, pools.size()).allMatch(i -> positions[i] <= lastPosition(i));
    }

    @Override
    public boolean hasNext() {
      return hasNext;
    }

    @Override
    public Object next() {
      Tuple items =
          new Tuple(
              IntStream.range(0, pools.size())
                  .mapToObj(i -> pools.get(i).get(positions[i]))
                  .toList());
      int turning = positions.length - 1;
      while (turning >= 0 && positions[turning] == lastPosition(turning)) {
        turning--;
      }
      hasNext = turning >= 0;
      for (int i = turning; hasNext && i < positions.length; i++) {
        positions[i] = i == turning ? positions[i] + 1 : rise * (positions[i - 1] + 1);
      }
      return items;
    }

    private int lastPosition(int place) {
      return pools.get(place).size() - 1 - rise * (positions.length - 1 - place);
    }
  }
}
