package dev.fuselage.internal.cpu.fft;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.jit.Contest;
import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.fourier.Step;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies between a panel and a grid of another layout, by one {@link Shuffle} once that is warm.
 */
final class Mover {
  /** A square of more rows would be more operations than the JIT inlines. */
  private static final int MOST_LANES = 8;

  /** The processor's prefetcher does not follow rows that lie this far apart. */
  private static final int PAGE = 4096;

  private static final int FETCHED_ROWS = 16;

  private static final List<Mover> FLOATS = allOf(ScalarType.F32);
  private static final List<Mover> DOUBLES = allOf(ScalarType.F64);

  private final Shuffle shuffle;
  private final ScalarType type;
  private final int lanes;
  private final VectorCode code;

  private Mover(Shuffle shuffle, ScalarType type) {
    this.shuffle = shuffle;
    this.type = type;
    this.lanes = Math.min(Simd.bitSize() / type.bitSize(), MOST_LANES);
    this.code =
        new VectorCode(
            () -> RunWriter.compile("Shuffles", type, lanes, shuffle::write), OnZeros::new);
  }

  /** The one for a grid in a Java array, if its lines or its points are neighbours. */
  static @Nullable Mover of(ScalarType type, Grid grid, boolean isSource) {
    long size = type.byteSize();
    boolean isInterleaved = Math.abs(grid.im() - grid.re()) == size;
    List<Mover> all = type == ScalarType.F32 ? FLOATS : DOUBLES;
    if (isInterleaved && Math.abs(grid.lineStep()) == 2 * size) {
      return all.get((isSource ? Shuffle.SPLIT : Shuffle.JOIN).ordinal());
    }
    return Math.abs(grid.pointStep()) == (isInterleaved ? 2 * size : size)
        ? all.get(Shuffle.TRANSPOSE.ordinal())
        : null;
  }

  /** Announces a copy of so many numbers, and tells whether to {@link #copy} them. */
  boolean isReady(Tier tier, long count) {
    return lanes > 1 && code.isReady(tier, count);
  }

  /** Whether the panel's lines must run backwards, as the grid's do. */
  boolean isBackwards(Grid grid) {
    return shuffle != Shuffle.TRANSPOSE && grid.lineStep() < 0;
  }

  void copy(Grid grid, Grid panel, boolean isSource, int points, int lines) {
    if (grid.im() < grid.re()) {
      copy(grid.swapped(), panel.swapped(), isSource, points, lines);
    } else if (isBackwards(grid)) {
      copy(grid.mirrored(lines), panel.mirrored(lines), isSource, points, lines);
    } else if (shuffle == Shuffle.TRANSPOSE && grid.pointStep() < 0) {
      copy(
          grid.from(points - 1).every(-1),
          panel.from(points - 1).every(-1),
          isSource,
          points,
          lines);
    } else {
      int wholeLines = lines & -lanes;
      int wholePoints = points;
      if (shuffle == Shuffle.TRANSPOSE) {
        wholePoints = transpose(grid, panel, isSource, points, wholeLines);
      } else {
        shuffleRows(isSource ? grid : panel, isSource ? panel : grid, points, wholeLines);
      }
      copyScalars(
          grid.from(wholePoints), panel.from(wholePoints), isSource, points - wholePoints, lines);
      copyScalars(
          grid.fromLine(wholeLines),
          panel.fromLine(wholeLines),
          isSource,
          wholePoints,
          lines - wholeLines);
    }
  }

  private void shuffleRows(Grid source, Grid target, int points, int lines) {
    RunCode loop = code.get();
    Run run = new Run(type, source, target, source);
    Grid far = shuffle == Shuffle.SPLIT ? source : target;
    for (int point = 0; point < points; point++) {
      if (point % FETCHED_ROWS == 0 && Math.abs(far.pointStep()) >= PAGE) {
        fetch(far.from(point), Math.min(FETCHED_ROWS, points - point), lines);
      }
      loop.run(run, 0, lines);
      run.from += index(source.pointStep());
      run.to += index(target.pointStep());
    }
  }

  /** Reads one element of each cache line, so that many are on their way at once. */
  private void fetch(Grid rows, int points, int lines) {
    Object array = requireNonNull(rows.array(type));
    int step = index(Tuning.CACHE_LINE);
    long bits = 0;
    for (int point = 0; point < points; point++) {
      int start = index(rows.re() + point * rows.pointStep());
      for (int at = 0; at < 2 * lines; at += step) {
        bits ^= JavaArrays.get(array, start + at);
      }
    }
    if (bits == Long.MIN_VALUE + 1) {
      Thread.onSpinWait(); // a use, without which the JIT would drop the reads
    }
  }

  /** Tells how many points fill whole squares. */
  private int transpose(Grid grid, Grid panel, boolean isSource, int points, int lines) {
    long size = type.byteSize();
    if (grid.pointStep() == 2 * size) {
      int whole = points & -(lanes / 2);
      transposeReals(grid, panel, isSource, 2 * whole, lines);
      return whole;
    }
    int whole = points & -lanes;
    transposeReals(grid, panel.paired(), isSource, whole, lines);
    transposeReals(grid.swapped(), panel.swapped().paired(), isSource, whole, lines);
    return whole;
  }

  /** Each line is a run of reals from its first real part. */
  private void transposeReals(Grid grid, Grid panel, boolean isSource, int reals, int lines) {
    RunCode loop = code.get();
    Grid rows = grid.transposed().paired();
    Grid source = isSource ? rows : panel;
    Grid target = isSource ? panel : rows;
    Run run = new Run(type, source, target, source);
    int inPanel = index(panel.pointStep()) * lanes / 2;
    run.fromStep = index(source.pointStep());
    run.toStep = index(target.pointStep());
    run.fromAdvance = isSource ? lanes : inPanel;
    run.toAdvance = isSource ? inPanel : lanes;
    int fromLine = isSource ? index(grid.lineStep()) : 1;
    int toLine = isSource ? 1 : index(grid.lineStep());
    for (int line = 0; line < lines; line += lanes) {
      loop.run(run, 0, reals);
      run.from += lanes * fromLine;
      run.to += lanes * toLine;
    }
  }

  private void copyScalars(Grid grid, Grid panel, boolean isSource, int points, int lines) {
    if (points > 0 && lines > 0) {
      StepLoops.of(Step.COPY, type)
          .run(Tier.NEVER, points, lines, isSource ? List.of(grid, panel) : List.of(panel, grid));
    }
  }

  private int index(long bytes) {
    return (int) (bytes >> type.sizeShift());
  }

  private static List<Mover> allOf(ScalarType type) {
    return List.of(
        new Mover(Shuffle.SPLIT, type),
        new Mover(Shuffle.JOIN, type),
        new Mover(Shuffle.TRANSPOSE, type));
  }

  private final class OnZeros implements Contest {
    private static final int POINTS = 16;
    private static final int LINES = 32;

    private final Grid grid;
    private final Grid panel;
    private final Run idle;
    private final boolean isSource = shuffle != Shuffle.JOIN;

    OnZeros() {
      long size = type.byteSize();
      long plane = POINTS * LINES * size;
      Buffer zeros = Buffer.ofArray(JavaArrays.allocate(type, 4 * POINTS * LINES));
      panel = Grid.panel(zeros, type, 2 * plane, 3 * plane, LINES);
      grid =
          shuffle == Shuffle.TRANSPOSE
              ? new Grid(zeros, 0, size, 2 * size, 2 * size * POINTS)
              : new Grid(zeros, 0, size, 2 * size * LINES, 2 * size);
      idle = new Run(type, panel, panel, panel);
    }

    @Override
    public void runScalar() {
      copyScalars(grid, panel, isSource, POINTS, LINES);
    }

    @Override
    public void runVector() {
      copy(grid, panel, isSource, POINTS, LINES);
    }

    @Override
    public void callVector() {
      code.get().run(idle, 0, 0);
    }
  }
}
