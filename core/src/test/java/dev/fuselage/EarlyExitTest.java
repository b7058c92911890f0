package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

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
