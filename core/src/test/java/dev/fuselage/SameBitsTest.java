package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A result depends neither on the threads nor on the tier. Other vector widths are in {@link
 * OtherJvmsTest}.
 */
@Tag("property")
class SameBitsTest {
  /**
   * A digest of the bits of sums, scans, products, functions and mixed widths, on awkward shapes.
   */
  static long digest() {
    NdArray x = RandomKey.of(5).standardNormal(301, 1003);
    NdArray single = x.astype(DType.FLOAT32);
    NdArray whole = x.view(DType.INT64).rightShift(Nd.arange(1003).mod(64)).eval();
    NdArray bytes = whole.astype(DType.INT8).eval();
    NdArray square = x.slice(":, :301");
    return Stream.of(
            x.sum(),
            x.sum(0),
            x.mul(1e3).sin().sum(1),
            single.var(),
            single.tanh().exp().mean(0),
            x.cumsum(),
            single.cumsum(1),
            x.abs().pow(x).log1p(),
            x.matmul(x.transpose()),
            Linalg.inv(square),
            Linalg.eigh(square).vectors(),
            Linalg.thinSvd(x.slice(":, :110")).u(),
            Linalg.solve(x.slice(":, :7").reshape(-1, 7, 7), Nd.ones(7)),
            Nd.bincount(x.abs().astype(DType.INT64).ravel(), x.ravel(), 9),
            x.get(x.greater(1)),
            Nd.argsort(single.ravel()),
            x.reshape(-1, 17).square().sum(1),
            single.reshape(-1, 59).argmax(1),
            whole.astype(DType.FLOAT64),
            whole.mod(1000),
            whole.floorDiv(whole.slice("::-1, ::-1")),
            whole.view(DType.UINT64).mod(1_000_003),
            bytes.add(whole.bitwiseAnd(0xfff)).astype(DType.INT16),
            bytes.view(DType.UINT8).mul(0.3).add(bytes.greater(9)),
            single.astype(DType.INT8).mul(77).rightShift(2))
        .mapToLong(result -> Arrays.hashCode(result.toDoubleArray()))
        .reduce(0, (digest, next) -> 31 * digest + next);
  }

  @Test
  void onAnyThreadsInAnyTier() {
    long expected =
        Device.cpu().withThreads(1).withSimd(Device.Simd.NEVER).call(SameBitsTest::digest);
    assertThat(Device.cpu().withThreads(5).withSimd(Device.Simd.ALWAYS).call(SameBitsTest::digest))
        .isEqualTo(expected);
    assertThat(Device.cpu().withThreads(2).withSimd(Device.Simd.AUTO).call(SameBitsTest::digest))
        .isEqualTo(expected);
  }

  @Test
  void floatSumsAreAccurateOnEveryAxis() {
    assertThat(Nd.ones(DType.FLOAT32, 20_000_000, 2).mean(0).toFloatArray()).containsOnly(1f);
    NdArray tenths = Nd.full(new long[] {2000, 2000}, 0.1, DType.FLOAT32).eval();
    for (NdArray sums : List.of(tenths.sum(0), tenths.sum(1), tenths.sum().div(2000))) {
      assertThat(sums.sub(200).abs().max().toDouble()).isLessThanOrEqualTo(4.0 * Math.ulp(200f));
    }
  }
}
