package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.loop.Axis;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a {@link Fourier} transform, as groups of lines side by side. A line's arithmetic depends on
 * its length alone, so no choice here changes a bit.
 */
public final class Transforms {
  /** Long lines that lie side by side are taken so many together, to use whole cache lines. */
  private static final int LONG_LINES = 8;

  /** With this many groups for each thread, no group is shared among threads. */
  private static final int GROUPS_PER_THREAD = 4;

  private static final int SOURCE = 0;
  private static final int TARGET = 1;

  private Transforms() {}

  public static String describe(Fourier fourier) {
    return "a fast Fourier transform along axis " + fourier.axis();
  }

  /** A complex operand or output is two regions of one buffer. */
  public static void run(
      Fourier fourier, List<Region> operands, List<Region> outputs, CpuContext context) {
    Layout from = operands.getFirst().layout();
    Layout to = outputs.getFirst().layout();
    if (to.size() == 0) {
      return;
    }
    ScalarType type = outputs.getFirst().type();
    long length = fourier.length(from, to);
    List<Axis> outer = otherAxes(fourier.axis(), from, to);
    Axis across = outer.isEmpty() ? Axis.single(2) : outer.remove(widest(outer));
    Grid source = grid(operands, fourier.axis(), across.step(SOURCE));
    Grid target = grid(outputs, fourier.axis(), across.step(TARGET));

    boolean isReal = operands.size() != outputs.size();
    long points = isReal && length % 2 == 0 ? length / 2 : length;
    boolean isLong = points > FourSteps.IN_CACHE;
    boolean lieTogether =
        across.distance(SOURCE) < Math.abs(source.pointStep())
            || across.distance(TARGET) < target.pointStep();
    int group = !isLong ? Workspace.widthFor(type, points) : lieTogether ? LONG_LINES : 1;
    long perRun = Math.ceilDiv(across.extent(), group);
    long groups = perRun * Axis.size(outer);
    boolean sharesGroups = isLong && groups < (long) GROUPS_PER_THREAD * context.threads();
    CpuContext within = sharesGroups ? context : context.onOneThread();
    (sharesGroups || to.size() < FourSteps.SHARED ? context.onOneThread() : context)
        .forEach(
            groups,
            index -> {
              long line = index % perRun * group;
              try (Workspace space =
                  new Workspace(type, within, (int) Math.min(group, across.extent() - line))) {
                space.run(
                    fourier,
                    length,
                    source.fromLine(line).shifted(offset(outer, index / perRun, SOURCE)),
                    target.fromLine(line).shifted(offset(outer, index / perRun, TARGET)));
              }
            });
  }

  private static List<Axis> otherAxes(int along, Layout from, Layout to) {
    List<Axis> axes = new ArrayList<>();
    for (int axis = 0; axis < to.rank(); axis++) {
      if (axis != along) {
        axes.add(new Axis(to.extent(axis), new long[] {from.stride(axis), to.stride(axis)}));
      }
    }
    return Axis.merged(axes);
  }

  /** The last axis that has enough lines for a group, or else the longest. */
  private static int widest(List<Axis> axes) {
    int best = axes.size() - 1;
    for (int axis = best - 1; axis >= 0 && axes.get(best).extent() < LONG_LINES; axis--) {
      best = axes.get(axis).extent() > axes.get(best).extent() ? axis : best;
    }
    return best;
  }

  private static long offset(List<Axis> axes, long index, int operand) {
    long offset = 0;
    long rest = index;
    for (int axis = axes.size() - 1; axis >= 0; axis--) {
      offset += rest % axes.get(axis).extent() * axes.get(axis).step(operand);
      rest /= axes.get(axis).extent();
    }
    return offset;
  }

  private static Grid grid(List<Region> parts, int axis, long lineStep) {
    Layout re = parts.getFirst().layout();
    return new Grid(
        parts.getFirst().buffer(),
        re.offset(),
        parts.getLast().layout().offset(),
        re.stride(axis),
        lineStep);
  }
}
