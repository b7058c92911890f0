package dev.fuselage;

import static dev.fuselage.Nd.stack;

import dev.fuselage.internal.ufunc.Constants;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Loop bodies that between them take every way through the engine. */
public enum LoopBodies {
  DECAY(true, (_, x) -> x.sub(x.mul(0.01))),
  STEP_AS_A_NUMBER(true, (step, x) -> x.mul(0.9).add(step.mul(0.125))),
  HEAVY(true, (step, x) -> x.sin().add(x.mul(x).neg().exp()).add(step.mul(0.5).cos())),
  BRANCHING(true, (_, x) -> Nd.where(x.greater(0.5), x.mul(0.4), x.add(0.3))),
  RANDOM_WALK(
      true,
      (step, x) -> x.add(RandomKey.of(7).split(step).standardNormal(x.shape()).astype(x.dtype()))),
  BROADCAST_ROW(true, (_, x) -> x.mul(weights(x, x.shape(-1))).add(1)),
  INDEXED_BY_STEP(true, (step, x) -> x.mul(0.5).add(weights(x, 64, x.shape(-1)).get(step))),
  COLUMNS_MIXED(
      false,
      (_, x) -> {
        List<NdArray> columns = new ArrayList<>();
        for (long i = 0; i < Math.min(x.shape(-1), 3); i++) {
          columns.add(x.get(Index.ellipsis(), i).mul(x.get(Index.ellipsis(), -1 - i)).sin());
        }
        NdArray first = stack(columns, -1);
        return x.shape(-1) > 3 ? Nd.concatenate(List.of(first, x.slice("..., 3:")), -1) : first;
      }),
  ROLLED(false, (_, x) -> Nd.roll(x, 1, -1).mul(0.5).add(x.mul(0.25))),
  NORMALISED(false, (_, x) -> x.div(x.square().sum(Axes.of(-1).keepDims()).add(1))),
  PRODUCT(false, (_, x) -> x.matmul(weights(x, x.shape(-1), x.shape(-1))).div(x.shape(-1))),
  PRODUCT_WITH_A_COLUMN(
      false, (_, x) -> x.mul(0.5).add(x.matmul(weights(x, x.shape(-1), 1)).div(x.shape(-1)))),
  STENCIL_IN_PLACE(
      false,
      (_, x) -> {
        x.slice("..., 1:-1").assign(x.slice("..., :-2").add(x.slice("..., 2:")).mul(0.5));
        return x;
      }),
  WRITTEN_AT_THE_STEP(
      false,
      (step, x) -> {
        NdArray row = step.mod(x.shape(0));
        x.set(row, x.get(row.sub(1)).mul(0.5).add(1));
        return x;
      }),
  REVERSED(false, (_, x) -> x.slice("::-1")),
  SORTED(false, (_, x) -> Nd.sort(x.mul(3).sin())),
  NESTED(
      false,
      (step, x) -> Loops.repeat(3, x, (inner, y) -> y.mul(0.7).add(inner.add(step).mul(0.1))));

  private final boolean isElementWise;

  @SuppressWarnings("ImmutableEnumChecker") // they capture nothing
  private final BiFunction<NdArray, NdArray, NdArray> body;

  LoopBodies(boolean isElementWise, BiFunction<NdArray, NdArray, NdArray> body) {
    this.isElementWise = isElementWise;
    this.body = body;
  }

  boolean isElementWise() {
    return isElementWise;
  }

  public NdArray compiled(long count, NdArray initial) {
    return Loops.repeat(count, initial, body);
  }

  public NdArray unrolled(long count, NdArray initial) {
    NdArray state = initial;
    for (long step = 0; step < count; step++) {
      state = body.apply(Constants.of(step).weak(), state.copy());
    }
    return state;
  }

  private static NdArray weights(NdArray like, long... shape) {
    return RandomKey.of(3).random(shape).astype(like.dtype()).eval();
  }
}
