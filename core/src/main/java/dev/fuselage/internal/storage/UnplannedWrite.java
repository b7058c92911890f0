package dev.fuselage.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.memory.Headroom;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Events;
import dev.fuselage.internal.runtime.UnplannedLoop;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a small parallel loop with no graph and no plan: it locks, preserves older versions, and
 * calls the back end's {@link UnplannedLoop}. Whatever is unusual it leaves to {@link
 * ParallelWrite}, before it has changed anything.
 */
public final class UnplannedWrite {
  private static final long MOST_INDICES = Threshold.UNPLANNED_LOOP.value();
  private static final Comparator<Storage> MONITOR_ORDER =
      Comparator.comparingLong(Storage::serial);

  private final ScalarFunction function;
  private final int rank;
  private final Backend backend;
  private final long stores;
  private final @Nullable UnplannedLoop plain;
  private volatile @Nullable UnplannedLoop journaling;

  /** The parameters are as for {@link Backend#prepareLoop}. */
  public UnplannedWrite(ScalarFunction function, int rank, Backend backend) {
    this.function = function;
    this.rank = rank;
    this.backend = backend;
    this.stores = Journal.storesOf(function);
    this.plain = backend.prepareLoop(function, rank);
  }

  /** Runs the loop and tells so, unless it needs a plan. */
  public boolean tryToRun(long[] shape, long[] scalars, LoopArrays arrays) {
    if (plain == null || Shapes.size(shape) > MOST_INDICES || !LoopLocks.prepare(arrays, backend)) {
      return false;
    }
    if (arrays.targets().size() > 1) {
      arrays.targets().sort(MONITOR_ORDER);
    }
    return runHoldingMonitors(0, shape, scalars, arrays);
  }

  private boolean runHoldingMonitors(int held, long[] shape, long[] scalars, LoopArrays arrays) {
    if (held < arrays.targets().size()) {
      synchronized (arrays.targets().get(held)) {
        return runHoldingMonitors(held + 1, shape, scalars, arrays);
      }
    }
    try (LoopLocks locks = new LoopLocks(arrays)) {
      return locks.tryToLock(backend) && runLocked(shape, scalars, arrays, locks);
    } catch (OutOfMemoryError full) {
      throw Headroom.exhausted("cannot allocate a kernel's working memory", full);
    }
  }

  private boolean runLocked(long[] shape, long[] scalars, LoopArrays arrays, LoopLocks locks) {
    List<Region> tables = locks.tables();
    long entries = Shapes.size(shape) * stores;
    UnplannedLoop loop = plain;
    Journal journal = null;
    if (entries > 0 && entries <= arrays.mostJournalEntries()) {
      if (function.loops()) {
        return false; // its journal may overflow, and the loop would have to start again
      }
      loop = journaling(tables.size());
      journal = new Journal(entries);
      tables.add(journal.table());
    }
    UnplannedLoop.Run run = requireNonNull(loop).bind(shape, scalars, tables);
    if (run == null) {
      return false;
    }
    for (Storage target : arrays.targets()) {
      if (journal != null) {
        arrays.saveIn(journal, target, target.buffer(backend));
      } else if (!target.isUnobserved()) {
        arrays.save(target, target.buffer(backend));
      }
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new EvaluationInterruptedException();
    }
    Events.run(backend, run);
    return true;
  }

  private @Nullable UnplannedLoop journaling(int tableCount) {
    UnplannedLoop known = journaling;
    if (known == null) {
      known = backend.prepareLoop(Journal.keptBy(function, tableCount), rank);
      journaling = known;
    }
    return known;
  }
}
