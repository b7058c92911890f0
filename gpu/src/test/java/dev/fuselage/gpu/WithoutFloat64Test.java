package dev.fuselage.gpu;

import static dev.fuselage.internal.scalar.ScalarType.F32;
import static dev.fuselage.internal.scalar.ScalarType.F64;
import static dev.fuselage.internal.scalar.ScalarType.I32;
import static dev.fuselage.internal.scalar.ScalarType.I64;
import static dev.fuselage.type.DType.FLOAT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.error.DeviceException;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** A device without float64 gives the CPU's bits for every narrower result. */
class WithoutFloat64Test {
  private static final double[] EDGES = {
    0,
    1,
    0x1p31,
    0x1p63,
    0x1p-150,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    1 / 0.0,
    0 / 0.0
  };

  private final Device device = StandIn.OPENCL.newDevice();
  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void trigonometryOfEveryMagnitude() {
    NdArray angles = Nd.array(random.ints(4000).toArray()).view(FLOAT32);
    SkeletonsTest.compare(device, () -> angles.sin().add(angles.cos()).mul(angles.tan()));
  }

  @Test
  void meansAndDeviations() {
    // A mean that is whole keeps the sums exact in any order, and dividing them by 50 is not.
    NdArray half = Computations.data(FLOAT32, 30, 25);
    NdArray rows = Nd.concatenate(List.of(half, half.negative().add(6)), 1).eval();
    SkeletonsTest.compare(device, () -> rows.std(1));
  }

  @Test
  void randomStreams() {
    RandomKey key = RandomKey.of(1);
    SkeletonsTest.compare(
        device, () -> key.random(FLOAT32, 999).add(key.standardNormal(999).astype(FLOAT32)));
  }

  @Test
  void integerResultsWhoseSetUpIsInFloat64() {
    NdArray chances = Nd.array(new float[] {0.25f, 0.125f, 0.625f});
    SkeletonsTest.compare(
        device,
        () ->
            Nd.histogram(RandomKey.of(1).choice(Nd.arange(3), true, chances, 99), 7, 0, 2, null)
                .counts());
  }

  @Test
  void everyPrimitiveIsExact() {
    double[] a = numbers();
    double[] b = numbers();
    double[] c = numbers();
    for (int i = 0; i < a.length; i += 4) {
      b[i] = -a[i] + random.nextInt(-2, 3) * Math.ulp(a[i]);
      c[i + 1] = -a[i + 1] * b[i + 1];
      c[i + 2] = Math.scalb(a[i + 2] * b[i + 2], random.nextInt(-130, 130));
    }
    ScalarFunction chosen =
        ScalarFunction.of(List.of(I64, F64, F64, F64), (_, x) -> List.of(primitive(x)));
    List<NdArray> operands =
        List.of(Nd.arange(20).reshape(-1, 1), Nd.array(a), Nd.array(b), Nd.array(c));
    SkeletonsTest.compare(
        device,
        () ->
            Forms.map(
                DType.INT64,
                chosen,
                operands.stream().map(it -> it.broadcastTo(20, a.length)).toList()));
  }

  @Test
  void aFloat64ResultIsRefusedUnlessItIsACast() {
    NdArray x = Nd.array(new float[] {0.1f, 2}).on(device);
    assertThat(x.toDoubleArray()).containsExactly(0.1f, 2);
    assertThat(x.mean().explain().toString()).contains("float64 emulated");
    assertThat(x.sum().explain().toString()).doesNotContain("emulated");
    assertThatThrownBy(() -> x.astype(DType.FLOAT64).exp().toDoubleArray())
        .isInstanceOf(DeviceException.class)
        .hasMessageContaining("Modest has no float64");
  }

  /** The bits of the primitive that the first argument chooses, with all NaNs as one. */
  private static Value primitive(List<Value> x) {
    Value a = x.get(1);
    Value b = x.get(2);
    List<Value> all =
        new ArrayList<>(
            List.of(a.add(b), a.sub(b), a.mul(b), a.div(b), a.rem(b), a.neg(), a.abs()));
    all.addAll(List.of(a.min(b), a.max(b), a.sqrt(), a.fma(b, x.get(3)), a.to(F32).to(F64)));
    all.addAll(List.of(a.bits().to(F64), a.bits().to(I32).to(F64)));
    all.addAll(List.of(a.to(I32), a.to(I64), a.eq(b), a.ne(b), a.lt(b), a.le(b)));
    Value result = x.getFirst();
    for (int i = 0; i < all.size(); i++) {
      Value one = all.get(i);
      Value bits =
          one.type() == F64 ? one.isNaN().select(result.like(-1), one.bits()) : one.to(I64);
      result = x.getFirst().eq(i).select(bits, result);
    }
    return result;
  }

  private double[] numbers() {
    return DoubleStream.generate(() -> random.nextBoolean() ? magnitude() : -magnitude())
        .limit(20_000)
        .toArray();
  }

  /** Few digits make ties, and close exponents make sums that need rounding. */
  private double magnitude() {
    long digits = random.nextLong() >>> 12 & -1L << (random.nextBoolean() ? 0 : random.nextInt(53));
    long exponent =
        switch (random.nextInt(4)) {
          case 0 -> random.nextInt(2047);
          case 1 -> random.nextInt(3);
          default -> random.nextInt(990, 1090);
        };
    return random.nextInt(8) == 0
        ? EDGES[random.nextInt(EDGES.length)]
        : Double.longBitsToDouble(exponent << 52 | digits);
  }
}
