package dev.fuselage.internal.cpu.code;

import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/**
 * One thread's registers for one pipeline. A register is a place in a primitive array: first come
 * the parameters, then the results that are not state, then temporaries.
 */
public final class Frame {
  final Object[] arrays;
  final int[] offsets;
  final int[] rowSteps;
  final Tier tier;

  /** How many rows a stage that takes several runs. */
  int rows = 1;

  Table[] tables = Table.NONE;

  /** Vector code leaves a vector to scalar code if this many of its lanes are rare. */
  int rareLimit = 1;

  private final List<Pipeline.Step> steps;

  /** How many lanes go through all the steps before the next ones start. */
  private final int strip;

  Frame(int registerCount, List<Pipeline.Step> steps, int strip, Tier tier) {
    this.strip = strip;
    this.arrays = new Object[registerCount];
    this.offsets = new int[registerCount];
    this.rowSteps = new int[registerCount];
    this.steps = steps;
    this.tier = tier;
  }

  public void bind(int register, Object array, int offset) {
    arrays[register] = array;
    offsets[register] = offset;
  }

  /** Binds consecutive registers, each to the start of an array. */
  public void bindAll(int firstRegister, Object[] bound) {
    for (int i = 0; i < bound.length; i++) {
      bind(firstRegister + i, bound[i], 0);
    }
  }

  /** Binds a uniform parameter to a value. */
  public void bindBits(int register, ScalarType type, long bits) {
    bind(register, JavaArrays.allocate(type, 1), 0);
    JavaArrays.set(arrays[register], 0, bits);
  }

  public void bindTables(List<Region> regions) {
    tables = new Table[regions.size()];
    for (int i = 0; i < tables.length; i++) {
      tables[i] = Table.of(regions.get(i));
    }
  }

  /** Moves a register within its array. */
  public void seek(int register, int offset) {
    offsets[register] = offset;
  }

  public void advance(int register, int step) {
    offsets[register] += step;
  }

  /** Sets how far a register moves from one row to the next, within {@link #runRows}. */
  public void setRowStep(int register, int step) {
    rowSteps[register] = step;
  }

  /** Whether {@link #runRows} may be given more than one row. */
  public boolean takesRows() {
    return steps.getFirst().takesRows();
  }

  /** As {@link #run}, on several rows in turn. The registers stay at the first. */
  public void runRows(int lanes, int count) {
    rows = count;
    run(lanes);
  }

  /** Applies the function to lanes 0 to {@code lanes - 1}. */
  public void run(int lanes) {
    for (int from = 0, to; from < lanes; from = to) {
      to = from + Math.min(strip, lanes - from);
      for (int i = 0; i < steps.size(); i++) {
        steps.get(i).run(this, from, to);
      }
    }
  }
}
