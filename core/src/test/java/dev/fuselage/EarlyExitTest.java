package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@code any} and {@code all} stop once their answer is known. These would otherwise take years.
 */
class EarlyExitTest {
  private static final NdArray ENDLESS = Nd.arange(1L << 56);

  @Test
  void anyStopsAtATrueElement() {
    assertThat(ENDLESS.equal(3_000_000).any().toBoolean()).isTrue();
  }

  @Test
  void allStopsAtAFalseElement() {
    assertThat(ENDLESS.less(3_000_000).all().toBoolean()).isFalse();
  }

  /** Lowered thresholds make each part of a row a reduction of its own. */
  @Tag("property")
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aSettledRowDoesNotStopTheOthers(int threads) {
    NdArray wanted = Nd.array(new long[] {0, -1, 99_999, 50_000, -1, 7}).reshape(6, 1);
    NdArray places = Nd.arange(100_000).on(Device.cpu().withThreads(threads));
    assertThat(places.equal(wanted).any(1).toBooleanArray())
        .containsExactly(true, false, true, true, false, true);
    assertThat(places.notEqual(wanted).all(1).toBooleanArray())
        .containsExactly(false, true, false, false, true, false);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 70_000, 2_999_999})
  void aPlanThatHasStoppedEarlyStartsAfresh(int place) {
    Program anyNegative = Program.of(x -> x.less(0).any());
    NdArray values = Nd.ones(3_000_000).eval();
    values.at(place).set(-1);
    assertThat(anyNegative.call(values).toBoolean()).isTrue();
    values.at(place).set(1);
    assertThat(anyNegative.call(values).toBoolean()).isFalse();
  }
}
