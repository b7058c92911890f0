package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Port;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds whether a loop falls apart into lanes that never read one another. The lanes are the axes
 * of its largest array, less a few short ones that are written out: x, y and z of many particles
 * are three scalars in each lane, and a small state is a single lane.
 */
public final class LoopFusion {
  /** The most scalars of one array that a lane holds. */
  private static final long MOST_WRITTEN_OUT = Threshold.LOOP_WRITTEN_OUT.value();

  /** So few elements fill no vector, and gain more from running side by side in scalar code. */
  private static final long FEW = 7;

  private final PlacedLoop loop;
  private final long[] lanes;
  private final boolean lanesLead;

  private LoopFusion(PlacedLoop loop, long[] lanes, boolean lanesLead) {
    this.loop = loop;
    this.lanes = lanes;
    this.lanesLead = lanesLead;
  }

  /**
   * The loop as one kernel that gives the same bits, or null.
   *
   * @param roundsOnce whether the back end's matrix product of so many columns has fused
   *     multiply-adds
   */
  public static @Nullable FusedLoop of(PlacedLoop loop, LongPredicate roundsOnce) {
    long[] largest =
        Lists.concat(loop.state(), loop.outputs()).stream()
            .map(port -> squeezed(port.layout()).shape())
            .max(Comparator.comparingLong(Shapes::size))
            .orElseThrow();
    long size = Shapes.size(largest);
    List<LoopFusion> ways = new ArrayList<>();
    for (int rank = largest.length; rank > 0 && size > 0; rank--) {
      ways.add(new LoopFusion(loop, Arrays.copyOf(largest, rank), true));
      long[] trailing = Arrays.copyOfRange(largest, largest.length - rank, largest.length);
      ways.add(new LoopFusion(loop, trailing, false));
    }
    ways.add(size <= FEW ? 0 : ways.size(), new LoopFusion(loop, new long[0], true));
    for (LoopFusion way : ways) {
      try {
        return way.fuse(roundsOnce);
      } catch (LaneFunction.Entangled _) {
        // Fewer lanes may do.
      }
    }
    return null;
  }

  private FusedLoop fuse(LongPredicate roundsOnce) {
    List<View> state = split(Port.fieldsOf(loop.state()));
    List<View> outputs = split(Port.fieldsOf(loop.outputs()));
    long steps = loop.iteration().isCounted() ? loop.iteration().count() : 1;
    List<Access> stacked = new ArrayList<>();
    for (Access access : loop.stacked()) {
      for (Layout row : split(access.layout().firstRow())) {
        LaneFunction.require(row.distinctSize() == row.size());
        stacked.add(access.with(row.stacked(steps, access.layout().stride(0))));
      }
    }
    Producer step =
        new LaneFunction(loop, steps, lanes, state, roundsOnce)
            .build(Lists.concat(outputs, split(Port.fieldsOf(loop.next()))));
    return new FusedLoop(
        loop.iteration().count(), step, splitEach(loop.initial()), stacked, splitEach(loop.last()));
  }

  private List<View> split(List<View> views) {
    return views.stream().flatMap(view -> split(view.layout()).stream().map(view::with)).toList();
  }

  private List<Access> splitEach(List<Access> accesses) {
    return accesses.stream()
        .flatMap(access -> split(access.layout()).stream().map(access::with))
        .toList();
  }

  /** An array's scalars, each over the lanes. One that lacks the lanes is the same in them all. */
  private List<Layout> split(Layout array) {
    Layout layout = squeezed(array);
    int first = lanesLead ? 0 : layout.rank() - lanes.length;
    boolean hasLanes =
        layout.rank() >= lanes.length
            && Arrays.equals(layout.shape(), first, first + lanes.length, lanes, 0, lanes.length);
    int end = hasLanes ? first + lanes.length : first;
    int[] laneAxes = IntStream.range(first, end).toArray();
    Layout rest =
        layout.permute(
            IntStream.range(0, layout.rank())
                .filter(axis -> axis < first || axis >= end)
                .toArray());
    LaneFunction.require(rest.size() <= MOST_WRITTEN_OUT);
    Layout one = layout.permute(laneAxes).broadcastTo(lanes);
    return LaneFunction.offsetsOf(rest).mapToObj(at -> one.shifted(at - one.offset())).toList();
  }

  private static Layout squeezed(Layout layout) {
    return layout.permute(
        IntStream.range(0, layout.rank()).filter(axis -> layout.extent(axis) != 1).toArray());
  }
}
