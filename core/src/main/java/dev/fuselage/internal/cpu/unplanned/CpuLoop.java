package dev.fuselage.internal.cpu.unplanned;

import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.cpu.CpuContext;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.cpu.unplanned.Itinerary.Task;
import dev.fuselage.internal.cpu.unplanned.Itinerary.Verdict;
import dev.fuselage.internal.memory.MemoryFaults;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.runtime.UnplannedLoop;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The body of a parallel loop on the CPU, with its recent itineraries. */
public final class CpuLoop implements UnplannedLoop {
  private static final LongAdder DRAWN = new LongAdder();

  private final Body body;
  private final Itineraries itineraries;
  private final int threads;

  /** Threads may overwrite each other's entries, which costs only drawing one again. */
  private final @Nullable Itinerary[] recent = new Itinerary[256];

  public CpuLoop(ScalarFunction function, int rank, int threads, Tier tier) {
    this.body = new Body(function, rank);
    this.itineraries = new Itineraries(body, tier);
    this.threads = threads;
  }

  /** How many itineraries have been made since the JVM started. */
  public static long itineraryCount() {
    return DRAWN.sum();
  }

  @Override
  public @Nullable Run bind(long[] shape, long[] scalars, List<Region> tables) {
    Itinerary itinerary = itineraryFor(new LoopKey(body, shape, scalars, tables));
    if (itinerary.verdict == Verdict.PLANNER) {
      return null;
    }
    boolean isShared =
        itinerary.verdict == Verdict.ALL_THREADS
            && tables.stream().noneMatch(table -> table.buffer().isConfined());
    return new Bound(itinerary, new Call(scalars, tables), isShared ? threads : 1);
  }

  /** A key may be in either of two neighbouring places, so that few keys of a cycle collide. */
  private Itinerary itineraryFor(LoopKey key) {
    int home = key.hashCode() & (recent.length - 1);
    for (int way = 0; way < 2; way++) {
      if (recent[home ^ way] instanceof Itinerary known && known.key.equals(key)) {
        return known.isOutgrown() ? draw(key, false, home ^ way) : known;
      }
    }
    recent[home ^ 1] = recent[home] != null ? recent[home] : recent[home ^ 1];
    return draw(key, true, home);
  }

  private Itinerary draw(LoopKey key, boolean isHasty, int place) {
    DRAWN.increment();
    Itinerary itinerary = itineraries.draw(key, isHasty);
    recent[place] = itinerary;
    return itinerary;
  }

  private record Bound(Itinerary itinerary, Call call, int threads) implements Run {
    @Override
    public void execute() {
      try {
        if (threads > 1) {
          CpuContext.of(threads, false).forEach(itinerary.tasks.length, task -> run((int) task));
          return;
        }
        for (int task = 0; task < itinerary.tasks.length; task++) {
          run(task);
          if (Thread.currentThread().isInterrupted()) {
            throw new EvaluationInterruptedException();
          }
        }
      } catch (InternalError fault) {
        throw MemoryFaults.explain(fault);
      } finally {
        Reference.reachabilityFence(call);
      }
    }

    @Override
    public String summary() {
      return "a loop with no plan, in " + itinerary.tasks.length + " parts";
    }

    private void run(int number) {
      Task task = itinerary.tasks[number];
      task.code().run(task.leg(), call);
    }
  }
}
