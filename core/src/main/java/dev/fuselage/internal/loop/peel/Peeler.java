package dev.fuselage.internal.loop.peel;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a loop's indices into boxes, in each of which its tests go one way if they can. */
public final class Peeler {
  private final Limits limits;
  private final List<Box> pending = new ArrayList<>();
  private int cuts;

  /**
   * How far to go.
   *
   * @param longestEdge a box of no more indices is not looked into, and keeps the general code
   * @param axes how many of the first axes may be cut
   */
  public record Limits(long longestEdge, int axes, int cuts) {}

  private Peeler(Limits limits) {
    this.limits = limits;
  }

  /**
   * The parts of a loop that is not empty, in the order of their first indices.
   *
   * @param arguments null for each that is not linear in the indices
   */
  public static List<IndexFacts> parts(
      IndexArithmetic arithmetic, @Nullable Affine[] arguments, long[] shape, Limits limits) {
    Peeler peeler = new Peeler(limits);
    List<IndexFacts> parts = new ArrayList<>();
    peeler.pending.add(Box.of(shape));
    while (!peeler.pending.isEmpty()) {
      Box box = peeler.pending.removeFirst();
      IndexFacts facts = new IndexFacts(arithmetic, box, peeler);
      if (box.size() > limits.longestEdge) {
        facts.derive(arguments);
      }
      parts.add(facts);
    }
    parts.sort((a, b) -> Box.compare(a.box(), b.box()));
    return parts;
  }

  /** Sets the smaller side of a cut aside for later, and gives the larger; null if it may not. */
  @Nullable Box cut(Box box, Affine.Cut cut) {
    if (cut.axis() >= limits.axes || cuts == limits.cuts) {
      return null;
    }
    cuts++;
    Box low = box.below(cut.axis(), cut.index());
    Box high = box.from(cut.axis(), cut.index());
    boolean keepsLow = low.extent(cut.axis()) >= high.extent(cut.axis());
    pending.add(keepsLow ? high : low);
    return keepsLow ? low : high;
  }
}
