package dev.fuselage.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LayoutTest {
  @Test
  void aLayoutThroughPositionsHasThePlacesThatTheyCountTo() {
    SplittableRandom random = new SplittableRandom(1);
    int described = 0;
    for (int round = 0; round < 20_000; round++) {
      Layout outer =
          new Layout(random.longs(3, 1, 6).toArray(), random.longs(3, -9, 10).toArray(), 7);
      Layout positions =
          new Layout(
              random.longs(2, 1, 4).toArray(),
              random.longs(2, -7, 8).toArray(),
              random.nextLong(outer.size()));
      if (outer.through(positions) instanceof Layout inner) {
        described++;
        for (long i = 0; i < inner.size(); i++) {
          assertThat(placeOf(inner, i)).isEqualTo(placeOf(outer, placeOf(positions, i)));
        }
      }
    }
    assertThat(described).isGreaterThan(2000);
  }

  @Test
  void anAntidiagonalStepsUpOneAxisAndDownAnother() {
    Layout broadcast = new Layout(new long[] {4, 4}, new long[] {8, 0}, 0);
    assertThat(broadcast.through(new Layout(new long[] {4}, new long[] {3}, 3)))
        .isEqualTo(new Layout(new long[] {4}, new long[] {8}, 0));
  }

  private static long placeOf(Layout layout, long position) {
    long place = layout.offset();
    long rest = position;
    for (int axis = layout.rank() - 1; axis >= 0; axis--) {
      place += rest % layout.extent(axis) * layout.stride(axis);
      rest /= layout.extent(axis);
    }
    return place;
  }
}
