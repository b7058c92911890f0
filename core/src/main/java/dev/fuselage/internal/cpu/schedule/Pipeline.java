package dev.fuselage.internal.cpu.schedule;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fuselage.internal.cpu.emit.Frame;
import dev.fuselage.internal.cpu.jit.Stage;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.loop.LoopNest;
import dev.fuselage.internal.loop.NestPrinter;
import dev.fuselage.internal.loop.Unrolling;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A nest as a series of stages, which hand values to each other through strips of scratch. It is
 * cached by structure alone: sizes, offsets and scalars are all in the {@link Frame}.
 */
public final class Pipeline {
  private static final Cache<Object, Pipeline> CACHE =
      Caffeine.newBuilder().maximumSize(1024).executor(Runnable::run).build();

  private final int operandCount;
  private final List<ScalarType> temporaries;
  private final Step[] steps;

  /** How many lanes go through all the steps before the next ones start. */
  private final int strip;

  /** A stage, and the frame's register for each of its operands. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Step(Stage stage, int[] registers) {
    Unrolling unrollingFor(Tiling tiling, Tier tier) {
      return stage.unrollingFor(
          tiling.block[tiling.rowAxis], tiling.lanes(), tiling.block[tiling.termAxis], tier);
    }
  }

  Pipeline(LoopNest nest, List<ScalarType> temporaries, List<Step> steps) {
    this.operandCount = nest.operands().size();
    this.temporaries = List.copyOf(temporaries);
    this.steps = steps.toArray(new Step[0]);
    int widest = Integer.BYTES;
    for (ScalarType type : temporaries) {
      widest = Math.max(widest, type.byteSize());
    }
    this.strip =
        Math.min(
            Tuning.STRIP_BYTES / widest,
            Integer.highestOneBit(Tuning.ALL_TILES / (1 + temporaries.size())));
  }

  /**
   * That of a map, with {@code changingTables} those that it writes, and all that share memory with
   * them.
   */
  static Pipeline of(LoopNest nest, BitSet changingTables) {
    Object key = changingTables.isEmpty() ? nest : List.of(nest, changingTables);
    Pipeline known = CACHE.getIfPresent(key);
    return known != null ? known : CACHE.get(key, _ -> PipelineBuilder.build(nest, changingTables));
  }

  static Pipeline ofOneStage(LoopNest nest) {
    int[] registers = new int[nest.operands().size()];
    for (int i = 0; i < registers.length; i++) {
      registers[i] = i;
    }
    return new Pipeline(nest, List.of(), List.of(new Step(Stage.of(nest), registers)));
  }

  /** The types of the registers after the operands', each of which needs a {@link #strip}. */
  public List<ScalarType> temporaries() {
    return temporaries;
  }

  public int strip() {
    return strip;
  }

  public void run(Frame frame, Tier tier, int rows, int lanes) {
    if (steps.length == 1) {
      steps[0].stage.run(frame, steps[0].registers, tier, 0, rows, 0, lanes);
      return;
    }
    for (int row = 0; row < rows; row++) {
      for (int from = 0; from < lanes; from += strip) {
        for (Step step : steps) {
          step.stage.run(
              frame, step.registers, tier, row, row + 1, from, Math.min(from + strip, lanes));
        }
        moveTemporaries(frame, -strip);
      }
      moveTemporaries(frame, Math.ceilDiv(lanes, strip) * strip);
    }
  }

  /** Each stage's kind of code for a full block, such as "vector of 8, then scalar". */
  public String summary(Tiling tiling, Tier tier) {
    return Arrays.stream(steps)
        .map(step -> step.unrollingFor(tiling, tier).toString())
        .collect(Collectors.joining(", then "));
  }

  /** Each stage's nest, on registers that are named by their numbers. */
  public String source(Tiling tiling, Tier tier) {
    return Arrays.stream(steps)
        .map(
            step ->
                NestPrinter.print(
                    step.stage.nest(),
                    step.unrollingFor(tiling, tier),
                    operand -> "r" + step.registers[operand]))
        .collect(Collectors.joining("\n"));
  }

  /** A lane's number counts from the start of its row, and every strip uses the same scratch. */
  private void moveTemporaries(Frame frame, int lanes) {
    for (int register = operandCount; register < operandCount + temporaries.size(); register++) {
      frame.seek(register, frame.offset(register) + lanes);
    }
  }
}
