package dev.fuselage.internal.cpu.fft;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.run.Scheduler;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.fourier.Roots;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import java.util.function.Consumer;

/** The roots of unity and the chirps of recent lengths. */
record Tables(ScalarType type, CpuContext context) {
  private static final long MOST_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 16, 1L << 28);

  /** About what an entry takes besides its table. */
  private static final int ENTRY_BYTES = 512;

  private static final Cache<List<Object>, Grid> CACHE =
      Caffeine.newBuilder()
          .maximumWeight(MOST_BYTES)
          .<List<Object>, Grid>weigher(
              (_, table) -> (int) Math.min(table.buffer().byteSize(), MOST_BYTES) + ENTRY_BYTES)
          .executor(Runnable::run)
          .build();

  private static final LoopBody FLOATS =
      LoopBody.of(Roots.ofProduct(ScalarType.F32, ScalarType.F64));
  private static final LoopBody DOUBLES =
      LoopBody.of(Roots.ofProduct(ScalarType.F64, ScalarType.F64));

  private enum Kind {
    ROOTS,
    TWIDDLES,
    CHIRP,
    SPECTRUM
  }

  /** One line, with exp(-2 pi i k step / order) at each point k. */
  Grid roots(long order, long points, long step) {
    return find(
        List.of(Kind.ROOTS, type, order, points, step),
        points,
        1,
        table -> fill(table, order, new long[] {points, 1}, step, 0, 0));
  }

  /**
   * A panel in a Java array, with exp(-2 pi i k j / order) at point k of line j. If there is only
   * one line, its j is 1.
   */
  Grid twiddles(long order, long points, int width) {
    return twiddles(order, points, width, 1);
  }

  /** The same, with every exponent times a step. */
  Grid twiddles(long order, long points, int width, long step) {
    return find(
        List.of(Kind.TWIDDLES, type, order, points, width, step),
        points,
        width,
        table -> fill(table, order, new long[] {points, width}, width == 1 ? step : 0, 0, step));
  }

  Grid chirp(long length) {
    return find(
        List.of(Kind.CHIRP, type, length),
        length,
        1,
        table -> fill(table, 2 * length, new long[] {length, 1}, 0, 1, 0));
  }

  Grid chirpSpectrum(long length, long points, Consumer<Grid> writer) {
    return find(List.of(Kind.SPECTRUM, type, length), points, 1, writer);
  }

  /** Threads may make the same table at once, as making one may need another. */
  private Grid find(List<Object> key, long points, int width, Consumer<Grid> writer) {
    Grid table = CACHE.getIfPresent(key);
    if (table == null) {
      long count = points * width;
      Buffer buffer =
          key.getFirst() == Kind.TWIDDLES
              ? Buffer.ofArray(JavaArrays.allocate(type, Math.toIntExact(2 * count)))
              : Allocator.allocate(type, 2 * count);
      table = Grid.panel(buffer, type, 0, count * type.byteSize(), width);
      writer.accept(table);
      CACHE.put(key, table);
    }
    return table;
  }

  /** The exponent is the point's number times a factor, which has this start and these steps. */
  private void fill(Grid table, long order, long[] shape, long start, long perPoint, long perLine) {
    Layout place = new Layout(shape, new long[] {table.pointStep(), table.lineStep()}, 0);
    LoopOperands operands = new LoopOperands(5);
    operands.set(0, LoopOperands.POSITIONS, 0, new Layout(shape, new long[] {1, 0}, 0));
    operands.set(
        1, LoopOperands.POSITIONS, start, new Layout(shape, new long[] {perPoint, perLine}, start));
    operands.set(2, JavaArrays.holding(ScalarType.I64, order), 0, Layout.SCALAR);
    operands.setAnyMemory(3, table.buffer(), type, place, table.re());
    operands.setAnyMemory(4, table.buffer(), type, place, table.im());
    // Vector code for this would keep the JIT from the butterflies.
    new Scheduler(new CpuContext(context.threads(), Tier.NEVER))
        .map(type == ScalarType.F32 ? FLOATS : DOUBLES, shape, operands)
        .run(operands);
  }
}
