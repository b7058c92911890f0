package dev.fuselage.internal.cpu.unplanned;

import dev.fuselage.internal.cpu.code.LoopNest;
import dev.fuselage.internal.memory.Region;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scalars and the memory of one call, which all its parts and threads share. */
final class Call {
  /** The scalars, and then for each table the index of its origin, if it lies in an array. */
  final long[] numbers;

  final List<Region> tables;

  /** Made when first needed. Threads that race each make their own. */
  private LoopNest.@Nullable Tables forNests;

  Call(long[] scalars, List<Region> tables) {
    this.numbers = Arrays.copyOf(scalars, scalars.length + tables.size());
    this.tables = tables;
    for (int table = 0; table < tables.size(); table++) {
      Region region = tables.get(table);
      numbers[scalars.length + table] =
          region.layout().offset() >> Integer.numberOfTrailingZeros(region.type().byteSize());
    }
  }

  long origin(int table) {
    return numbers[numbers.length - tables.size() + table];
  }

  /** The tables, as a nest takes them. */
  LoopNest.Tables forNests() {
    LoopNest.Tables known = forNests;
    if (known == null) {
      known = new LoopNest.Tables(tables);
      forNests = known;
    }
    return known;
  }
}
