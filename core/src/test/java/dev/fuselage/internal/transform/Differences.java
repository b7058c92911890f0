package dev.fuselage.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Checks both modes of a function of float64 or complex128 arrays against central differences. */
public final class Differences {
  private static final double STEP = 1e-5;
  private static final double TOLERANCE = 2e-6;

  private Differences() {}

  public static void check(UnaryOperator<NdArray> function, NdArray at) {
    check(x -> List.of(function.apply(x.getFirst())), List.of(at));
  }

  /** Along one seeded direction, with seeded weights for the results. */
  public static void check(UnaryOperator<List<NdArray>> function, List<NdArray> at) {
    List<NdArray> direction = noiseLike(at, 1);
    List<NdArray> ahead = function.apply(moved(at, direction, STEP));
    List<NdArray> behind = function.apply(moved(at, direction, -STEP));
    List<NdArray> weights = noiseLike(ahead, 2);
    Derivatives.Derived forward = Derivatives.jvp(function, at, direction, Masking.NONE);
    List<NdArray> tangents = Derivatives.orZeros(forward.derivatives(), forward.results());
    double scale = 1;
    for (int i = 0; i < ahead.size(); i++) {
      if (isInexact(ahead.get(i)) && ahead.get(i).size() > 0) {
        NdArray slope = ahead.get(i).sub(behind.get(i)).div(2 * STEP);
        scale = Math.max(scale, slope.abs().max().toDouble());
        assertThat(tangents.get(i).shape()).isEqualTo(slope.shape());
        assertThat(tangents.get(i).sub(slope).abs().max().toDouble())
            .as(() -> "forward mode's error, where differences give\n" + slope.format())
            .isLessThan(TOLERANCE * scale);
      }
    }
    List<NdArray> cotangents =
        Derivatives.orZeros(
            Derivatives.vjp(function, at, _ -> weights, Masking.NONE).derivatives(), at);
    assertThat(Math.abs(inner(cotangents, direction) - inner(tangents, weights)))
        .as("reverse mode's distance from forward mode")
        .isLessThan(TOLERANCE * scale);
  }

  /** The function that gives a weighted sum's gradients; checking it checks second derivatives. */
  public static UnaryOperator<List<NdArray>> gradientOf(UnaryOperator<List<NdArray>> function) {
    return at ->
        Derivatives.orZeros(
            Derivatives.vjp(function, at, results -> noiseLike(results, 3), Masking.NONE)
                .derivatives(),
            at);
  }

  private static List<NdArray> noiseLike(List<NdArray> arrays, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<NdArray> noise = new ArrayList<>();
    for (NdArray array : arrays) {
      int count = (int) array.size() * (array.dtype().isComplex() ? 2 : 1);
      NdArray reals = Nd.array(random.doubles(count, -1, 1).toArray());
      NdArray numbers = array.dtype().isComplex() ? reals.view(DType.COMPLEX128) : reals;
      noise.add(
          isInexact(array)
              ? numbers.reshape(array.shape()).astype(array.dtype())
              : Nd.zerosLike(array));
    }
    return noise;
  }

  private static List<NdArray> moved(List<NdArray> at, List<NdArray> direction, double step) {
    return IntStream.range(0, at.size())
        .mapToObj(i -> isInexact(at.get(i)) ? at.get(i).add(direction.get(i).mul(step)) : at.get(i))
        .toList();
  }

  private static double inner(List<NdArray> a, List<NdArray> b) {
    return IntStream.range(0, a.size())
        .filter(i -> isInexact(a.get(i)))
        .mapToDouble(i -> a.get(i).mul(b.get(i).conj()).real().sum().toDouble())
        .sum();
  }

  private static boolean isInexact(NdArray array) {
    return array.dtype().isFloat() || array.dtype().isComplex();
  }
}
