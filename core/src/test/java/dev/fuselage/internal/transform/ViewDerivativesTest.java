package dev.fuselage.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The transposes of views and writes, on both sides of each way in which terms are added up. */
class ViewDerivativesTest {
  @Test
  void randomViewsAndWritesAgreeWithDifferences() {
    for (int seed = 0; seed < 60; seed++) {
      long fixed = seed;
      NdArray reals = noise(seed, 4, 6, seed % 4 == 0 ? 10 : 5);
      UnaryOperator<List<NdArray>> function =
          x -> List.of(viewsAndWrites(x.getFirst(), new SplittableRandom(fixed)));
      List<NdArray> at = List.of(seed % 4 == 0 ? reals.view(DType.COMPLEX128) : reals);
      Differences.check(seed % 5 == 0 ? Differences.gradientOf(function) : function, at);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 9, 10, 32, 33, 79, 80})
  void windowsOfAnyWidth(long width) {
    Differences.check(x -> Nd.slidingWindowView(x, width).sin(), noise(1, 80));
    Differences.check(
        x -> Nd.slidingWindowView(x.slice("::-1"), width).slice("::2").sin(), noise(1, 80));
  }

  @ParameterizedTest
  @ValueSource(longs = {3, 5, 6})
  void squareWindows(long width) {
    Differences.check(x -> Nd.slidingWindowView(x, width, width).sin(), noise(2, 14, 15));
  }

  /** Each prefix overlaps all the others, so cells would need slices beyond any bound. */
  @ParameterizedTest
  @ValueSource(ints = {10, 70})
  void manySlicesThatOverlap(int count) {
    Differences.check(
        x ->
            IntStream.rangeClosed(1, count)
                .mapToObj(end -> x.slice(":" + end).sum().mul(end))
                .reduce(NdArray::add)
                .orElseThrow(),
        noise(3, count));
  }

  @Test
  void complexNumbersAndPairsOfRealsAreViewsOfOneAnother() {
    Differences.check(
        x -> x.view(DType.COMPLEX128).square().view(DType.FLOAT64).sin(), noise(4, 6));
    Differences.check(
        x -> {
          NdArray z = x.view(DType.COMPLEX128).square();
          z.view(DType.FLOAT64).slice("1:4").assign(x.slice(":3").sin());
          z.imag().slice("-1:").assign(2);
          return z.square();
        },
        noise(5, 8));
  }

  @Test
  void aSelectionByAKnownMask() {
    NdArray mask = noise(6, 3, 4).greater(0);
    Differences.check(x -> x.sin().get(mask).cumsum(0), noise(7, 3, 4));
    Differences.check(x -> x.get(mask).square().sum(), noise(7, 3, 4));
  }

  @Test
  void sharedAndBatchedMatrices() {
    for (long[] right : new long[][] {{4, 2}, {2, 4, 2}, {3, 1, 4, 2}, {4}}) {
      Differences.check(
          x -> List.of(x.get(0).matmul(x.get(1)).sin()),
          List.of(noise(8, 2, 3, 4), noise(9, right)));
    }
    Differences.check(
        x -> List.of(x.get(0).matmul(x.get(1)).sin()), List.of(noise(8, 3, 4), noise(9, 2, 4, 5)));
  }

  @Test
  void floatsThatTravelAsIntegersAreRefused() {
    List<UnaryOperator<NdArray>> disguises =
        List.of(
            x -> x.view(DType.INT64).add(1).view(DType.FLOAT64),
            x -> x.view(DType.FLOAT32),
            x -> {
              NdArray words = Nd.zeros(DType.INT64, 2);
              words.view(DType.FLOAT64).assign(x);
              return words.view(DType.FLOAT64);
            },
            x -> {
              NdArray words = Nd.zeros(DType.INT64, 2);
              words.view(DType.FLOAT64).assign(x);
              return words.copy().view(DType.FLOAT64);
            });
    for (UnaryOperator<NdArray> disguise : disguises) {
      Program sum = Program.of(x -> disguise.apply(x).sum());
      assertThatThrownBy(() -> sum.grad().call(Nd.ones(2)))
          .isInstanceOf(NotDifferentiableException.class)
          .hasMessageContaining("view of another dtype");
    }
    Program signs = Program.of(x -> Nd.where(x.view(DType.INT64).less(0), x.mul(2), x).sum());
    assertThat(signs.grad().call(new double[] {-1, 1}).toDoubleArray()).containsExactly(2, 1);
  }

  private static NdArray viewsAndWrites(NdArray x, SplittableRandom random) {
    NdArray y = x.sin();
    NdArray total = Nd.zeros();
    for (int step = 0; step < 4; step++) {
      NdArray target = slice(y, random);
      switch (random.nextInt(4)) {
        case 0 -> target.assign(slice(x, random).mean());
        case 1 -> target.mulAssign(Nd.flip(target));
        case 2 -> target.assign(0.5);
        default -> y = Nd.concatenate(List.of(y.slice("1:"), x.slice(":1")), 0);
      }
      for (int read = random.nextInt(4); read >= 0; read--) {
        NdArray view = view(random.nextBoolean() ? y : x, random);
        total = total.add(view.mul(noise(read, view.shape())).sum().sin());
      }
    }
    return total;
  }

  private static NdArray view(NdArray array, SplittableRandom random) {
    return switch (random.nextInt(7)) {
      case 0 -> slice(array.reshape(-1), random);
      case 1 -> slice(array.reshape(10, 12), random);
      case 2 -> slice(array, random).transpose();
      case 3 -> array.reshape(12, 10).diagonal();
      case 4 -> array.slice(":, :1").broadcastTo(2, 4, 3, 5);
      case 5 -> slice(Nd.slidingWindowView(array, 2, 2, 3), random);
      default -> slice(array, random);
    };
  }

  private static NdArray slice(NdArray array, SplittableRandom random) {
    List<String> forms = List.of(":", ":", "1:", ":-1", "::2", "::-1", "-1::-2", "1:2");
    List<String> entries = new ArrayList<>();
    while (entries.size() < array.ndim()) {
      entries.add(forms.get(random.nextInt(forms.size())));
    }
    return array.slice(String.join(", ", entries));
  }

  private static NdArray noise(long seed, long... shape) {
    int size = (int) Shapes.size(shape);
    return Nd.array(new SplittableRandom(seed).doubles(size, -1, 1).toArray()).reshape(shape);
  }
}
