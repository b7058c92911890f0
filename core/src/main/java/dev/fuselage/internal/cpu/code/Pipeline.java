package dev.fuselage.internal.cpu.code;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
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

  private final int strip;
  private final int boundRegisters;
  private final List<ScalarType> temporaries;
  private final List<Step> steps;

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
    this.steps = List.copyOf(steps);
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
    Frame frame = new Frame(boundRegisters + temporaries.size(), steps, strip, tier);
    for (int i = 0; i < temporaries.size(); i++) {
      frame.bind(boundRegisters + i, JavaArrays.allocate(temporaries.get(i), lanes), 0);
    }
    return frame;
  }

  /** See {@code Backend.Executable.warmUp}. */
  public void warmUp() {
    steps.forEach(step -> step.stage.warmUp());
  }

  /** Each stage's kind of code, such as "8 lanes, scalar". */
  public String summary(Tier tier) {
    return steps.stream().map(step -> kindOf(step.stage, tier)).collect(Collectors.joining(", "));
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
