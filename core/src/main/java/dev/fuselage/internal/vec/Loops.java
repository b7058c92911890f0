package dev.fuselage.internal.vec;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Writes;
import dev.fuselage.internal.cpu.code.Interrupts;
import dev.fuselage.internal.lift.Lambdas;
import dev.fuselage.internal.lift.Use;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.ufunc.Captures;
import dev.fuselage.internal.ufunc.Overload;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs a lambda for its effects. One that cannot be compiled runs in a plain loop, holding no lock.
 */
public final class Loops {
  private Loops() {}

  public static void overIndices(
      Object body, Class<?> face, Consumer<long[]> plain, long... shape) {
    Shapes.check(shape, 1);
    List<NdArray> indices =
        IntStream.range(0, shape.length)
            .<NdArray>mapToObj(axis -> Forms.positions(Shapes.reduced(shape, ~(1L << axis))))
            .toList();
    if (!runCompiled(
        body,
        new Use(face, Collections.nCopies(shape.length, ElementCodec.of(Long.class)), null),
        indices)) {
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

  /** Runs the body at every index of the operands and tells so, if it can be compiled. */
  public static boolean runCompiled(Object body, Use use, List<NdArray> operands) {
    Overload overload = Lambdas.bindLoop(body, use, operands).overload();
    Captures captures = overload.captures();
    if (captures.fallback() == null) {
      Writes.forEach(overload.function(), captures.after(operands), captures.tables());
    }
    return captures.fallback() == null;
  }
}
