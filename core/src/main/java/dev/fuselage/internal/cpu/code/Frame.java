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

  private final Pipeline pipeline;

  Frame(Pipeline pipeline, int registerCount, Tier tier) {
    this(pipeline, new Object[registerCount], new int[registerCount], new int[registerCount], tier);
  }

  Frame(Pipeline pipeline, Object[] arrays, int[] offsets, int[] rowSteps, Tier tier) {
    this.pipeline = pipeline;
    this.arrays = arrays;
    this.offsets = offsets;
    this.rowSteps = rowSteps;
    this.tier = tier;
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  public int registerCount() {
    return arrays.length;
  }

  public Object array(int register) {
    return arrays[register];
  }

  public int offset(int register) {
    return offsets[register];
  }

  /** Unbinds everything, so that a frame which is kept for later keeps no memory alive. */
  public void forgetMemory() {
    for (int i = 0; i < arrays.length; i++) {
      unbind(i);
    }
    unbindTables();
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

  /** Lets go of a register's array. */
  @SuppressWarnings("NullAway") // a register is bound again before it is used
  public void unbind(int register) {
    arrays[register] = null;
  }

  public void unbindTables() {
    tables = Table.NONE;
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
    return pipeline.takesRows();
  }

  /** As {@link #run}, on several rows in turn. The registers stay at the first. */
  public void runRows(int lanes, int count) {
    rows = count;
    run(lanes);
  }

  /** Applies the function to lanes 0 to {@code lanes - 1}. */
  public void run(int lanes) {
    pipeline.run(this, lanes);
  }
}
