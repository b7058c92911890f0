package dev.fuselage.internal.random;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.Side;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.type.DType;
import org.jspecify.annotations.Nullable;

/** Random positions in a population. */
public final class Choices {

  private Choices() {}

  public static NdArray positions(
      RandomKey key,
      long population,
      boolean replace,
      @Nullable NdArray probabilities,
      long[] shape) {
    Shapes.check(shape, 1);
    long count = Shapes.size(shape);
    NdArray chances =
        probabilities == null ? null : checked(probabilities, population, replace ? 0 : count);
    if (count > population && (!replace || population == 0)) {
      throw new IllegalArgumentException(
          "cannot draw " + count + " from " + population + (replace ? "" : " without replacement"));
    }
    if (!replace) {
      // Each member waits an exponential time at its own rate, and the earliest are drawn.
      NdArray order =
          chances == null
              ? key.permutation(population)
              : Nd.argsort(key.random(population).neg().log1p().neg().div(chances));
      return order.slice(Index.to(count)).reshape(shape);
    }
    if (chances == null) {
      return key.integers(0, Math.max(population, 1), shape);
    }
    NdArray ends = chances.cumsum();
    return Nd.searchsorted(ends.div(ends.get(-1)), key.random(shape), Side.RIGHT);
  }

  private static NdArray checked(NdArray probabilities, long population, long distinct) {
    NdArray chances = Arguments.float64(probabilities, "the probabilities");
    if (chances.ndim() != 1 || chances.size() != population) {
      throw new IllegalArgumentException(
          "probabilities of shape "
              + Shapes.format(chances.shape())
              + " do not match a population of "
              + population);
    }
    double tolerance = tolerance(probabilities.dtype());
    NdArray signed =
        Parameter.within("probabilities", ">= 0", x -> x.lt(0)).checked("choice", chances);
    NdArray total =
        Parameter.satisfying(
                "probabilities that add up to 1",
                "within " + (float) tolerance,
                x -> x.sub(1).abs().le(tolerance))
            .checked("choice", chances.sum());
    NdArray spare =
        Parameter.count("(members with a chance) - (draws without replacement)")
            .checked("choice", Nd.countNonzero(chances).sub(distinct));
    // A traced check runs only if its result is used.
    return ArrayHandle.of(chances).isSymbolic()
        ? Nd.where(total.add(spare).greater(0), signed, 0)
        : chances;
  }

  /** NumPy's: the root of the precision that some values were rounded to. */
  static double tolerance(DType dtype) {
    return Math.sqrt(dtype == DType.FLOAT16 ? 0x1p-10 : dtype == DType.FLOAT32 ? 0x1p-23 : 0x1p-52);
  }
}
