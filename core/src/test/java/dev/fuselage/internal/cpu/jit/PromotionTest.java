package dev.fuselage.internal.cpu.jit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The contests here spin for set times, so only a hundredfold difference decides them. */
class PromotionTest {
  private final Promotion promotion = new Promotion();
  private volatile long vectorNanos;

  private final Contest contest =
      new Contest() {
        @Override
        public void runScalar() {
          spin(20_000);
        }

        @Override
        public void runVector() {
          spin(vectorNanos);
        }

        @Override
        public void callVector() {}
      };

  @Test
  @Timeout(60)
  void vectorCodeThatRelapsesIsSetAsideUntilItIsQuickAgain() {
    WarmUp.after(() -> promotion.start(contest));
    assertThat(promotion.isWon()).isTrue();

    vectorNanos = 2_000_000;
    promotion.start(contest);
    while (promotion.isWon()) {
      Thread.onSpinWait();
    }
    WarmUp.after(() -> vectorNanos = 0);
    assertThat(promotion.isWon()).isTrue();
  }

  private static void spin(long nanos) {
    for (long start = System.nanoTime(); System.nanoTime() - start < nanos; ) {
      Thread.onSpinWait();
    }
  }
}
