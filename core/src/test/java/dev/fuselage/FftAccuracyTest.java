package dev.fuselage;

import static dev.fuselage.type.DType.FLOAT32;
import static dev.fuselage.type.DType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.ExactFourier.Wide;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every way to transform a line, against the definition. */
@Tag("property")
class FftAccuracyTest {
  /** Of a longer line, so many frequencies are checked. */
  private static final int SAMPLES = 48;

  private static final FftOptions UNSCALED_INVERSE = FftOptions.DEFAULT.norm(FftNorm.FORWARD);

  /** Butterflies, summed primes, chirps, and matrices of each, on both sides of their limits. */
  static IntStream lengths() {
    return IntStream.concat(
        IntStream.rangeClosed(1, 26),
        IntStream.of(
            49, 64, 65, 113, 121, 127, 254, 1000, 1009, 2048, 2049, 2310, 4096, 4099, 4100, 8198,
            127 * 131));
  }

  @ParameterizedTest
  @MethodSource("lengths")
  void isWithinAFewRoundingsOfTheDefinition(int length) {
    ExactFourier exact = new ExactFourier(length);
    for (DType dtype : List.of(FLOAT64, FLOAT32)) {
      NdArray re = RandomKey.of(length).standardNormal(length).astype(dtype).eval();
      NdArray im = RandomKey.of(-length).standardNormal(length).astype(dtype).eval();
      NdArray points = re.add(im.mul(new Complex(0, 1))).eval();
      check(exact, points, -1, Fft.fft(points));
      check(exact, points, 1, Fft.ifft(points, UNSCALED_INVERSE));
      check(exact, re, -1, Fft.rfft(re));
      check(exact, re, -1, Fft.fft(re));
      check(exact, re, 1, Fft.ifft(re, UNSCALED_INVERSE));
      // Each point plus the conjugate of its opposite is a spectrum of real points.
      NdArray hermitian = points.add(Nd.conj(Nd.roll(points.slice("::-1"), 1))).eval();
      check(exact, hermitian, 1, Fft.irfft(hermitian, UNSCALED_INVERSE.lengths(length)));
    }
  }

  private static void check(ExactFourier exact, NdArray points, int sign, NdArray result) {
    double[] re = points.real().astype(FLOAT64).toDoubleArray();
    double[] im = points.imag().astype(FLOAT64).toDoubleArray();
    double[] gotRe = result.real().astype(FLOAT64).toDoubleArray();
    double[] gotIm = result.imag().astype(FLOAT64).toDoubleArray();
    int[] frequencies =
        gotRe.length <= SAMPLES
            ? IntStream.range(0, gotRe.length).toArray()
            : IntStream.concat(
                    IntStream.of(0, gotRe.length / 2, gotRe.length - 1),
                    new SplittableRandom(re.length).ints(SAMPLES, 0, gotRe.length))
                .toArray();
    double squares = 0;
    for (int frequency : frequencies) {
      Wide[] want = exact.frequency(re, im, frequency, sign);
      squares += Math.pow(want[0].distanceTo(gotRe[frequency]), 2);
      squares += Math.pow(want[1].distanceTo(gotIm[frequency]), 2);
    }
    // By Parseval, the norm of the points is the root mean square of the frequencies.
    double error = Math.sqrt(squares / frequencies.length) / Nd.norm(points).toDouble();
    boolean isSingle = points.real().dtype().equals(FLOAT32);
    assertThat(result.real().dtype()).isEqualTo(points.real().dtype());
    assertThat(error / (isSingle ? Math.ulp(1f) : Math.ulp(1.0)))
        .as("the error for %s, in units of the last place", points.dtype())
        .isLessThan(1 + Math.log(re.length) / 4);
  }
}
