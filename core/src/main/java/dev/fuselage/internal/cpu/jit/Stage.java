package dev.fuselage.internal.cpu.jit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fuselage.internal.cpu.emit.Code;
import dev.fuselage.internal.cpu.emit.Frame;
import dev.fuselage.internal.cpu.emit.GeneratedClass;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.loop.LoopNest;
import dev.fuselage.internal.loop.Stepping;
import dev.fuselage.internal.loop.Unrolling;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * One nest, in scalar and vector forms that give the same bits. It runs the quickest that is ready.
 */
public final class Stage {
  private static final Cache<LoopNest, Stage> CACHE =
      Caffeine.newBuilder().maximumSize(2048).executor(Runnable::run).build();

  /** One call of vector code is timed for about this much work. */
  private static final int WORK_PER_TIMING = 1 << 20;

  private static final Unrolling SCALAR_CHAINS = new Unrolling(1, Tuning.CHAINS, 1);

  private final LoopNest nest;
  private final int cost;
  private final boolean takesRows;

  /** Whether scalar code takes a few lanes side by side. */
  private final boolean hasScalarChains;

  private volatile VectorForm @Nullable [] forms;
  private volatile @Nullable Code scalar;
  private volatile @Nullable Code scalarChains;

  private Stage(LoopNest nest) {
    this.nest = nest;
    this.cost = nest.function().cost() + nest.operands().size();
    this.takesRows = takesRows(nest);
    this.hasScalarChains =
        nest.terms() == Stepping.ANY
            && takesRows
            && nest.function().instructions().size() * Tuning.CHAINS <= Tuning.STAGE_WEIGHT;
  }

  public static Stage of(LoopNest nest) {
    return CACHE.get(nest, Stage::new);
  }

  /** How many classes have been generated since the JVM started. */
  public static long compiledCount() {
    return GeneratedClass.nestCount();
  }

  /** Whether vector code always finishes its lanes, so that one call can take many rows. */
  static boolean takesRows(LoopNest nest) {
    return nest.function().isPlainArithmetic();
  }

  boolean takesRows() {
    return takesRows;
  }

  public LoopNest nest() {
    return nest;
  }

  /** The unrolling that takes the most of such a call, once all its code is warm. */
  public Unrolling unrollingFor(long rows, long lanes, long terms, Tier tier) {
    for (VectorForm form : tier == Tier.NEVER ? new VectorForm[0] : forms()) {
      if (form.suits(rows, lanes, terms)) {
        return form.unrolling;
      }
    }
    return Unrolling.NONE;
  }

  /** Runs the same lanes of some rows, of which there is at least one. */
  public void run(
      Frame frame, int[] registers, Tier tier, int firstRow, int endRow, int from, int to) {
    int done = from;
    if (tier != Tier.NEVER && to - from > 1 && (takesRows || frame.areTablesArrays())) {
      for (VectorForm form : forms()) {
        int count = (to - done) & -form.unrolling.width();
        if (!form.suits(endRow - firstRow, to - done, frame.terms())) {
          continue;
        }
        long laneCount = (long) (endRow - firstRow) * count * frame.terms();
        boolean isReady = tier == Tier.ALWAYS || form.promotion.isWon();
        if (!isReady) {
          if (form.promotion.isDueAfter(laneCount * cost)) {
            form.promotion.start(new Sample(this, form, frame, registers, firstRow, done, count));
          }
          break;
        }
        boolean isTimed =
            tier == Tier.AUTO
                && ThreadLocalRandom.current().nextInt(WORK_PER_TIMING) < laneCount * cost;
        long before = isTimed ? System.nanoTime() : 0;
        int end =
            takesRows
                ? form.code().run(frame, registers, firstRow, endRow, done, to)
                : done + count;
        for (int row = firstRow; !takesRows && row < endRow; row++) {
          runAbandoning(form, frame, registers, row, done, end);
        }
        if (isTimed && form.seemsBoxed(System.nanoTime() - before, laneCount)) {
          form.promotion.start(new Sample(this, form, frame, registers, firstRow, done, count));
        }
        done = end;
      }
    }
    if (done < to) {
      runScalar(frame, registers, firstRow, endRow, done, to);
    }
  }

  void runScalar(Frame frame, int[] registers, int firstRow, int endRow, int from, int to) {
    int done = from;
    if (hasScalarChains && to - from >= Tuning.CHAINS) {
      Code chains = scalarChains;
      done =
          (chains != null ? chains : compile(SCALAR_CHAINS))
              .run(frame, registers, firstRow, endRow, from, to);
    }
    if (done < to) {
      Code plain = scalar;
      (plain != null ? plain : compile(Unrolling.NONE))
          .run(frame, registers, firstRow, endRow, done, to);
    }
  }

  /** Runs one row, with scalar code for each pass that vector code abandons. */
  private void runAbandoning(
      VectorForm form, Frame frame, int[] registers, int row, int from, int to) {
    int width = form.unrolling.width();
    int scalarLanes = width;
    for (int done = from; done < to; ) {
      int stop =
          to - done >= width ? form.code().run(frame, registers, row, row + 1, done, to) : done;
      // Where rare lanes turn out to be the rule, each try of the vector code is wasted.
      scalarLanes = stop > done || done == from ? width : 2 * scalarLanes;
      done = stop + Math.min(scalarLanes, to - stop);
      runScalar(frame, registers, row, row + 1, stop, done);
    }
  }

  private VectorForm[] forms() {
    VectorForm[] known = forms;
    return known != null ? known : findForms();
  }

  private synchronized VectorForm[] findForms() {
    if (forms == null) {
      forms = VectorForm.allOf(nest);
    }
    return forms;
  }

  private synchronized Code compile(Unrolling unrolling) {
    if (unrolling.width() == 1) {
      scalar = scalar != null ? scalar : GeneratedClass.compile(nest, unrolling);
      return scalar;
    }
    scalarChains = scalarChains != null ? scalarChains : GeneratedClass.compile(nest, unrolling);
    return scalarChains;
  }
}
