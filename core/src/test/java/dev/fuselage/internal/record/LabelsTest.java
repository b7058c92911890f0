package dev.fuselage.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LabelsTest {
  /** An operation takes the labels, and another thread may then write a new string. */
  @Test
  void labelsThatHaveGrownKeepTheirCodesInTheEarlierOnes() {
    Labels earlier = Labels.of(List.of("d", "a", "c"));
    Labels grown = earlier.plus(List.of("e", "b"));
    assertThat(grown.sorted()).containsExactly("a", "b", "c", "d", "e");
    assertThat(grown.codesIn(earlier)).containsExactly(0, 1, 2, -1, -1);
    assertThat(grown.codesIn(earlier.sorted())).containsExactly(2, 0, 1, -1, -1);
  }
}
