package dev.fuselage.internal.cpu.unplanned;

import dev.fuselage.internal.loop.peel.Affine;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the parts of a call may depend on. It says nothing of which array a table is in, or
 * where, so arrays that swap roles and the successive rows of a matrix share one.
 */
final class LoopKey {
  // The numbers of one table.
  private static final int LOWEST = 0;
  private static final int HIGHEST = 1;
  private static final int IS_ARRAY = 2;
  private static final int GROUP = 3;
  private static final int SHIFT = 4;
  private static final int PER_TABLE = 5;

  private static final int NEVER_WRITTEN = -1;

  private final LambdaBody body;

  /** The shape, the decisive scalars, and then the tables. */
  private final long[] numbers;

  LoopKey(LambdaBody body, long[] shape, long[] scalars, List<Region> tables) {
    this.body = body;
    this.numbers = new long[startOf(tables.size())];
    for (int axis = 0; axis < shape.length; axis++) {
      numbers[axis] = shape[axis];
    }
    for (int i = 0; i < body.decisiveScalars.length; i++) {
      numbers[body.rank + i] = scalars[body.decisiveScalars[i]];
    }
    for (int table = 0; table < tables.size(); table++) {
      describe(table, tables);
    }
  }

  long[] shape() {
    return Arrays.copyOf(numbers, body.rank);
  }

  /** The function's arguments; null for the scalars that are not part of the key. */
  @Nullable Affine[] arguments() {
    @Nullable Affine[] arguments = new Affine[body.rank + body.scalarCount];
    for (int axis = 0; axis < body.rank; axis++) {
      arguments[axis] = Affine.index(axis, body.rank);
    }
    for (int i = 0; i < body.decisiveScalars.length; i++) {
      arguments[body.rank + body.decisiveScalars[i]] = Affine.constant(numbers[body.rank + i]);
    }
    return arguments;
  }

  int tableCount() {
    return (numbers.length - startOf(0)) / PER_TABLE;
  }

  /** Whether a table's elements are those of a Java array. */
  boolean isArray(int table) {
    return numbers[startOf(table) + IS_ARRAY] != 0;
  }

  /** Whether a table reaches from one offset to another. */
  boolean spans(int table, long least, long greatest) {
    return numbers[startOf(table) + LOWEST] <= least
        && greatest <= numbers[startOf(table) + HIGHEST];
  }

  /** Whether the loop writes to a table's buffer, through any table. */
  boolean isChanging(int table) {
    return group(table) != NEVER_WRITTEN;
  }

  /** A number that the changing tables of one buffer have in common. */
  int group(int table) {
    return (int) numbers[startOf(table) + GROUP];
  }

  /** What makes an offset in a changing table comparable with those in the rest of its group. */
  long shift(int table) {
    return numbers[startOf(table) + SHIFT];
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof LoopKey that && Arrays.equals(numbers, that.numbers);
  }

  @Override
  public int hashCode() {
    long hash = 0;
    for (long number : numbers) {
      hash = hash * 31 + number;
    }
    return (int) ((hash * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
  }

  private void describe(int table, List<Region> tables) {
    Region region = tables.get(table);
    Layout layout = region.layout();
    int start = startOf(table);
    if (layout.size() > 0 && region.array() != null) {
      numbers[start + IS_ARRAY] = 1;
      numbers[start + LOWEST] = layout.lowest() - layout.offset();
      numbers[start + HIGHEST] = layout.highest() - layout.offset();
    }
    int writer = body.writtenTables.nextSetBit(0);
    while (writer >= 0 && tables.get(writer).buffer() != region.buffer()) {
      writer = body.writtenTables.nextSetBit(writer + 1);
    }
    numbers[start + GROUP] = writer < 0 ? NEVER_WRITTEN : writer;
    numbers[start + SHIFT] =
        writer < 0 ? 0 : layout.offset() - tables.get(writer).layout().offset();
  }

  private int startOf(int table) {
    return body.rank + body.decisiveScalars.length + table * PER_TABLE;
  }
}
