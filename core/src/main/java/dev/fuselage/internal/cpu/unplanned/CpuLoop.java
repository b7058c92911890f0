package dev.fuselage.internal.cpu.unplanned;

import dev.fuselage.internal.cpu.run.Scheduler;
import dev.fuselage.internal.cpu.threads.Interrupts;
import dev.fuselage.internal.memory.MemoryFaults;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.runtime.UnplannedLoop;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The body of a parallel loop on the CPU, with its recent calls. */
public final class CpuLoop implements UnplannedLoop {
  private static final LongAdder PEELED = new LongAdder();

  private final LambdaBody body;
  private final CallPeeler peeler;

  /** Threads may overwrite each other's entries, which costs only peeling one again. */
  private final @Nullable PeeledCall[] recent = new PeeledCall[256];

  public CpuLoop(ScalarFunction function, int rank, Scheduler scheduler) {
    this.body = new LambdaBody(function, rank);
    this.peeler = new CallPeeler(body, scheduler);
  }

  /** How many calls have been peeled since the JVM started. */
  public static long peeledCount() {
    return PEELED.sum();
  }

  @Override
  public @Nullable Run bind(long[] shape, long[] scalars, List<Region> tables) {
    PeeledCall call = peeledFor(new LoopKey(body, shape, scalars, tables));
    return call.parts == null ? null : new Bound(call.parts, scalars, tables);
  }

  /** A key may be in either of two neighbouring places, so that few keys of a cycle collide. */
  private PeeledCall peeledFor(LoopKey key) {
    int home = key.hashCode() & (recent.length - 1);
    for (int way = 0; way < 2; way++) {
      if (recent[home ^ way] instanceof PeeledCall known && known.key.equals(key)) {
        return known.isOutgrown() ? peel(key, false, home ^ way) : known;
      }
    }
    recent[home ^ 1] = recent[home] != null ? recent[home] : recent[home ^ 1];
    return peel(key, true, home);
  }

  private PeeledCall peel(LoopKey key, boolean isHasty, int place) {
    PEELED.increment();
    PeeledCall call = peeler.peel(key, isHasty);
    recent[place] = call;
    return call;
  }

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Bound(List<PartLoop> parts, long[] scalars, List<Region> tables) implements Run {
    @Override
    public void execute() {
      try {
        for (int i = 0; i < parts.size(); i++) {
          parts.get(i).run(scalars, tables);
          Interrupts.check();
        }
      } catch (InternalError fault) {
        throw MemoryFaults.explain(fault);
      } finally {
        Reference.reachabilityFence(tables);
      }
    }

    @Override
    public String summary() {
      return "a loop with no plan, in " + parts.size() + " parts";
    }
  }
}
