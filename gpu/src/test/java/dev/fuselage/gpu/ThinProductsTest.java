package dev.fuselage.gpu;

import static dev.fuselage.gpu.Computations.data;
import static dev.fuselage.type.DType.FLOAT32;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.NdArray;
import org.junit.jupiter.api.Test;

/** Products that would leave nearly all of a tile idle are reductions. */
class ThinProductsTest {
  @Test
  void onlyMatricesAreMultipliedByTiles() {
    Components.device()
        .run(
            () -> {
              assertThat(usesTiles(data(FLOAT32, 40, 40), data(FLOAT32, 40, 40))).isTrue();
              assertThat(usesTiles(data(FLOAT32, 5000), data(FLOAT32, 5000))).isFalse();
              assertThat(usesTiles(data(FLOAT32, 500, 3, 3), data(FLOAT32, 500, 3, 1))).isFalse();
            });
  }

  private static boolean usesTiles(NdArray left, NdArray right) {
    return left.matmul(right).explain().source().contains("SPAN");
  }
}
