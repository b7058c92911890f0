package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.type.DType;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Loops are kept for the next call, but not the memory that they first ran on. */
class KeptLoopsTest {
  private static final List<UnaryOperator<NdArray>> OPERATIONS =
      List.of(
          x -> x.slice(":5, :7").add(1),
          x -> x.slice(":50, :70").exp().sum(0),
          x -> x.transpose().add(1),
          x -> x.exp().sum(),
          x -> x.cumsum(1),
          x -> x.cumsum(),
          x -> x.get(x.greater(-1)),
          x -> x.sub(x.max(Axes.of(1).keepDims())),
          x -> x.slice(":2, :301").matmul(x),
          x -> Nd.bincount(x.ravel().astype(DType.INT64)));

  @Test
  void holdNoArray() throws InterruptedException {
    List<WeakReference<double[]>> arrays =
        OPERATIONS.stream().map(KeptLoopsTest::useAndDrop).toList();
    for (int tries = 0; tries < 100 && !arrays.stream().allMatch(a -> a.refersTo(null)); tries++) {
      System.gc();
      Nd.wrap(new double[1]); // the register of wrapped arrays tidies itself as it is used
      Thread.sleep(10);
    }
    assertThat(arrays).map(array -> array.refersTo(null)).containsOnly(true);
  }

  private static WeakReference<double[]> useAndDrop(UnaryOperator<NdArray> operation) {
    double[] memory = new double[301 * 503];
    operation.apply(Nd.wrap(memory).reshape(301, 503)).eval();
    return new WeakReference<>(memory);
  }
}
