package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.CpuContext;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A matrix times a vector, with a band of the results for each of a few threads. An iterative
 * solver repeats such a product, and each band then stays in its own core's cache.
 */
final class SharedProduct extends ShortLoop {
  private static final int TERMS_PER_THREAD = 1 << 15;
  private static final int FEWEST_RESULTS_PER_THREAD = 32;

  /** Bands of results then start on separate cache lines, or nearly. */
  private static final int BAND_MULTIPLE = 8;

  private final ScalarType type;
  private final LoopOperands operands;

  /** The number of the operand that is the matrix, which is also that of its axis of results. */
  private final int matrix;

  private final LoopOperands[] bands;
  private final Multiplier[] multipliers;
  private final int height;

  private SharedProduct(ScalarType type, LoopOperands operands, int matrix, int parts, Tier tier) {
    this.type = type;
    this.operands = operands;
    this.matrix = matrix;
    this.bands = new LoopOperands[parts];
    this.multipliers = new Multiplier[parts];
    Layout whole = operands.layout(matrix);
    int results = (int) whole.extent(matrix);
    this.height = results / parts / BAND_MULTIPLE * BAND_MULTIPLE;
    for (int i = 0; i < parts; i++) {
      int count = i < parts - 1 ? height : results - i * height;
      bands[i] = new LoopOperands(3);
      bands[i].setLayout(matrix, whole.slice(matrix, 0, count, 1));
      bands[i].setLayout(1 - matrix, operands.layout(1 - matrix));
      bands[i].setLayout(2, Layout.dense(new long[] {count}, type.byteSize()));
      multipliers[i] = new Multiplier(type, bands[i], tier);
    }
  }

  /** The product, or null if it is not of one large enough matrix and one vector. */
  static @Nullable SharedProduct of(
      ScalarType type, LoopOperands operands, int threads, Tier tier) {
    int matrix = Multiplier.columns(operands.layout(1)) == 1 ? 0 : 1;
    Layout whole = operands.layout(matrix);
    if (whole.size() < 2 * TERMS_PER_THREAD
        || whole.rank() != 2
        || operands.layout(2).size() != whole.extent(matrix)) {
      return null;
    }
    long parts =
        Math.min(whole.size() / TERMS_PER_THREAD, whole.extent(matrix) / FEWEST_RESULTS_PER_THREAD);
    return Math.min(parts, threads) < 2
        ? null
        : new SharedProduct(type, operands, matrix, (int) Math.min(parts, threads), tier);
  }

  @Override
  public void run() {
    CpuContext.of(bands.length, false).forEachBrief(bands.length, band -> multiply((int) band));
  }

  @Override
  void run(Workspace workspace) {
    run();
  }

  @Override
  public void addPipelines(List<Pipeline> pipelines) {
    for (Multiplier multiplier : multipliers) {
      multiplier.addPipelines(pipelines);
    }
  }

  private void multiply(int band) {
    LoopOperands own = bands[band];
    int pitch = (int) (operands.layout(matrix).stride(matrix) >> type.sizeShift());
    for (int i = 0; i < own.count(); i++) {
      int skipped = band * height * (i == matrix ? pitch : i == 2 ? 1 : 0);
      own.set(i, operands.array(i), operands.start(i) + skipped, own.layout(i));
    }
    multipliers[band].run();
    own.forgetMemory();
  }
}
