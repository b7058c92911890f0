package dev.fuselage.internal.cpu.matmul;

import dev.fuselage.internal.cpu.run.Accumulation;
import dev.fuselage.internal.cpu.run.Description;
import dev.fuselage.internal.cpu.run.Loop;
import dev.fuselage.internal.cpu.run.Scheduler;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;

/**
 * Schedules a product of F32 or F64 matrices. One that is too thin or too small to repay packing is
 * a reduction, which adds in the same order as {@link Gemm}. A product with one column is a plain
 * sum.
 */
public final class ProductLoops {
  /** From this many multiplications, one matrix repays packing its operands. */
  private static final int FEWEST_PACKED = 1 << 13;

  private static final Accumulation[] DOUBLES = {
    Accumulation.ofProducts(ScalarType.F64, false), Accumulation.ofProducts(ScalarType.F64, true)
  };
  private static final Accumulation[] FLOATS = {
    Accumulation.ofProducts(ScalarType.F32, false), Accumulation.ofProducts(ScalarType.F32, true)
  };

  private static final int LEFT = 0;
  private static final int RIGHT = 1;
  private static final int RESULT = 2;

  private ProductLoops() {}

  /**
   * Into a dense third operand. One of a single axis is a row on the left, and a column on the
   * right.
   */
  public static Loop of(ScalarType type, LoopOperands operands, CpuContext context) {
    Layout left = operands.layout(LEFT);
    Layout right = operands.layout(RIGHT);
    long depth = left.extent(left.rank() - 1);
    long rows = left.rank() == 1 ? 1 : left.extent(left.rank() - 2);
    long columns = right.rank() == 1 ? 1 : right.extent(right.rank() - 1);
    boolean repaysPacking =
        rows >= RegisterTile.ROWS
            && (double) rows * (double) columns * (double) depth >= FEWEST_PACKED;
    // With no terms there is no nest to run, and the blocked product only clears its result.
    if (columns > 1 && left.rank() > 1 && (repaysPacking || depth == 0)) {
      return new Packed(type, context);
    }
    long unit = operands.inUnits(RESULT, type, type.byteSize());
    List<Axis> kept = new ArrayList<>();
    kept.add(new Axis(rows, new long[] {operands.step(LEFT, type, -2), 0, columns * unit}));
    kept.add(
        new Axis(
            columns, new long[] {0, right.rank() == 1 ? 0 : operands.step(RIGHT, type, -1), unit}));
    for (int axis = -3; axis >= -left.rank(); axis--) {
      long[] steps = {
        operands.step(LEFT, type, axis),
        operands.step(RIGHT, type, axis),
        operands.step(RESULT, type, axis)
      };
      kept.addFirst(new Axis(left.extent(left.rank() + axis), steps));
    }
    Axis terms =
        new Axis(
            depth,
            new long[] {
              operands.step(LEFT, type, -1),
              operands.step(RIGHT, type, -Math.min(right.rank(), 2)),
              0
            });
    Accumulation products = (type == ScalarType.F64 ? DOUBLES : FLOATS)[columns == 1 ? 0 : 1];
    return new Scheduler(context)
        .reduce(products, products.plainFold(), kept, List.of(terms), operands);
  }

  private record Packed(ScalarType type, CpuContext context) implements Loop {
    @Override
    public void run(LoopOperands operands) {
      Gemm.multiply(
          operands.region(LEFT, type),
          operands.region(RIGHT, type),
          operands.region(RESULT, type),
          operands.isConfined() ? context.onOneThread() : context);
    }

    @Override
    public void describe(LoopOperands operands, Description description) {
      description.add("a blocked matrix product");
    }
  }
}
