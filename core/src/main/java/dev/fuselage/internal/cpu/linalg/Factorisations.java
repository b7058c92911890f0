package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs a {@link Factorisation}: threads share out a batch, or else the work on each matrix. */
public final class Factorisations {
  /** What any matrix costs, in multiply-adds of a product. */
  private static final double LEAST_WORK = 4000;

  private static final double TASK_WORK = Threshold.TASK_WORK.value() / 4.0;

  private Factorisations() {}

  public static String describe(Factorisation work, Layout first, Layout last) {
    return SmallSystems.suits(work, first.extent(first.rank() - 1), last.extent(last.rank() - 1))
        ? "elimination in float64, with a lane for each matrix"
        : "a factorisation of each matrix in float64";
  }

  public static void run(
      Factorisation work, List<Region> operandFields, List<Region> resultFields, CpuContext cpu) {
    List<MatrixStack> operands = stacks(operandFields, work.complexOperands());
    List<MatrixStack> results = stacks(resultFields, work.complexResults());
    Layout first = operandFields.getFirst().layout();
    long[] batch = Arrays.copyOf(first.shape(), first.rank() - 2);
    MatrixStack a = operands.getFirst();
    if (SmallSystems.suits(work, a.columns(), operands.getLast().columns())) {
      inLanes(work, operands, results, batch, cpu);
      return;
    }
    long count = Shapes.size(batch);
    double each =
        LEAST_WORK + (double) a.rows() * a.columns() * (Math.min(a.rows(), a.columns()) + 100);
    CpuContext within = Shares.within(Math.clamp(count, 1, cpu.threads()), cpu);
    inTasks(
        count,
        (long) Math.ceil(TASK_WORK / each),
        each,
        cpu,
        (from, to) -> {
          for (long item = from; item < to; item++) {
            try (Scratch scratch = new Scratch()) {
              new OneMatrix(operands, results, item, scratch, within).compute(work.kind());
            } catch (Unsolvable fault) {
              throw fault.at(item, batch, work);
            }
          }
        });
  }

  private static void inLanes(
      Factorisation work,
      List<MatrixStack> operands,
      List<MatrixStack> results,
      long[] batch,
      CpuContext cpu) {
    int order = operands.getFirst().rows();
    double each = 50.0 * order * order;
    inTasks(
        Shapes.size(batch),
        (long) Math.ceil(TASK_WORK / each / SmallSystems.LANES) * SmallSystems.LANES,
        each,
        cpu,
        (from, to) -> {
          for (long item = from; item < to; ) {
            int lanes = (int) Math.min(SmallSystems.LANES, to - item);
            SmallSystems systems = new SmallSystems(work, operands, results, batch, lanes);
            for (; item + lanes <= to; item += lanes) {
              systems.run(item);
            }
          }
        });
  }

  private interface Items {
    void compute(long from, long to);
  }

  private static void inTasks(long count, long perTask, double each, CpuContext cpu, Items items) {
    Shares.forEach(
        Math.ceilDiv(count, perTask),
        each * (double) count,
        cpu,
        task -> items.compute(task * perTask, Math.min((task + 1) * perTask, count)));
  }

  private static List<MatrixStack> stacks(List<Region> fields, int complex) {
    List<MatrixStack> stacks = new ArrayList<>();
    for (int at = 0; at < fields.size(); ) {
      int end = at + 1 + (complex >> stacks.size() & 1);
      stacks.add(new MatrixStack(fields.subList(at, end)));
      at = end;
    }
    return stacks;
  }
}
