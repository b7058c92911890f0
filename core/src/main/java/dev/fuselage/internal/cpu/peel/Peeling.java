package dev.fuselage.internal.cpu.peel;

import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import java.util.ArrayList;
import java.util.List;

/** Cuts a loop at the indices where its tests change, and rewrites the large parts. */
public final class Peeling {
  private static final long SMALLEST = Threshold.PEELED.value();

  /** A part under this share of the whole is an edge, which keeps the general code. */
  private static final int EDGE_SHARE = 8;

  private static final int MOST_CUTS = 24;

  private final long longestEdge;
  private final List<Kernel.Loop> parts = new ArrayList<>();
  private int cutsLeft;
  private boolean gains;

  private Peeling(Kernel.Loop loop) {
    this.longestEdge = loop.producer().space().size() / EDGE_SHARE;
    this.cutsLeft = loop.reduction() == null ? MOST_CUTS : 0;
  }

  /** Loops that together do what {@code loop} does: itself alone, where nothing is gained. */
  public static List<Kernel.Loop> parts(Kernel.Loop loop) {
    Producer producer = loop.producer();
    if (producer.tables().isEmpty() || producer.space().size() < SMALLEST) {
      return List.of(loop);
    }
    Peeling peeling = new Peeling(loop);
    peeling.add(loop);
    return peeling.gains ? peeling.parts : List.of(loop);
  }

  private void add(Kernel.Loop part) {
    if (part.producer().space().size() <= longestEdge) {
      parts.add(part);
      return;
    }
    IndexFacts facts = new IndexFacts(part.producer());
    if (cutsLeft > 0 && facts.cut() instanceof Affine.Cut(int axis, long index)) {
      cutsLeft--;
      add(part.relaid(layout -> layout.slice(axis, 0, index, 1)));
      add(part.relaid(layout -> layout.slice(axis, index, layout.extent(axis) - index, 1)));
    } else {
      parts.add(Streaming.apply(part, facts));
      gains |= parts.getLast() != part;
    }
  }
}
