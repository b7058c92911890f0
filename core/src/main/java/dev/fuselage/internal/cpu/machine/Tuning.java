package dev.fuselage.internal.cpu.machine;

import dev.fuselage.internal.memory.Threshold;

/**
 * The CPU back end's tuning constants. None changes a result. Work is counted in additions, about
 * forty to a nanosecond in vector code.
 *
 * <p>The sizes at which work takes another path are in {@link Threshold}, where tests can lower
 * them. Those that set the order of a sum are in {@code SumOrder}.
 */
public final class Tuning {
  // Threads.

  /** About as long as it takes to wake a thread. */
  public static final long TASK_WORK = Threshold.TASK_WORK.value();

  /** Repays handing a part to a thread that is already awake. */
  public static final long SHARED_WORK = TASK_WORK * 3 / 8;

  /** Less is over before a sleeping thread has woken. */
  public static final long WAKING_WORK = 2 * TASK_WORK;

  /**
   * The most work in one slab, which bounds both the wait for the last and that for an interrupt.
   */
  public static final long SLAB_WORK = 4 * TASK_WORK;

  /**
   * With this many tasks for each thread, one that is slow leaves the others little to wait for.
   */
  public static final long TASKS_PER_THREAD = 4;

  /** Loading eight bytes. */
  public static final int LOAD_WORK = 4;

  /** Storing eight bytes, which as a rule go to memory that has left the cache. */
  public static final int STORE_WORK = 12;

  /** The least for an element with a loop of its own, whose passes nobody can count beforehand. */
  public static final int LOOP_WORK = 1 << 12;

  // Caches.

  /**
   * The elements of a slab whose values pass through scratch: 256 KB of doubles, in the second
   * level.
   */
  public static final long SCRATCH_SLAB = Threshold.SCRATCH_SLAB.value();

  /** The totals that a slab keeps under way, which the first level holds. */
  public static final long SLAB_TOTALS = SCRATCH_SLAB / 4;

  /** The elements of a tile, a few of which fit the first level together. */
  public static final int TILE = 1024;

  /** The side of a transposed tile. Shorter runs would defeat the prefetcher. */
  public static final int TRANSPOSED_SIDE = 128;

  /** Each operand may need a tile, and a function of wide records has very many. */
  public static final int ALL_TILES = 1 << 21;

  /** The bytes in a run of lanes that goes through all of a pipeline's stages before the next. */
  public static final int STRIP_BYTES = 4096;

  /** Terms this far apart are more than one pass of vectors reads. */
  public static final int FAR_BYTES = 512;

  /** Such terms are taken this much at a time, so that all passes are over while it is in cache. */
  public static final int TERM_BYTES = 8 << 10;

  /** But no fewer than the streams that the prefetcher follows. */
  public static final int FAR_TERMS = 8;

  public static final int CACHE_LINE = 64;

  // Generated code.

  /** The vector operations in one method, which the JIT then compiles in under a second. */
  public static final int STAGE_WEIGHT = 48;

  /**
   * Fewer operations gain less on vectors than a scalar loop loses by waiting for memory in turns
   * with them.
   */
  public static final int STAGE_OVERHEAD = 12;

  /** Past this many operations the JIT stops inlining, and boxes vectors. */
  public static final int MOST_VECTOR_WEIGHT = 160;

  /** A heavy function takes a call of each stage for every row, which this many lanes outweigh. */
  public static final int LONG_ROW = 64;

  /** Lanes that are a multiple of this fill whole passes of vectors, as a rule. */
  public static final int WHOLE_VECTORS = 16;

  /** Totals side by side, which hide the latency of an addition. */
  public static final int CHAINS = 4;

  /** Half of AVX2's vector registers. */
  public static final int TOTAL_REGISTERS = 8;

  /** A core reads this many distant runs together twice as fast as one, from its last cache. */
  public static final int STREAMS = 4;

  /** The registers and the operations that a loop may spend on them, as it waits for memory. */
  public static final int STREAM_REGISTERS = 12;

  public static final int STREAM_WEIGHT = 84;

  /** Rows of fewer terms are over before the prefetcher follows them. */
  public static final int SHORTEST_STREAM = 16;

  /** A constant step this short, as of pixels or complex numbers, lets the JIT drop its checks. */
  public static final int LONGEST_CONSTANT_STEP = 4;

  /** Fewer elements do not repay a class for their own strides. */
  public static final long SPECIALISED = Threshold.SPECIALISED.value();

  /** After this much work a vector form is likely to repay the JIT's time. */
  public static final long BUSY_WORK = 1 << 23;

  // The cost of a schedule, in cycles.

  public static final double ADDITION_CYCLES = 0.4;

  /** A choice in scalar code, which the processor may well mispredict. */
  public static final double BRANCH_CYCLES = 2;

  /** Entering a loop: its checks, and the mispredicted branch that ends it. */
  public static final double LOOP_CYCLES = 10;

  /** From the walk over blocks into generated code. */
  public static final double CALL_CYCLES = 60;

  /** Copying one element to a tile, from a run and from elsewhere. */
  public static final double RUN_COPY_CYCLES = 0.25;

  public static final double STRIDED_COPY_CYCLES = 2;

  /** What an access adds if it uses a cache line of its own. */
  public static final double FAR_ACCESS_CYCLES = 2;

  private Tuning() {}
}
