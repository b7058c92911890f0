package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.cpu.jit.Contest;
import dev.fuselage.internal.cpu.jit.Promotion;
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

  /** Less than a pass costs, so that scalar code is compiled before a trial floods the JIT. */
  static final int POINT_WORK = 4;

  private final Step step;
  private final ScalarType type;
  private final int lanes;
  private final RunCode scalar;
  private final Promotion promotion = new Promotion();
  private volatile @Nullable RunCode vector;

  private PassKernel(Step step, ScalarType type) {
    this.step = step;
    this.type = type;
    this.lanes = Math.max(Simd.bitSize() / type.bitSize(), 1);
    this.scalar = PassWriter.compile(step, type, 1);
  }

  static PassKernel of(Step step, ScalarType type) {
    Map<Step, PassKernel> known = type == ScalarType.F32 ? FLOATS : DOUBLES;
    PassKernel kernel = known.get(step);
    return kernel != null ? kernel : known.computeIfAbsent(step, _ -> new PassKernel(step, type));
  }

  /** Announces a pass over some points, and tells how many of each run's lanes vectors take. */
  int vectorLanes(Tier tier, long points, int runLanes) {
    if (tier == Tier.NEVER || lanes == 1 || runLanes < lanes) {
      return 0;
    }
    if (tier == Tier.ALWAYS || promotion.isWon()) {
      return runLanes & -lanes;
    }
    if (promotion.isDueAfter(points * POINT_WORK)) {
      promotion.start(new OnZeros());
    }
    return 0;
  }

  void run(Run run, int vectorLanes, int runLanes) {
    if (vectorLanes > 0) {
      vector().run(run, 0, vectorLanes);
    }
    if (vectorLanes < runLanes) {
      scalar.run(run, vectorLanes, runLanes);
    }
  }

  private RunCode vector() {
    RunCode known = vector;
    return known != null ? known : compileVector();
  }

  private synchronized RunCode compileVector() {
    if (vector == null) {
      vector = PassWriter.compile(step, type, lanes);
    }
    return vector;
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
      vector().run(run, 0, width);
    }

    @Override
    public void callVector() {
      vector().run(run, 0, 0);
    }
  }
}
