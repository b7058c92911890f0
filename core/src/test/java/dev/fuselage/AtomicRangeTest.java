package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.function.IndexAction1;
import dev.fuselage.type.DType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Atomics on elements of 32 bits, with longs that do not fit, in a kernel and outside one. */
class AtomicRangeTest {
  private static final long WRAPS_TO_FIVE = (1L << 32) + 5;

  @ParameterizedTest
  @CsvSource({"int32, true", "int32, false", "uint32, true", "uint32, false"})
  void anOperandThatIsComparedKeepsItsValue(String dtype, boolean inKernel) {
    NdArray fives = Nd.zeros(DType.named(dtype), 6).add(5).eval();
    run(
        inKernel,
        i -> {
          fives.at(0).atomicMin(Long.MAX_VALUE - i);
          fives.at(1).atomicMin(1L << 32);
          fives.at(2).atomicMax(i - (1L << 32) + 9);
          fives.at(3).compareAndSwap(WRAPS_TO_FIVE, 7);
          fives.at(4).atomicAdd(WRAPS_TO_FIVE);
          fives.at(5).atomicAdd(-1);
        });
    assertThat(fives.toLongArray()).containsExactly(5, 5, 5, 5, 10, 4);

    assertThatThrownBy(() -> run(inKernel, i -> fives.at(i).atomicMax(WRAPS_TO_FIVE)))
        .isInstanceOf(ArithmeticException.class)
        .hasMessage("an atomic update would store 4294967301, which " + dtype + " cannot hold");
    assertThatThrownBy(() -> run(inKernel, i -> fives.at(i).atomicMin(Long.MIN_VALUE)))
        .isInstanceOf(ArithmeticException.class);
    assertThat(fives.at(0).getLong()).isEqualTo(5);
  }

  private static void run(boolean inKernel, IndexAction1 body) {
    if (inKernel) {
      assertThat(Warnings.during(() -> Parallel.forEach(1, body))).isEmpty();
    } else {
      body.accept(0);
    }
  }
}
