package dev.fuselage.internal.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import dev.fuselage.type.Length;
import dev.fuselage.type.StoredAs;
import dev.fuselage.type.StructType;
import java.time.DayOfWeek;
import org.junit.jupiter.api.Test;

class ElementCodecTest {
  record Point(int x, int y) {}

  record Sample(
      boolean on, @StoredAs("uint8") int level, char code, DayOfWeek day, Complex z, Point at) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Grid(@Length({2, 2}) short[][] cells) {}

  @Test
  void takesARecordApartAndPutsItTogether() {
    ElementCodec<Sample> codec =
        ElementCodec.of(Sample.class, StructType.of(Sample.class).packed());
    Sample sample =
        new Sample(true, 200, 'é', DayOfWeek.FRIDAY, new Complex(0, -1), new Point(-3, 4));
    assertThat(codec.encode(sample))
        .containsExactly(1, 200, 'é', 4, 0, Double.doubleToLongBits(-1), -3, 4);
    assertThat(codec.decode(codec.encode(sample))).isEqualTo(sample);
  }

  @Test
  void holdsArraysToTheirLength() {
    ElementCodec<Grid> codec = ElementCodec.of(Grid.class, StructType.of(Grid.class));
    assertThat(codec.decode(1, 2, 3, 4).cells()).isDeepEqualTo(new short[][] {{1, 2}, {3, 4}});
    assertThatThrownBy(() -> codec.encode(new Grid(new short[2][3])))
        .hasMessage("field 'cells' holds 2 items, not 3");
  }

  @Test
  void widensNumbers() {
    assertThat(ElementCodec.of(Long.class, DType.UINT32).decode(0xFFFF_FFFFL))
        .isEqualTo(4_294_967_295L);
    assertThat(ElementCodec.of(float.class, DType.FLOAT16).encode(1f)).containsExactly(0x3C00);
  }

  @Test
  void refusesWhatDoesNotSuit() {
    assertThatThrownBy(() -> ElementCodec.of(Integer.class, DType.INT64))
        .isInstanceOf(DTypeException.class);
    assertThatThrownBy(() -> ElementCodec.of(Point.class, StructType.of(Sample.class)))
        .hasMessageContaining("has the components [x, y]");
    assertThatThrownBy(() -> ElementCodec.of(DayOfWeek.class, DType.INT32).decode(7))
        .hasMessageContaining("no ordinal of enum DayOfWeek");
  }
}
