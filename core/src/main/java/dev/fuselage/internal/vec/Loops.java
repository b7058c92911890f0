package dev.fuselage.internal.vec;

import dev.fuselage.NdArray;
import dev.fuselage.function.Action;
import dev.fuselage.function.IndexAction1;
import dev.fuselage.function.IndexAction2;
import dev.fuselage.function.IndexAction3;
import dev.fuselage.internal.cpu.threads.Interrupts;
import dev.fuselage.internal.lift.BoundLoop;
import dev.fuselage.internal.lift.Lambdas;
import dev.fuselage.internal.lift.Use;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.record.Codes;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.Labels;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runs a lambda for its effects. One that cannot be compiled runs in a plain loop, holding no lock.
 */
public final class Loops {
  /** The use of a body of one index, of two and of three. */
  private static final List<Use> BY_RANK =
      List.of(
          useOf(IndexAction1.class, 1), useOf(IndexAction2.class, 2), useOf(IndexAction3.class, 3));

  private Loops() {}

  /** Runs the body at each index of a shape; {@code plain} calls it with an array of indices. */
  public static void overIndices(Object body, Consumer<long[]> plain, long... shape) {
    Shapes.check(shape, 1);
    if (Lambdas.bindLoop(body, BY_RANK.get(shape.length - 1), shape) instanceof BoundLoop loop) {
      loop.runOverIndices(shape);
    } else {
      long[] index = new long[shape.length];
      for (long left = Shapes.size(shape); left > 0; left--) {
        Interrupts.check();
        plain.accept(index);
        for (int axis = shape.length - 1; axis >= 0 && ++index[axis] == shape[axis]; axis--) {
          index[axis] = 0;
        }
      }
    }
  }

  public static <T> void runPlain(Stream<T> elements, Consumer<? super T> action) {
    elements.forEach(
        element -> {
          Interrupts.check();
          action.accept(element);
        });
  }

  /** Runs the action on every element of a vector and tells so, if it can be compiled. */
  public static boolean runCompiled(Action<?> action, ElementCodec<?> codec, NdArray vector) {
    Labels labels = Lambdas.labelsFor(action, new Use(Action.class, List.of(codec), null));
    ElementCodec<?> ready = labels == null ? codec : codec.withLabels(labels);
    BoundLoop loop =
        Lambdas.bindLoop(action, new Use(Action.class, List.of(ready), null), vector.size());
    if (loop != null) {
      loop.runOver(labels == null ? vector : Codes.in(labels, vector, codec));
    }
    return loop != null;
  }

  private static Use useOf(Class<?> face, int rank) {
    return new Use(face, Collections.nCopies(rank, ElementCodec.of(Long.class)), null);
  }
}
