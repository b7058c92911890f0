package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;

/**
 * Loops that take shapes, strides and scalars as arguments, and so need no plan. They give the bits
 * that the same back end's kernels give.
 *
 * <p>A shape is not empty, and has fewer elements than {@code Threshold.MIDDLING}. The operands are
 * one for each of the function's parameters, and then the outputs.
 */
public interface ShortLoops {
  /** Whether a plan would gain nothing, where the function is applied this often. */
  boolean suits(ScalarFunction function, long size);

  /**
   * Stores the function's results, in C order if it writes to tables. An output may be the very
   * elements of an input if it is the only one, and otherwise overlaps none.
   */
  void map(ScalarFunction function, long[] shape, LoopOperands operands);

  /**
   * Stores the function's first results, and folds the rest along {@code axes} with a combiner that
   * commutes. The last outputs are the fold's, each evenly spaced.
   */
  void reduce(ScalarFunction function, long[] shape, long axes, Fold fold, LoopOperands operands);

  /** Folds the function's results in order along an axis, into evenly spaced outputs. */
  void scan(ScalarFunction function, long[] shape, int axis, Fold fold, LoopOperands operands);

  /** Where the function's first result holds, appends the others to the outputs, which it fills. */
  void filter(ScalarFunction function, long[] shape, LoopOperands operands);

  /**
   * Multiplies two operands into a dense third, as a short {@code Algorithm.Matmul}. An operand of
   * one axis is a row on the left, and a column on the right.
   */
  void multiply(ScalarType type, LoopOperands operands);

  /** Runs any algorithm but a {@code Matmul} or an {@code ArgsortBy}. */
  void call(Algorithm algorithm, List<Region> operands, List<Region> outputs);
}
