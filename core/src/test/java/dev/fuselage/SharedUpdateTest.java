package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.function.IndexAction1;
import org.junit.jupiter.api.Test;

/** A parallel loop whose steps read and then write one element is told so, once. */
class SharedUpdateTest {
  private static final int N = 100;

  private final double[] x = Nd.arange(N).toDoubleArray();
  private final double[] sums = new double[N];
  private final NdArray cells = Nd.zeros(N);
  private double total;

  @Test
  void aSharedElementGetsOneWarningWithItsLineAndTheCure() {
    warns(() -> Parallel.forEach(N, i -> sums[0] += x[(int) i]));
    warns(() -> Parallel.forEach(N, i -> cells.at(3).set(cells.at(3).getDouble() + i)));
    warns(() -> Parallel.forEach(N, N, (i, j) -> sums[(int) i] += j));
    warns(() -> Vec.wrap(x).forEach(value -> sums[1] = Math.max(sums[1], value)));
    warns(() -> Parallel.forEach(N, i -> total += i));
  }

  @Test
  void soDoMoreStepsThanThereAreElements() {
    long[] bins = new long[4];
    warns(() -> Parallel.forEach(N, i -> bins[(int) x[(int) i] % 4]++));
  }

  @Test
  void soDoUpdatesUnderAConditionOrInALoop() {
    IndexAction1 count =
        i -> {
          if (x[(int) i] > 3) {
            sums[0]++;
          }
        };
    IndexAction1 greatest =
        i -> {
          if (x[(int) i] > sums[0]) {
            sums[0] = x[(int) i];
          }
        };
    IndexAction1 columns =
        i -> {
          for (int column = 0; column < sums.length; column++) {
            sums[column] += i;
          }
        };
    for (IndexAction1 body : new IndexAction1[] {count, greatest, columns}) {
      assertThat(Warnings.during(() -> Parallel.forEach(1, body))).as("one step").isEmpty();
      assertThat(Warnings.during(() -> Parallel.forEach(N, body))).hasSize(1);
    }
  }

  @Test
  void elementsThatAStepHasToItselfGetNone() {
    int[] order = Nd.flip(Nd.arange(N)).toIntArray();
    isSilent(i -> sums[(int) i] += x[0]);
    isSilent(i -> sums[order[(int) i]]++);
    isSilent(i -> cells.at(0).atomicAdd(x[(int) i]));
    isSilent(_ -> sums[0] = 1);
    isSilent(
        i -> {
          if (i == N - 1) {
            sums[0] += 1;
          }
        });
    isSilent(
        i -> {
          for (int k = 0; k < x.length; k++) {
            sums[(int) i] += x[k];
          }
        });
    isSilent(
        i -> {
          for (long k = i; k < sums.length; k += N) {
            sums[(int) k] *= 2;
          }
        });
    assertThat(Warnings.during(() -> Parallel.forEach(N, 1, (i, j) -> sums[(int) i] += j)))
        .isEmpty();
  }

  private static void isSilent(IndexAction1 body) {
    assertThat(Warnings.during(() -> Parallel.forEach(N, body))).isEmpty();
  }

  private static void warns(Runnable loop) {
    int line = new Throwable().getStackTrace()[1].getLineNumber();
    assertThat(Warnings.during(loop))
        .singleElement()
        .asString()
        .contains("SharedUpdateTest.java:" + line + " ", "atomicAdd", "reduce");
    assertThat(Warnings.during(loop)).as("the second time").isEmpty();
  }
}
