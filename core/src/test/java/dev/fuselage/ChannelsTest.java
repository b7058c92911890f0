package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.DType;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every short step between the lanes, of every width of element, on both sides of a class of its
 * own.
 */
@Tag("property")
class ChannelsTest {
  static Stream<DType> dtypes() {
    return Stream.of(DType.UINT8, DType.INT16, DType.FLOAT32, DType.FLOAT64);
  }

  @ParameterizedTest
  @MethodSource("dtypes")
  void stridedLanesAreTheRightElements(DType dtype) {
    int specialised = Threshold.SPECIALISED.intValue();
    for (int step : new int[] {-2, -1, 2, 3, 4, 5}) {
      for (int count : new int[] {specialised - 1, specialised, 3 * specialised + 37}) {
        // The last lane is the last element, so a load past it would fail.
        NdArray all =
            RandomKey.of(count)
                .integers(0, 100, (count - 1L) * Math.abs(step) + 1)
                .astype(dtype)
                .eval();
        double[] values = all.toDoubleArray();
        double[] expected =
            IntStream.range(0, count)
                .mapToDouble(i -> values[step > 0 ? i * step : values.length - 1 + i * step])
                .toArray();
        NdArray channel = all.slice("::" + step);

        Device.cpu()
            .withSimd(Device.Simd.ALWAYS)
            .run(
                () -> {
                  assertThat(channel.copy().toDoubleArray()).isEqualTo(expected);
                  assertThat(channel.astype(DType.FLOAT32).add(1).sub(1).toDoubleArray())
                      .isEqualTo(expected);
                  assertThat(channel.max().toDouble())
                      .isEqualTo(DoubleStream.of(expected).max().orElseThrow());
                });
      }
    }
  }
}
