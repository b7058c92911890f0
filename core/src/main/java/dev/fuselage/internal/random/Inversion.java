package dev.fuselage.internal.random;

import static dev.fuselage.internal.scalar.ScalarType.F64;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Draws a count with a small mean, by adding up probabilities until they pass a uniform draw. */
final class Inversion {
  /** These first terms take no loop. With one set of parameters, each is only a comparison. */
  private static final int WRITTEN_OUT = 16;

  /** A search stops at a lesser probability, in case rounding has left the total short of 1. */
  private static final double NEGLIGIBLE = 0x1p-70;

  /** More terms than any valid parameters need. */
  private static final int MOST_TERMS = 100;

  private final Ratio ratio;
  private final SlowLane rest;

  /** The probability of {@code k + 1} over that of k. */
  @FunctionalInterface
  interface Ratio {
    Value at(Value k, List<Value> constants);
  }

  /** A sampler whose ratios depend on {@code constantCount} float64 values. */
  Inversion(String name, int constantCount, Ratio ratio) {
    this.ratio = ratio;
    this.rest = new SlowLane(name, Collections.nCopies(constantCount + 2, F64), this::search);
  }

  /** The count as a float64, or 0 where it is not wanted. */
  Value drawWhere(Value isWanted, Substream stream, Value chanceOfZero, Value... constants) {
    Value uniform = stream.block().uniform();
    Value count = uniform.like(0);
    Value chance = chanceOfZero;
    Value total = chanceOfZero;
    for (int k = 1; k < WRITTEN_OUT; k++) {
      count = uniform.gt(total).select(uniform.like(k), count);
      chance = chance.mul(ratio.at(uniform.like(k - 1), List.of(constants)));
      total = total.add(chance);
    }
    List<Value> arguments = new ArrayList<>(List.of(uniform, chanceOfZero));
    Collections.addAll(arguments, constants);
    return rest.settle(
        isWanted, uniform.gt(total).select(uniform.like(SlowLane.OPEN), count), arguments);
  }

  private List<Value> search(FunctionBuilder builder, List<Value> x) {
    return builder
        .loop(
            builder.constant(true),
            List.of(builder.constant(F64, 0), x.get(1), x.get(1)),
            (_, state) -> {
              Value k = state.get(0);
              Value chance = state.get(1).mul(ratio.at(k, x.subList(2, x.size())));
              Value total = state.get(2).add(chance);
              Value moves = chance.gt(NEGLIGIBLE);
              return new FunctionBuilder.Next(
                  moves.and(x.get(0).gt(total)).and(k.lt(MOST_TERMS)),
                  List.of(moves.select(k.add(1), k), chance, total));
            })
        .subList(0, 1);
  }
}
