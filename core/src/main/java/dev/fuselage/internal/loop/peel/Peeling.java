package dev.fuselage.internal.loop.peel;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a planned loop at the indices where its tests change, and rewrites the large parts. */
public final class Peeling {
  private static final long SMALLEST = Threshold.PEELED.value();

  /** A part under this share of the whole is an edge, which keeps the general code. */
  private static final int EDGE_SHARE = 8;

  private static final int MOST_CUTS = 24;

  private Peeling() {}

  /** Loops that together do what {@code loop} does: itself alone, where nothing is gained. */
  public static List<Kernel.Loop> parts(Kernel.Loop loop) {
    Producer producer = loop.producer();
    long size = producer.space().size();
    if (producer.tables().isEmpty() || size < SMALLEST) {
      return List.of(loop);
    }
    Peeler.Limits limits =
        new Peeler.Limits(
            size / EDGE_SHARE, producer.space().rank(), loop.reduction() == null ? MOST_CUTS : 0);
    List<IndexFacts> cut =
        Peeler.parts(
            new IndexArithmetic(producer.function()),
            arguments(producer),
            producer.shape(),
            limits);
    List<Kernel.Loop> parts = new ArrayList<>();
    boolean gains = false;
    for (IndexFacts facts : cut) {
      Kernel.Loop part = cut.size() == 1 ? loop : loop.relaid(facts.box()::partOf);
      parts.add(Streaming.apply(part, facts));
      gains |= parts.getLast() != part;
    }
    return gains ? parts : List.of(loop);
  }

  private static @Nullable Affine[] arguments(Producer producer) {
    @Nullable Affine[] arguments = new Affine[producer.inputs().size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] =
          switch (producer.inputs().get(i)) {
            case Input.Position(Layout layout) -> Affine.of(layout);
            case Input.Scalar(ScalarType type, long bits) -> Affine.constant(type.canonical(bits));
            case Access _ -> null;
          };
    }
    return arguments;
  }
}
