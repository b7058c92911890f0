package dev.fuselage;

import dev.fuselage.internal.ops.order.Histograms;
import dev.fuselage.internal.ops.shape.AxisMoves;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts of points in a grid of bins. On each axis the bins are those of a {@link Histogram}.
 *
 * {@snippet :
 * NdArray x = Nd.array(new double[] {0, 0, 1});
 * JointHistogram grid = Nd.histogram2d(x, x.neg(), 2);
 * assert grid.counts().at(0, 1).getDouble() == 2 && grid.edges().size() == 2;
 * }
 */
public final class JointHistogram {
  private final NdArray counts;
  private final List<NdArray> edges;

  JointHistogram(
      List<? extends NdArray> coordinates,
      List<? extends NdArray> edges,
      @Nullable NdArray weights) {
    this.counts = Histograms.joint(coordinates, edges, weights);
    this.edges = edges.stream().map(NdArray::copy).toList();
  }

  /** The float64 counts or sums of weights, with an axis for each coordinate. */
  public NdArray counts() {
    return counts;
  }

  /** The edges along each axis. */
  public List<NdArray> edges() {
    return edges;
  }

  /** The counts, scaled so that their integral over the bins is 1. */
  public NdArray density() {
    NdArray density = counts;
    for (int axis = 0; axis < edges.size(); axis++) {
      NdArray widths = Nd.diff(edges.get(axis));
      density = density.div(AxisMoves.withTrailingAxes(widths, edges.size() - 1 - axis));
    }
    return density.div(counts.sum());
  }
}
