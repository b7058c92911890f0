package dev.fuselage.script.internal.compile;

import dev.fuselage.Ufunc;
import dev.fuselage.script.internal.value.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operation on registers, whose types are not known yet. */
sealed interface Instruction {
  /** A place in a graph, which is bound to an instruction once that is known. */
  final class Mark {
    int position = -1;
  }

  default List<Operand> reads() {
    return List.of();
  }

  /** The register that it always overwrites, or -1. */
  default int writes() {
    return -1;
  }

  /** Where it may jump. */
  default @Nullable Mark jump() {
    return null;
  }

  /** Whether the instruction after it may be next. */
  default boolean continues() {
    return true;
  }

  /** From here on, it is at this step that the interpreter would take over. */
  record Begin(int step) implements Instruction {}

  /** Hands over to the interpreter. */
  record Leave() implements Instruction {
    @Override
    public boolean continues() {
      return false;
    }
  }

  /**
   * Counts passes. A {@code for} counts them all at its start, which spares its body a register.
   */
  record Count(Operand passes) implements Instruction {
    @Override
    public List<Operand> reads() {
      return List.of(passes);
    }
  }

  /**
   * Leaves if there have been enough passes for now: for interrupts, for a report of progress, and
   * to let other writers in. A {@code while} has one in each pass. A {@code for} runs much faster
   * without, so it has one at its start, and makes no more than so many passes at a time.
   */
  record Pause() implements Instruction {
    /** A power of two. */
    static final long PASSES = 1 << 24;
  }

  /** Sets a register, or fails and leaves. */
  record Compute(int writes, Rule rule, List<Operand> reads) implements Instruction {}

  /** Unbinds a local variable of a function that is about to run. */
  record Unbind(int writes) implements Instruction {}

  /** Writes an element, which cannot fail, or a line, which fails before it writes. */
  record Store(Operand place, Operand value) implements Instruction {
    @Override
    public List<Operand> reads() {
      return List.of(place, value);
    }
  }

  /**
   * If the target is an array with axes, does {@code target op= operand} in place and jumps.
   *
   * @param mayWrite false in an inlined function, where that is refused
   */
  record InPlace(Operator operator, Operand target, Operand operand, boolean mayWrite, Mark jump)
      implements Instruction {
    @Override
    public List<Operand> reads() {
      return List.of(target, operand);
    }
  }

  /** Jumps if the truth of the condition is {@code when}. */
  record Branch(Operand condition, boolean when, Mark jump) implements Instruction {
    @Override
    public List<Operand> reads() {
      return List.of(condition);
    }
  }

  /** Always jumps. */
  record Goto(Mark jump) implements Instruction {
    @Override
    public boolean continues() {
      return false;
    }
  }

  /**
   * If both are integers of one type, puts their minimum or maximum in {@code best} and jumps. That
   * spares a branch which the processor could seldom predict.
   */
  record IntegerExtreme(Ufunc ufunc, Operand.Register best, Operand candidate, Mark jump)
      implements Instruction {
    @Override
    public List<Operand> reads() {
      return List.of(best, candidate);
    }
  }
}
