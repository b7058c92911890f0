package dev.fuselage.gpu;

import static dev.fuselage.gpu.Computations.data;
import static dev.fuselage.type.DType.COMPLEX128;
import static dev.fuselage.type.DType.COMPLEX64;
import static dev.fuselage.type.DType.FLOAT32;
import static dev.fuselage.type.DType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Device;
import dev.fuselage.Fft;
import dev.fuselage.FftNorm;
import dev.fuselage.FftOptions;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** A device's transforms are as accurate as the CPU's. Few lengths, as each radix is a kernel. */
class FourierTest {
  private static final FftOptions COLUMNS = FftOptions.DEFAULT.axes(0).norm(FftNorm.ORTHO);

  @Test
  void aLongLineKeepsItsPrecision() {
    compare(() -> Fft.fft(complex(COMPLEX64, 1 << 20)));
    compare(() -> Fft.ifft(complex(COMPLEX128, 3 << 12)));
  }

  @Test
  void takesAnyAxisOfAView() {
    compare(() -> Fft.ifft(complex(COMPLEX64, 256, 7).slice("::-1, 1::2"), COLUMNS));
    compare(() -> Fft.fft(complex(COMPLEX64, 1, 5), COLUMNS));
  }

  @Test
  void takesRealLinesOfEitherParity() {
    compare(() -> Fft.rfft(data(FLOAT32, 3, 512)));
    compare(() -> Fft.irfft(complex(COMPLEX64, 3, 257)));
    compare(() -> Fft.rfft(data(FLOAT32, 4, 3)));
    compare(() -> Fft.irfft(complex(COMPLEX64, 4, 2), 3));
  }

  @Test
  void takesALargePrimeByAChirp() {
    compare(() -> Fft.fft(complex(COMPLEX64, 127, 3), COLUMNS));
  }

  @Test
  void singlePrecisionNeedsNeitherDoublesNorTheHost() {
    Components.device()
        .run(
            () -> {
              var plan = Fft.irfft(Fft.rfft(data(FLOAT32, 254))).explain();
              assertThat(plan.source()).contains("f32").doesNotContain("f64");
              assertThat(plan.toString()).contains("launches").doesNotContain("on the host");
            });
  }

  private static NdArray complex(DType dtype, long... shape) {
    NdArray parts = Device.cpu().call(() -> data(FLOAT64, shape));
    return parts
        .add(Nd.roll(parts, 1).mul(new Complex(0, 1)))
        .astype(dtype)
        .eval()
        .on(Device.current());
  }

  private static void compare(Supplier<NdArray> computation) {
    NdArray expected = Device.cpu().call(() -> computation.get().eval());
    NdArray actual = Components.device().call(() -> computation.get().eval()).on(Device.cpu());
    assertThat(actual.dtype()).isEqualTo(expected.dtype());
    assertThat(actual.shape()).isEqualTo(expected.shape());
    double ulp = expected.real().dtype().equals(FLOAT32) ? Math.ulp(1f) : Math.ulp(1.0);
    assertThat(Nd.norm(actual.sub(expected)).toDouble())
        .isLessThan(4 * ulp * Nd.norm(expected).toDouble());
  }
}
