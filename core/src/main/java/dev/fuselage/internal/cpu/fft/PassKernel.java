package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.cpu.jit.Contest;
import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.fourier.Step;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One step's scalar and vector {@link RunCode}, which give the same bits. */
final class PassKernel {
  private static final Map<Step, PassKernel> FLOATS = new ConcurrentHashMap<>();
  private static final Map<Step, PassKernel> DOUBLES = new ConcurrentHashMap<>();

  private final Step step;
  private final ScalarType type;
  private final int lanes;
  private final RunCode scalar;
  private final VectorCode vector;

  // Threads may each make one of these, which does no harm.
  private volatile @Nullable RunCode acrossBlocks;
  private volatile @Nullable PassKernel withRootsInLanes;

  private PassKernel(Step step, ScalarType type, boolean hasRootsInLanes) {
    this.step = step;
    this.type = type;
    this.lanes = Math.max(Simd.bitSize() / type.bitSize(), 1);
    this.scalar = PassWriter.compile(step, type, 1, hasRootsInLanes);
    this.vector =
        new VectorCode(() -> PassWriter.compile(step, type, lanes, hasRootsInLanes), OnZeros::new);
  }

  static PassKernel of(Step step, ScalarType type) {
    Map<Step, PassKernel> known = type == ScalarType.F32 ? FLOATS : DOUBLES;
    PassKernel kernel = known.get(step);
    return kernel != null
        ? kernel
        : known.computeIfAbsent(step, _ -> new PassKernel(step, type, false));
  }

  /** Announces a pass over some points, and tells how many of each run's lanes vectors take. */
  int vectorLanes(Tier tier, long points, int runLanes) {
    return lanes > 1 && runLanes >= lanes && vector.isReady(tier, points) ? runLanes & -lanes : 0;
  }

  void run(Run run, int vectorLanes, int runLanes) {
    if (vectorLanes > 0) {
      vector.get().run(run, 0, vectorLanes);
    }
    if (vectorLanes < runLanes) {
      scalar.run(run, vectorLanes, runLanes);
    }
  }

  RunCode acrossBlocks() {
    RunCode known = acrossBlocks;
    if (known == null) {
      known = PassWriter.compileAcrossBlocks(step, type);
      acrossBlocks = known;
    }
    return known;
  }

  /** The same butterfly, for roots that are runs of lanes as the points are. */
  PassKernel withRootsInLanes() {
    PassKernel known = withRootsInLanes;
    if (known == null) {
      known = new PassKernel(step, type, true);
      withRootsInLanes = known;
    }
    return known;
  }

  private final class OnZeros implements Contest {
    private static final int VECTORS = 4;
    private static final int RADIX = 11;

    private final int width = VECTORS * lanes;
    private final Run run;

    OnZeros() {
      Buffer zeros = Buffer.ofArray(JavaArrays.allocate(type, 2 * RADIX * width));
      Grid panel = Grid.panel(zeros, type, 0, zeros.byteSize() / 2, width);
      run = new Run(type, panel, panel, panel);
      run.fromStep = width;
      run.toStep = width;
      run.radix = RADIX;
    }

    @Override
    public void runScalar() {
      scalar.run(run, 0, width);
    }

    @Override
    public void runVector() {
      vector.get().run(run, 0, width);
    }

    @Override
    public void callVector() {
      vector.get().run(run, 0, 0);
    }
  }
}
