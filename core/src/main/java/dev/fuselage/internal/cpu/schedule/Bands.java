package dev.fuselage.internal.cpu.schedule;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How some loops run together, one band of rows after another.
 *
 * <p>Everything that they write is seen as the same number of rows. A loop that stores a result
 * takes just the rows of its band. One that stores a local takes what later loops read of it, which
 * for the steps of a stencil is a halo wider each time.
 */
public final class Bands {
  /** Fewer would leave cores idle. */
  private static final long FEWEST = 8;

  /** A band is this many times its halo, which is computed twice. */
  private static final int HALOS_PER_BAND = 4;

  /** Up to this size a stencil's band stays in the last-level cache. */
  private static final long LARGEST_BAND = 8 * Threshold.BAND_BYTES.value();

  private final List<Kernel.Loop> loops;
  private final Map<Integer, Long> slotBytes;
  private final Set<Integer> local;
  private final long rows;
  private final Reach[] reaches;
  private Reach window = new Reach(0, 0);
  private long height;

  /** The rows from {@code before} past a band's first, up to {@code after} past its end. */
  public record Reach(long before, long after) {
    Reach and(Reach other) {
      return new Reach(Math.min(before, other.before), Math.max(after, other.after));
    }

    Reach plus(Reach other) {
      return new Reach(before + other.before, after + other.after);
    }

    public long halo() {
      return after - before;
    }
  }

  private Bands(Kernel.Banded kernel, long rows) {
    this.loops = kernel.loops();
    this.slotBytes = kernel.writtenBytes();
    this.local = kernel.local().keySet();
    this.rows = rows;
    this.reaches = new Reach[loops.size()];
  }

  /** The bands of some loops, or null if they cannot run so. */
  public static @Nullable Bands of(Kernel.Banded kernel) {
    Kernel.Loop largest =
        Collections.max(
            kernel.loops(), Comparator.comparingLong(loop -> loop.producer().space().size()));
    Access write = largest.writes().getFirst();
    long pitch = write.layout().rank() == 0 ? 0 : write.layout().stride(0);
    long rows = pitch > 0 ? kernel.writtenBytes().getOrDefault(write.slot(), 0L) / pitch : 0;
    if (rows < 2 || kernel.writtenBytes().values().stream().anyMatch(bytes -> bytes % rows != 0)) {
      return null;
    }
    Bands bands = new Bands(kernel, rows);
    return bands.staysInSlots() && bands.findReaches() && bands.chooseHeight(largest)
        ? bands
        : null;
  }

  public long rows() {
    return rows;
  }

  public long height() {
    return height;
  }

  /** The rows of any local that a band touches. */
  public Reach window() {
    return window;
  }

  /** The rows of its own that a loop runs for a band. */
  public Reach reachOf(int loop) {
    return reaches[loop];
  }

  public long pitchOf(int slot) {
    return requireNonNull(slotBytes.get(slot)) / rows;
  }

  /** Whether a loop's first axis steps from row to row. Any other loop counts as one row. */
  public boolean followsRows(Kernel.Loop loop) {
    return loop.producer().space().rank() > 0
        && (loop.reduction() == null || !Shapes.has(loop.reduction().axes(), 0))
        && shared(Lists.concat(loop.reads(), loop.writes())).stream()
            .allMatch(access -> access.layout().stride(0) == pitchOf(access.slot()));
  }

  /** A program's output may be any view, whose first element need not be its lowest. */
  private boolean staysInSlots() {
    return loops.stream()
        .flatMap(loop -> shared(loop.writes()).stream())
        .allMatch(write -> write.start() >= 0 && write.end() <= rows * pitchOf(write.slot()));
  }

  /** Works backwards from the results, and tells whether every band can stand alone. */
  private boolean findReaches() {
    Map<Integer, Reach> wanted = new HashMap<>();
    for (int i = loops.size() - 1; i >= 0; i--) {
      Kernel.Loop loop = loops.get(i);
      boolean followsRows = followsRows(loop);
      Reach own = null;
      Reach needed = null;
      for (Access write : loop.writes()) {
        Reach touched = firstRows(write, followsRows);
        own = local.contains(write.slot()) ? own : new Reach(-touched.before, -touched.before);
        if (wanted.get(write.slot()) instanceof Reach later) {
          Reach rowsNeeded = later.plus(new Reach(-touched.after, -touched.before));
          needed = needed == null ? rowsNeeded : needed.and(rowsNeeded);
        }
      }
      Reach reach = own != null ? own : needed;
      if (reach == null
          || (needed != null && !reach.and(needed).equals(reach))
          || (reach.halo() > 0 && loop.producer().function().hasEffect())) {
        return false;
      }
      reaches[i] = reach;
      for (Access access : shared(Lists.concat(loop.reads(), loop.writes()))) {
        window = window.and(reach.plus(firstRows(access, followsRows)));
      }
      for (Access read : shared(loop.reads())) {
        wanted.merge(read.slot(), reach.plus(firstRows(read, followsRows)), Reach::and);
      }
    }
    return !wanted.isEmpty();
  }

  private boolean chooseHeight(Kernel.Loop largest) {
    long rowBytes = 1;
    long rowWork = 1;
    for (Kernel.Loop loop : loops) {
      rowWork +=
          loop.producer().space().size() / rows * LoopBody.of(loop.producer().function()).work;
      long bytes = 0;
      for (Access access : Lists.concat(loop.reads(), loop.writes())) {
        bytes =
            loop.producer().tables().contains(access)
                ? bytes
                : Math.max(bytes, (access.end() - access.start()) / rows);
      }
      // What one loop reads, and what it leaves for the next.
      rowBytes = Math.max(rowBytes, 2 * bytes);
    }
    long fitting =
        Math.min(
            Threshold.BAND_BYTES.value() / rowBytes,
            Math.max(rows / FEWEST, Tuning.TASK_WORK / rowWork));
    long most = Math.clamp(Math.max(fitting, HALOS_PER_BAND * window.halo()), 1, rows);
    // The rows may become the lanes of vectors.
    height = most > Tuning.TRANSPOSED_SIDE && most < rows ? most - most % Tuning.CACHE_LINE : most;
    long rowSize = largest.producer().space().size() / rows;
    return rowSize <= Threshold.BANDED_ROW.value()
        && rows >= 2 * FEWEST
        && (window.halo() == 0
            || (height * rowBytes / 2 <= LARGEST_BAND && rows / height >= FEWEST));
  }

  /** The first and the last row that an access touches in its loop's first row. */
  private Reach firstRows(Access access, boolean followsRows) {
    Access first = followsRows ? access.with(access.layout().slice(0, 0, 1, 1)) : access;
    long pitch = pitchOf(access.slot());
    return new Reach(Math.floorDiv(first.start(), pitch), Math.floorDiv(first.end() - 1, pitch));
  }

  private List<Access> shared(List<Access> accesses) {
    return accesses.stream().filter(access -> slotBytes.containsKey(access.slot())).toList();
  }
}
