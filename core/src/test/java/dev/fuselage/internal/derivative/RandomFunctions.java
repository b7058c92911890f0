package dev.fuselage.internal.derivative;

import static dev.fuselage.internal.scalar.ScalarType.F64;
import static dev.fuselage.internal.scalar.ScalarType.I64;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** Functions of three float64s and one table, with choices, loads and nested loops. */
final class RandomFunctions {
  static final int PARAMETERS = 3;
  static final int TABLE_LENGTH = 8;

  private final SplittableRandom random;
  private final FunctionBuilder builder = new FunctionBuilder();

  private RandomFunctions(SplittableRandom random) {
    this.random = random;
  }

  static ScalarFunction next(SplittableRandom random) {
    RandomFunctions maker = new RandomFunctions(random);
    FunctionBuilder builder = maker.builder;
    List<Value> values = new ArrayList<>(builder.parameters(Collections.nCopies(PARAMETERS, F64)));
    maker.extend(values, builder.constant(true), builder.constant(I64, 0), 2);
    return builder.build(List.of(values.getLast().add(maker.pick(values))));
  }

  private void extend(List<Value> values, Value guard, Value index, int depth) {
    for (int left = random.nextInt(2, 6); left > 0; left--) {
      Value a = values.getLast();
      Value b = pick(values);
      values.add(
          switch (random.nextInt(depth > 0 ? 13 : 10)) {
            case 0 -> a.add(b).mul(0.5);
            case 1 -> a.sub(b.mul(0.7));
            case 2 -> MathFunction.SIN.apply(a.mul(b));
            case 3 -> a.div(b.mul(b).add(1));
            case 4 -> a.max(b.add(0.1)).min(2);
            case 5 -> b.gt(0.1).select(b.sqrt().mul(a), a.mul(0.5));
            case 6 -> a.gt(0.1).select(a, a.like(0)).sqrt().add(b.floor());
            case 7 -> a.fma(MathFunction.TANH.apply(b), a.like(0.3));
            case 8 -> load(guard, index.add(random.nextInt(TABLE_LENGTH))).mul(a);
            case 9 -> b.gt(0).select(load(guard.and(b.gt(0)), index.add(b.mul(3).to(I64))), a);
            default -> loop(values, guard, depth - 1);
          });
    }
  }

  private Value loop(List<Value> outside, Value guard, int depth) {
    Value enter = random.nextBoolean() ? guard : guard.and(pick(outside).gt(-0.3));
    boolean onlyAdds = random.nextBoolean();
    int most = random.nextInt(1, depth > 0 ? 20 : 6);
    Value first = random.nextBoolean() ? pick(outside) : builder.constant(F64, 0);
    List<Value> end =
        builder.loop(
            enter,
            List.of(builder.constant(I64, 0), first, pick(outside)),
            (active, state) -> {
              List<Value> values = new ArrayList<>(outside);
              if (!onlyAdds) {
                values.addAll(state.subList(1, 3));
              }
              extend(values, active, state.getFirst(), depth);
              Value term = MathFunction.SIN.apply(values.getLast()).mul(0.2);
              Value other = onlyAdds ? state.get(2).sub(term) : state.get(1).mul(0.9);
              Value count = state.getFirst().add(1);
              Value again = count.lt(most).and(state.get(1).lt(1.1));
              return new FunctionBuilder.Next(
                  again, List.of(count, state.get(1).add(term), other, term.mul(state.get(1))));
            });
    return end.get(random.nextInt(1, 3)).add(end.get(random.nextInt(1, 4)).mul(0.5));
  }

  private Value load(Value guard, Value index) {
    return builder.load(guard, 0, F64, index.and(TABLE_LENGTH - 1).mul(Double.BYTES));
  }

  private Value pick(List<Value> values) {
    return values.get(random.nextInt(values.size()));
  }
}
