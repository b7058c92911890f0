package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.memory.Region;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's arguments for generated code. A register is a primitive array, the index of an
 * operand's first element, and its steps. That of a position has no array.
 */
public final class Frame {
  // Where a register's steps lie among its own.
  static final int ROW = 0;
  static final int LANE = 1;
  static final int TERM = 2;
  static final int STEPS = 3;

  private static final long[] NO_STEPS = new long[STEPS * 64];

  final Object[] arrays;
  final long[] offsets;
  final long[] steps;
  int terms = 1;
  TableMemory[] tables = TableMemory.NONE;

  /** Vector code leaves a vector to scalar code if this many of its lanes are rare. */
  int rareLimit = 1;

  private @Nullable Gatherer gatherer;

  public Frame(int registerCount) {
    this(new Object[registerCount], new long[registerCount], new long[STEPS * registerCount]);
  }

  private Frame(Object[] arrays, long[] offsets, long[] steps) {
    this.arrays = arrays;
    this.offsets = offsets;
    this.steps = steps;
  }

  /** A frame whose registers are the caller's own, for one row of a nest with constant steps. */
  public static Frame over(Object[] arrays, long[] offsets) {
    int stepCount = STEPS * arrays.length;
    return new Frame(
        arrays, offsets, stepCount <= NO_STEPS.length ? NO_STEPS : new long[stepCount]);
  }

  public Object array(int register) {
    return arrays[register];
  }

  public long offset(int register) {
    return offsets[register];
  }

  public long rowStep(int register) {
    return steps[STEPS * register + ROW];
  }

  public long laneStep(int register) {
    return steps[STEPS * register + LANE];
  }

  public int terms() {
    return terms;
  }

  public void bind(int register, Object array, long offset) {
    arrays[register] = array;
    offsets[register] = offset;
  }

  public void seek(int register, long offset) {
    offsets[register] = offset;
  }

  public void setSteps(int register, long perRow, long perLane, long perTerm) {
    steps[STEPS * register + ROW] = perRow;
    steps[STEPS * register + LANE] = perLane;
    steps[STEPS * register + TERM] = perTerm;
  }

  public void setTerms(int count) {
    terms = count;
  }

  public void setRareLimit(int lanes) {
    rareLimit = lanes;
  }

  public void bindTables(List<Region> regions) {
    tables = regions.isEmpty() ? TableMemory.NONE : new TableMemory[regions.size()];
    for (int i = 0; i < tables.length; i++) {
      tables[i] = TableMemory.of(regions.get(i));
    }
  }

  public void shareTables(Frame other) {
    tables = other.tables;
  }

  /** Vector code reads no other memory, which may be closed or unmapped under it. */
  public boolean areTablesArrays() {
    for (TableMemory table : tables) {
      if (table.elements == null) {
        return false;
      }
    }
    return true;
  }

  /** Unbinds everything, so that a frame which is kept for later keeps no memory alive. */
  @SuppressWarnings("NullAway") // a register is bound again before it is used
  public void forgetMemory() {
    for (int i = 0; i < arrays.length; i++) {
      arrays[i] = null;
    }
    tables = TableMemory.NONE;
  }

  Gatherer gatherer() {
    if (gatherer == null) {
      gatherer = new Gatherer();
    }
    return gatherer;
  }
}
