package dev.fuselage.internal.cpu.code;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * A function as a series of stages, which hand values to each other through tiles. It is cached by
 * structure alone: sizes, offsets and scalars are all in the {@link Frame}.
 */
public final class Pipeline {
  private static final Cache<Object, Pipeline> CACHE =
      Caffeine.newBuilder().maximumSize(1024).executor(Runnable::run).build();

  /**
   * A light pipeline that stores to tables takes strips this short, so that the hardware fetches
   * the vector stage's next inputs while the scalar stage works.
   */
  private static final int SHORT_STRIP = 128;

  private static final int LIGHT = 32;

  private static final int[] NO_ROW_STEPS = {};

  /** How many lanes go through all the steps before the next ones start. */
  private final int strip;

  private final int boundRegisters;
  private final List<ScalarType> temporaries;
  private final Step[] steps;

  /** A stage, and the frame's register for each of its own. */
  static final class Step {
    private final Stage stage;
    private final int[] registers;

    Step(Stage stage, int[] registers) {
      this.stage = stage;
      this.registers = registers;
    }

    boolean takesRows() {
      return stage.signature().takesRows();
    }

    void run(Frame frame, int from, int to) {
      stage.run(frame, registers, from, to);
    }
  }

  Pipeline(Signature signature, List<ScalarType> temporaries, List<Step> steps) {
    ScalarFunction function = signature.function();
    boolean alternates = steps.size() == 2 && function.writes() && function.cost() <= LIGHT;
    this.strip = alternates ? SHORT_STRIP : Integer.MAX_VALUE;
    this.boundRegisters = signature.registerCount();
    this.temporaries = List.copyOf(temporaries);
    this.steps = steps.toArray(new Step[0]);
  }

  /** The pipeline of a function whose tables do not share memory. */
  public static Pipeline of(ScalarFunction function, List<Mode> modes) {
    return of(function, modes, function.writes() ? function.writtenTables() : new BitSet(0));
  }

  /**
   * The pipeline of any function.
   *
   * @param changingTables those that it writes, and all that share memory with them
   */
  public static Pipeline of(ScalarFunction function, List<Mode> modes, BitSet changingTables) {
    return of(new Signature(function, modes, false), changingTables);
  }

  /**
   * The pipeline of plain arithmetic on short rows. If it is one stage, then one call runs many of
   * them: see {@link Frame#takesRows}.
   */
  public static Pipeline ofShortRows(ScalarFunction function, List<Mode> modes) {
    return of(new Signature(function, modes, true), new BitSet(0));
  }

  private static Pipeline of(Signature signature, BitSet changingTables) {
    Object key = changingTables.isEmpty() ? signature : List.of(signature, changingTables);
    Pipeline known = CACHE.getIfPresent(key);
    return known != null
        ? known
        : CACHE.get(
            key,
            same ->
                PipelineBuilder.build(
                    new Signature(
                        Rewriting.forVectors(signature.function()),
                        signature.modes(),
                        signature.takesRows()),
                    changingTables));
  }

  /** Registers for runs of up to {@code lanes}. The caller binds the parameters and the results. */
  public Frame newFrame(int lanes, Tier tier) {
    Frame frame = bareFrame(tier);
    for (int i = 0; i < temporaries.size(); i++) {
      frame.bind(boundRegisters + i, JavaArrays.allocate(temporaries.get(i), lanes), 0);
    }
    return frame;
  }

  /** Registers that are all for the caller to bind, the {@link #temporaries} last. */
  public Frame bareFrame(Tier tier) {
    return new Frame(this, boundRegisters + temporaries.size(), tier);
  }

  /**
   * A frame whose registers are the caller's own, for one row of a pipeline with no temporaries.
   */
  public Frame frameOver(Object[] arrays, int[] offsets, Tier tier) {
    return new Frame(this, arrays, offsets, NO_ROW_STEPS, tier);
  }

  /** The types of the tiles that pass values between the stages. */
  public List<ScalarType> temporaries() {
    return temporaries;
  }

  boolean takesRows() {
    return steps[0].takesRows();
  }

  void run(Frame frame, int lanes) {
    for (int from = 0, to; from < lanes; from = to) {
      to = from + Math.min(strip, lanes - from);
      for (Step step : steps) {
        step.run(frame, from, to);
      }
    }
  }

  /** See {@code Backend.Executable.warmUp}. */
  public void warmUp() {
    for (Step step : steps) {
      step.stage.warmUp();
    }
  }

  /** Each stage's kind of code, such as "8 lanes, scalar". */
  public String summary(Tier tier) {
    return Arrays.stream(steps)
        .map(step -> kindOf(step.stage, tier))
        .collect(Collectors.joining(", "));
  }

  /** Each stage's function, and the registers that it reads and writes. */
  public String source(Tier tier) {
    StringJoiner text = new StringJoiner("\n");
    for (Step step : steps) {
      Signature signature = step.stage.signature();
      StringJoiner inputs = new StringJoiner(", ");
      StringJoiner outputs = new StringJoiner(", ");
      for (int i = 0; i < step.registers.length; i++) {
        if (i < signature.modes().size()) {
          String mode = signature.modes().get(i).name().toLowerCase(Locale.ROOT);
          inputs.add(
              "%s %s in%d = r%d".formatted(mode, signature.registerType(i), i, step.registers[i]));
        } else {
          outputs.add("r" + step.registers[i]);
        }
      }
      text.add("stage (%s) -> (%s), %s {".formatted(inputs, outputs, kindOf(step.stage, tier)));
      text.add(signature.function().toString().indent(2) + "}");
    }
    return text.toString();
  }

  private static String kindOf(Stage stage, Tier tier) {
    return tier == Tier.NEVER || stage.lanes() == 1 ? "scalar" : "vector of " + stage.lanes();
  }
}
