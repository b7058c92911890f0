package dev.fuselage;

import static dev.fuselage.type.DType.COMPLEX128;
import static dev.fuselage.type.DType.COMPLEX64;
import static dev.fuselage.type.DType.FLOAT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.error.MemoryLimitException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** NumPy's rules for transforms. The script module compares their values with NumPy's own. */
class FftTest {
  private static final FftOptions DEFAULT = FftOptions.DEFAULT;

  @Test
  void realInputToSeveralAxesIsAsIfItWereComplex() {
    NdArray real = RandomKey.of(1).random(3, 50, 2, 45).eval();
    NdArray complex = real.astype(COMPLEX128);
    for (FftOptions options :
        new FftOptions[] {
          DEFAULT, DEFAULT.axes(3, 1), DEFAULT.axes(1, 0, 3).lengths(-1, 5, 40), DEFAULT.axes(1, 1)
        }) {
      assertClose(Fft.fftn(real, options), Fft.fftn(complex, options));
      assertClose(Fft.ifftn(real, options), Fft.ifftn(complex, options));
    }
  }

  @Test
  void everyInverseUndoesItsTransformUnderEveryNorm() {
    NdArray real = RandomKey.of(2).random(4, 5, 6).eval();
    for (FftNorm norm : FftNorm.values()) {
      FftOptions options = DEFAULT.norm(norm);
      assertClose(Fft.ifft2(Fft.fft2(real, options), options), real);
      assertClose(Fft.irfft2(Fft.rfft2(real, options), options), real);
      assertClose(Fft.irfftn(Fft.rfftn(real, options), options), real);
      assertClose(Fft.hfft(Fft.ihfft(real, options), options), real);
    }
  }

  @Test
  void aProgramKeepsForwardAndInversePlansApart() {
    NdArray points = RandomKey.of(3).random(70_000).astype(COMPLEX128).eval();
    NdArray there = Program.of(a -> Fft.fft(a)).call(points);
    assertClose(Program.of(a -> Fft.ifft(a)).call(there), points);
    assertClose(Fft.ifft(there), points);
  }

  @Test
  void aTransformKeepsTheValuesOfItsCall() {
    NdArray points = Nd.ones(5000).copy().eval();
    NdArray spectrum = Fft.rfft(points);
    points.assign(0);
    assertThat(spectrum.real().at(0).getDouble()).isEqualTo(5000);
  }

  @Test
  void anEmptyBatchOrAPaddedEmptyLineIsNoError() {
    NdArray none = Fft.rfft(Nd.zeros(FLOAT32, 0, 8)).eval();
    assertThat(none.shape()).containsExactly(0, 5);
    assertThat(none.dtype()).isEqualTo(COMPLEX64);
    assertClose(Fft.fft(Nd.zeros(2, 0), 3), Nd.zeros(2, 3));
  }

  @Test
  void refusesWhatHasNoTransform() {
    NdArray matrix = Nd.ones(2, 3);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Fft.fft(matrix, 0))
        .withMessageContaining("data points (0)");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Fft.fft(matrix, DEFAULT.axes(0, 1)))
        .withMessageContaining("one axis, not 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Fft.fft2(matrix, DEFAULT.lengths(4)))
        .withMessageContaining("1 lengths for 2 axes");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Fft.fft2(Nd.ones(3)))
        .withMessageContaining("out of bounds");
    assertThatThrownBy(() -> Fft.rfft(matrix.astype(COMPLEX64))).isInstanceOf(DTypeException.class);
    assertThatThrownBy(() -> Fft.fft(matrix, 1L << 50).eval())
        .isInstanceOf(MemoryLimitException.class);
  }

  @Test
  void aFastLengthIsTheNextWithSmallFactors() {
    for (int largest : new int[] {2, 5, 11}) {
      for (long target = 1; target < 1500; target++) {
        assertThat(Fft.nextFastLength(target, largest))
            .isEqualTo(
                LongStream.iterate(target, n -> n + 1)
                    .filter(n -> isSmooth(n, largest))
                    .findFirst()
                    .orElseThrow());
      }
    }
    assertThat(Fft.nextFastLength((1L << 56) - 1)).isEqualTo(1L << 56);
    assertThatIllegalArgumentException().isThrownBy(() -> Fft.nextFastLength(Long.MAX_VALUE));
  }

  private static boolean isSmooth(long number, int largest) {
    long rest = number;
    for (int factor = 2; factor <= largest; factor++) {
      while (rest % factor == 0) {
        rest /= factor;
      }
    }
    return rest == 1;
  }

  private static void assertClose(NdArray actual, NdArray expected) {
    assertThat(actual.shape()).isEqualTo(expected.shape());
    assertThat(actual.sub(expected).abs().max().toDouble()).isLessThan(1e-10);
  }
}
