package dev.fuselage.internal.cpu.unplanned;

import dev.fuselage.internal.cpu.run.Scheduler;
import dev.fuselage.internal.loop.peel.IndexFacts;
import dev.fuselage.internal.loop.peel.Peeler;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Cuts the calls of one body into parts, which share its specialisations. */
final class CallPeeler {
  private static final long WORTH_THE_PLANNER = Threshold.PEELED.value();

  /** Looking into a part takes about as long as this many steps of its index arithmetic. */
  private static final long LONGEST_HASTY_EDGE = Threshold.GENERAL_EDGE.value();

  /** Corners would each need a class, and save next to nothing. */
  private static final int LONGEST_EDGE = 4;

  /** Enough for the faces and edges of a 3-d stencil that reaches one cell each way. */
  private static final int MOST_CUTS = 64;

  /** A body has few, unless its tests on scalars come out in ever new ways. */
  private static final int MOST_SPECIALISATIONS = 256;

  private static final Comparator<Part> BY_SIZE = Comparator.comparingLong(part -> part.box.size());

  private final LambdaBody body;
  private final Scheduler scheduler;
  private final Map<Specialisation.Key, Specialisation> specialisations = new ConcurrentHashMap<>();

  CallPeeler(LambdaBody body, Scheduler scheduler) {
    this.body = body;
    this.scheduler = scheduler;
  }

  PeeledCall peel(LoopKey key, boolean isHasty) {
    long[] shape = key.shape();
    List<PartLoop> parts = new ArrayList<>();
    for (Part part : Shapes.size(shape) == 0 ? List.<Part>of() : parts(key, shape, isHasty)) {
      if (part.box.size() >= WORTH_THE_PLANNER && part.wantsTiles()) {
        return new PeeledCall(key, null, false);
      }
      Specialisation specialisation = specialisationOf(part);
      if (!specialisation.isEmpty()) {
        parts.add(new PartLoop(part, specialisation, scheduler));
      }
    }
    return new PeeledCall(key, parts, isHasty);
  }

  /** Where order shows, in atomics or in a failure, only the first axis is cut, which keeps it. */
  private List<Part> parts(LoopKey key, long[] shape, boolean isHasty) {
    int axes = body.hasAtomics ? 1 : body.rank;
    List<Part> parts = parts(key, shape, isHasty, axes);
    return axes > 1 && parts.size() > 1 && Collections.max(parts, BY_SIZE).mayFail()
        ? parts(key, shape, isHasty, 1)
        : parts;
  }

  private List<Part> parts(LoopKey key, long[] shape, boolean isHasty, int axes) {
    // A costly step repays a look sooner.
    long hasty =
        LONGEST_HASTY_EDGE * body.arithmetic.length() / Math.max(body.function.cost() / 2, 1);
    long longestEdge = isHasty ? Math.min(hasty, LONGEST_HASTY_EDGE) : LONGEST_EDGE;
    List<Part> parts = new ArrayList<>();
    for (IndexFacts facts :
        Peeler.parts(
            body.arithmetic,
            key.arguments(),
            shape,
            new Peeler.Limits(longestEdge, axes, MOST_CUTS))) {
      parts.add(new Part(body, key, facts));
    }
    return parts;
  }

  private Specialisation specialisationOf(Part part) {
    Specialisation.Key key = new Specialisation.Key(part);
    Specialisation known = specialisations.get(key);
    if (known == null) {
      if (specialisations.size() >= MOST_SPECIALISATIONS) {
        specialisations.clear();
      }
      known = new Specialisation(part, key);
      specialisations.put(key, known);
    }
    return known;
  }
}
