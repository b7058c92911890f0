package dev.fuselage;

import static dev.fuselage.type.DType.FLOAT32;
import static dev.fuselage.type.DType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A line's transform has the same bits whatever lies beside it, wherever it is, on any threads. */
@Tag("property")
class FftBitsTest {
  private static final Device SCALARS = Device.cpu().withSimd(Device.Simd.NEVER).withThreads(1);
  private static final Device VECTORS = Device.cpu().withSimd(Device.Simd.ALWAYS).withThreads(3);

  @ParameterizedTest
  @CsvSource({
    "2, 301", "21, 37", "40, 70", "88, 19", "254, 9", "390, 2", "1000, 2", "1024, 5", "1408, 2",
    "4200, 5", "4099, 1"
  })
  void aBatchOfVectorsGivesTheBitsOfOneScalarLine(int length, int lines) {
    for (DType dtype : List.of(FLOAT64, FLOAT32)) {
      NdArray real = RandomKey.of(length).standardNormal(lines, length).astype(dtype).eval();
      NdArray complex = real.add(real.slice(":, ::-1").mul(new Complex(0, 0.5))).eval();
      compare(complex, Fft::ifft);
      compare(real, Fft::rfft);
      compare(complex, (a, options) -> Fft.irfft(a, options.lengths(length)));
    }
  }

  @Test
  void nativeMemoryGivesTheBitsOfTheHeap() {
    NdArray values = RandomKey.of(1).standardNormal(3, 6000).eval();
    try (Arena arena = Arena.ofConfined()) {
      NdArray foreign = Nd.wrap(arena.allocate(values.size() * Double.BYTES, 8), FLOAT64, 3, 6000);
      foreign.assign(values);
      assertThat(bits(Fft.rfft(foreign))).isEqualTo(bits(Fft.rfft(values)));
      FftOptions columns = FftOptions.DEFAULT.axes(0);
      assertThat(bits(Fft.rfft(foreign, columns))).isEqualTo(bits(Fft.rfft(values, columns)));
    }
  }

  @Test
  void nanStaysInItsOwnLine() {
    NdArray lines = Nd.ones(9, 16).copy();
    lines.at(4, 3).set(Double.NaN);
    NdArray isSpoilt = VECTORS.call(() -> Nd.isnan(Fft.rfft(lines)).any(1).eval());
    assertThat(Nd.flatnonzero(isSpoilt).toLongArray()).containsExactly(4);
  }

  private static void compare(NdArray rows, BiFunction<NdArray, FftOptions, NdArray> transform) {
    FftOptions alongRows = FftOptions.DEFAULT.norm(FftNorm.ORTHO);
    NdArray all = transform.apply(rows.on(SCALARS), alongRows).eval();
    long[] expected = bits(all);
    assertThat(bits(transform.apply(rows.slice("-1").on(VECTORS), alongRows)))
        .isEqualTo(bits(all.slice("-1")));
    assertThat(bits(transform.apply(rows.on(VECTORS), alongRows))).isEqualTo(expected);
    NdArray columns = rows.transpose().copy().eval().on(VECTORS);
    assertThat(bits(transform.apply(columns, alongRows.axes(0)).transpose())).isEqualTo(expected);
    NdArray backwards = rows.slice("::-1, ::-1").copy().eval().slice("::-1, ::-1").on(VECTORS);
    assertThat(bits(transform.apply(backwards, alongRows))).isEqualTo(expected);
  }

  private static long[] bits(NdArray array) {
    NdArray parts = Nd.stack(array.eval().real(), array.imag()).on(SCALARS);
    return parts.astype(FLOAT64).view(DType.INT64).toLongArray();
  }
}
