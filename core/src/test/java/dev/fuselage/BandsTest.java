package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.fuselage.internal.memory.Threshold;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The steps of a stencil run together on bands of rows, and give what they give one at a time. */
@Tag("property")
class BandsTest {
  private static final List<UnaryOperator<NdArray>> STEPS =
      List.of(
          a ->
              written(
                  a,
                  "1:-1, 1:-1",
                  a.slice(":-2, 1:-1").add(a.slice("2:, 1:-1")).add(a.slice("1:-1, :-2")).mul(0.3)),
          a -> written(a, "2:, :", a.slice(":-2, :").mul(0.5).add(a.slice("2:, :"))),
          a -> written(a, ":-1, 3:", a.slice("1:, :-3").sub(a.slice(":-1, 3:"))),
          a -> written(a, "1:, :", a.slice(":-1, ::-1").sin()),
          a -> a.sub(a.mean(Axes.of(1).keepDims())),
          a -> Nd.roll(a, 1, 0).add(a).mul(0.5));

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomStepsGiveTheSameTogether(int seed) {
    Random random = new Random(seed * 7919L);
    int columns = 5 + random.nextInt(Threshold.areLowered() ? 20 : 150);
    NdArray start =
        RandomKey.of(seed)
            .random((Threshold.areLowered() ? 6000 : 90_000) / columns + random.nextInt(9), columns)
            .eval();
    NdArray together = start.copy();
    NdArray apart = start.copy();
    int kinds = 1 + random.nextInt(STEPS.size());
    for (int step = 2 + random.nextInt(8); step > 0; step--) {
      UnaryOperator<NdArray> next = STEPS.get(random.nextInt(kinds));
      together = next.apply(together);
      apart = next.apply(apart).eval();
    }
    assertThat(together.toDoubleArray()).isEqualTo(apart.toDoubleArray());
  }

  @Test
  void fiveStepsStoreOneGrid() {
    assumeFalse(Threshold.areLowered(), "a lowered limit on depth evaluates the steps early");
    NdArray grid = RandomKey.of(1).random(800, 200).eval().copy();
    for (int step = 0; step < 5; step++) {
      STEPS.getFirst().apply(grid);
    }
    assertThat(grid.explain().kernelCount()).isOne();
    assertThat(grid.explain().bytesStored()).isEqualTo(8 * grid.size());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {":400, 299::-1", "399::-1, :300", "::2, :300", "3:403, 5:305", ":400, ::2"})
  void aProgramWritesItsBandsIntoAnyView(String where) {
    NdArray rows = RandomKey.of(1).random(400, 300).eval();
    UnaryOperator<NdArray> centre = a -> a.sub(a.max(Axes.of(1).keepDims()));
    NdArray into = Nd.zeros(800, 600);
    Program.of(a -> centre.apply(a)).callInto(into.slice(where), rows);
    assertThat(into.toDoubleArray())
        .isEqualTo(written(Nd.zeros(800, 600), where, centre.apply(rows).eval()).toDoubleArray());
  }

  private static NdArray written(NdArray array, String where, NdArray values) {
    array.slice(where).assign(values);
    return array;
  }
}
