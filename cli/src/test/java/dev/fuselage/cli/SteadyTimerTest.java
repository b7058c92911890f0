package dev.fuselage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class SteadyTimerTest {
  private double nowMillis;

  /** Times, on a simulated clock, a call whose cost depends on when it starts. */
  private Timing time(DoubleUnaryOperator costAt) {
    return SteadyTimer.time(
        () -> nowMillis += costAt.applyAsDouble(nowMillis), () -> (long) (nowMillis * 1e6));
  }

  @Test
  void reportsTheFirstCallApartFromTheRest() {
    assertThat(time(now -> now == 0 ? 900 : 10)).isEqualTo(new Timing(900, 10, 401, true));
  }

  @Test
  void outlastsASlowTierThatLooksSteady() {
    assertThat(time(now -> now < 3500 ? 20 : 10).medianMillis()).isEqualTo(10);
  }

  @Test
  void goesOnWhileTheTimeStillFalls() {
    Timing timing = time(now -> Math.max(10, 100 - now / 80));
    assertThat(timing.medianMillis()).isEqualTo(10);
    assertThat(timing.steady()).isTrue();
  }

  @Test
  void givesUpOnATimeThatNeverSettles() {
    Timing timing = time(now -> 1 + now / 100);
    assertThat(timing.toText()).contains("before the time was steady");
    assertThat(nowMillis).isBetween(20_000.0, 22_000.0);
  }

  @Test
  void repeatsAVerySlowCallOnce() {
    assertThat(time(now -> now == 0 ? 90_000 : 60_000))
        .isEqualTo(new Timing(90_000, 60_000, 2, false));
  }
}
