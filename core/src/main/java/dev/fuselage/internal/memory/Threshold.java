package dev.fuselage.internal.memory;

/**
 * Every size at which the engine takes another path to the same answer.
 *
 * <p>Faults hide on the far side of these, where test data seldom reaches. So each has a second
 * value, which the property {@code fuselage.test.thresholds=lowered} selects, and the property
 * tests run with both. It is for tests alone: it is slow, and it moves the last bits of float sums.
 *
 * <p>Block sizes inside sort, matmul and tiling stay with their code. The tests of those cross them
 * by size.
 */
public enum Threshold {
  /** Work on up to this many elements is done at the call, one shared loop for each operation. */
  SMALL(unlessPlanned(1024), 12),

  /** Work on fewer elements needs no plan: its maps are fused, and run in one short loop. */
  MIDDLING(unlessPlanned(1 << 16), 48),

  /** A matrix product of up to this many multiplications is one short loop. */
  SHORT_PRODUCT(unlessPlanned(1 << 18), 64),

  /** Under vmap, a product with up to this many multiplications in a row is a map and a sum. */
  FUSED_PRODUCT_ROW(9, 4),

  /** Up to this many indices are checked in Java, which is quicker than planning a kernel. */
  INDICES_CHECKED_IN_JAVA(1024, 8),

  /**
   * Up to this many elements, storing a write's values and copying them is quicker than fusing the
   * two. Past it, a write to most of an array may be deferred.
   */
  SMALL_WRITE(4096, 32),

  /** From this many bytes, a short parallel loop logs what it overwrites, in place of a copy. */
  JOURNALED_BYTES(256 << 10, 256),

  /** Copying this many bytes takes about as long as one entry in such a log. */
  BYTES_PER_JOURNAL_ENTRY(512, 8),

  /** Up to this many elements, one thread copies them out sooner than a kernel is planned. */
  COPIED_OUT_WITHOUT_PLAN(1 << 16, 64),

  /** A longer chain of pending operations is evaluated, as it would be cut into kernels anyway. */
  GRAPH_DEPTH(96, 12),

  /** A lazy graph that keeps more bytes than this alive is evaluated. */
  GRAPH_BYTES(heapShare(4), 64 << 10),

  /** A graph of more nodes is planned anew each time, as its key would be costly to keep. */
  CACHED_PLAN_NODES(1024, 24),

  /** A program whose temporaries take up to this many bytes keeps them from call to call. */
  REPLAYED_BYTES(2 << 20, 256),

  /** A node of up to this many bytes is kept for its next reader, since that costs little. */
  KEPT_BYTES(256 << 10, 512),

  /**
   * A lazy node of up to this many bytes may be stored whole, even if it dwarfs its inputs or only
   * a part is wanted.
   */
  MODEST_BYTES(16 << 20, 4 << 10),

  /** One of up to this many is stored once it proves to be wanted again. */
  AFFORDABLE_BYTES(heapShare(16), 16 << 10),

  /** Storing this many bytes takes about as long as planning the kernel for one look at them. */
  BYTES_PER_LOOK(256 << 10, 8 << 10),

  /** A concatenation of fewer elements is copied sooner than kernels for its parts are prepared. */
  SPLICED(1 << 15, 64),

  /** From this many small, stored parts, a concatenation is copied at the call. */
  PARTS_COPIED_AT_ONCE(256, 3),

  /** With fewer results, a kernel for each length of a short reduction costs more than it saves. */
  UNROLLED_RESULTS(2048, 16),

  /** A compiled loop keeps an array of up to this many elements, for each lane, in registers. */
  LOOP_WRITTEN_OUT(32, 4),

  /** The fewest elements of an ODE's solution that one run of its loop computes. */
  ODE_PIECE(1 << 16, 4),

  /** Reverse mode keeps every state of a loop, and no checkpoints, if they fit so many bytes. */
  LOOP_KEPT_BYTES(32 << 10, 64),

  /** Longer rows do not stay in a core's cache, so their loops are not banded. */
  BANDED_ROW(1 << 15, 128),

  /** The memory that a band of rows touches, which the second-level cache holds. */
  BAND_BYTES(256 << 10, 8 << 10),

  /** The work in a task, in additions: about as long as it takes to wake a thread. */
  TASK_WORK(1 << 20, 1 << 10),

  /** The elements of a slab whose values pass through scratch memory. */
  SCRATCH_SLAB(1 << 15, 1 << 9),

  /** Fewer elements take code for any strides, where more get a class for their own. */
  SPECIALISED(1 << 11, 32),

  /** The terms in each slot of a sum's ring, before the next ring begins. */
  RING_TURNS(32, 2),

  /** A reduction with more blocks than this keeps a total only for each block of blocks. */
  STORED_BLOCKS(1 << 22, 64),

  /** A shorter loop over tables is over before its interior and edges are found. */
  PEELED(1 << 14, 64),

  /** A parallel loop of up to this many indices may run from kept code, with no graph or plan. */
  UNPLANNED_LOOP(1 << 18, 1 << 11),

  /** Until such a loop has come often, a part of up to this many indices keeps its checks. */
  GENERAL_EDGE(128, 16),

  /** The elements that one thread scans in cache. A line of eight such blocks is shared. */
  SCAN_BLOCK(8192, 64),

  /** A row up to this long is not worth sorting on several threads. */
  SORTED_BY_ONE_THREAD(1 << 13, 1 << 10),

  /** A Fourier transform of more points is taken as a matrix, whose columns fit the cache. */
  TRANSFORMED_IN_CACHE(1 << 11, 1 << 6),

  /** From this many points, half the complex transform of real input is copied from the rest. */
  TRANSFORMED_BY_SYMMETRY(1 << 11, 1 << 4),

  /** Up to this many order statistics of a row are selected. For more, it is sorted. */
  SELECTED_RANKS(512, 8),

  /**
   * From this many integers, a table of the candidates that they may be among repays its making.
   */
  LOOKED_UP(1 << 12, 16),

  /** Integer keys in a range up to this wide are grouped in bins, however few they are. */
  FEW_BINS(1024, 8),

  /** Loads that this many elements share have their cotangents summed before they are scattered. */
  SUMMED_LOADS(64, 4),

  /** A search looks at this many elements first, and then at ever more. */
  FIRST_SEARCHED(1 << 16, 16),

  /** A Java stream computes this many elements at a time. */
  STREAMED(1 << 16, 128),

  /** Elements of a class become Java values by reflection, until so many have repaid a loop. */
  REFLECTED_ELEMENTS(1 << 14, 48),
  /** That loop takes this many at a time, whose columns stay in cache. */
  CONVERTED_AT_ONCE(1 << 12, 16),
  /** From this many, structs of a few words are sorted by each word in turn, and not by merging. */
  SORTED_BY_WORDS(1 << 11, 24),
  /** A save computes this many bytes at a time. */
  SAVED_BYTES(8 << 20, 4 << 10),

  /** A buffer of up to this many bytes moves to a device whole, however little of it is used. */
  MOVED_WHOLE_BYTES(1 << 20, 1 << 10),

  /** From this many bytes, the array of a released buffer is reused, while it is still in cache. */
  RECYCLED_BYTES(64 << 10, 256),

  /** Arrays of fewer bytes cost less new than once the collector has found them dead. */
  WATCHED_BYTES(256 << 10, 512),

  /** One array of more bytes would starve the rest of the heap, so it lies in native memory. */
  NATIVE_BYTES(heapShare(2), 64 << 10);

  private final long value;

  Threshold(long usual, long lowered) {
    this.value = areLowered() ? lowered : usual;
  }

  public long value() {
    return value;
  }

  public int intValue() {
    return Math.toIntExact(value);
  }

  public static boolean areLowered() {
    return "lowered".equals(System.getProperty("fuselage.test.thresholds"));
  }

  /**
   * Whether even the smallest work is lazy and planned, so that tests on small data reach kernels.
   */
  public static boolean plansEverything() {
    return "planned".equals(System.getProperty("fuselage.test.thresholds"));
  }

  private static long unlessPlanned(long limit) {
    return plansEverything() ? -1 : limit;
  }

  private static long heapShare(int divisor) {
    return Runtime.getRuntime().maxMemory() / divisor;
  }
}
