package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Work gives the same bits at the call, lazily, in a program and from native memory. */
@Tag("property")
class ShortPathTest {
  private static final List<DType> DTYPES =
      List.of(
          DType.FLOAT64,
          DType.FLOAT64,
          DType.FLOAT32,
          DType.FLOAT32,
          DType.FLOAT16,
          DType.COMPLEX128,
          DType.INT64,
          DType.INT32,
          DType.UINT8);

  private static final List<BinaryOperator<NdArray>> OPERATIONS =
      List.of(
          (a, b) -> a.mul(b).add(3),
          (a, b) -> Nd.where(a.real().less(b.real()), a, b.get(0)),
          (a, b) -> a.astype(DType.FLOAT32).mul(0.01).exp().add(b.slice(":, :1")),
          (a, b) -> a.transpose().copy(),
          (a, b) -> a.sum(),
          (a, b) -> a.sum(0),
          (a, b) -> a.sum(1),
          (a, b) -> a.transpose().sum(),
          (a, b) -> a.mul(b).sum(1),
          (a, b) -> a.real().mul(0.01).tanh().mean(0),
          (a, b) -> a.var(),
          (a, b) -> a.sub(a.mean(Axes.of(1).keepDims())).square().sum(1),
          (a, b) -> Nd.stack(List.of(a, b, a), 1).sum(Axes.of(0, 2)),
          (a, b) -> Nd.stack(List.of(a, b, a), 2).sum(1),
          (a, b) -> a.real().max(0),
          (a, b) -> a.real().greater(b.real()).any(1),
          (a, b) -> a.real().argmax(),
          (a, b) -> a.real().argmin(0),
          (a, b) -> a.real().argmax(1),
          (a, b) -> a.cumsum(0),
          (a, b) -> a.add(b).cumsum(1),
          (a, b) -> a.get(a.real().greater(b.real())).sum(),
          (a, b) -> a.get(b.real().argmax(0)),
          (a, b) -> a.get(0).get(b.real().argmin(1).sub(a.shape(1)).astype(DType.INT32)),
          (a, b) -> Nd.concatenate(List.of(a, b.mul(2)), 1),
          (a, b) -> Nd.sort(a.real(), 0),
          (a, b) -> a.matmul(b.get(0)),
          (a, b) -> b.slice(":, 0").matmul(a),
          (a, b) -> a.ravel().matmul(b.ravel()),
          (a, b) -> a.slice(":40, :70").matmul(b.slice(":40, :70").transpose()),
          (a, b) -> a.slice(":70, :40").transpose().matmul(b.slice(":70, :40")),
          (a, b) -> Nd.convolve(a.ravel(), b.get(0).slice(":40"), ConvolveMode.SAME),
          (a, b) -> updated(a.copy(), b));

  static IntStream seeds() {
    return IntStream.range(0, 6 * OPERATIONS.size());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyWayGivesTheSameBits(int seed) {

    Random random = new Random(seed * 7919L);
    BinaryOperator<NdArray> operation = OPERATIONS.get(seed % OPERATIONS.size());
    DType dtype = DTYPES.get(random.nextInt(DTYPES.size()));
    long size = sizeNearAThreshold(random);
    long rows = Math.min(size, new long[] {1, 2, 4, 15, 16, 17, 33, 600}[random.nextInt(8)]);
    long[] shape =
        random.nextBoolean() ? new long[] {rows, size / rows} : new long[] {size / rows, rows};
    NdArray a = sample(random, dtype, shape);
    NdArray b = sample(random, dtype, shape);

    byte[] planned = bytesOf(Program.of(operation::apply).call(a, b));
    assertThat(bytesOf(operation.apply(a, b))).isEqualTo(planned);
    assertThat(bytesOf(Device.cpu().alwaysLazy().call(() -> operation.apply(a, b))))
        .isEqualTo(planned);

    try (Arena arena = Arena.ofConfined()) {
      NdArray outside = Nd.wrap(arena.allocate(a.size() * dtype.byteSize(), 8), dtype, shape);
      outside.assign(a);
      byte[] dense = bytesOf(operation.apply(a.copy().eval(), b));
      assertThat(bytesOf(operation.apply(outside, b))).isEqualTo(dense);
      assertThat(bytesOf(Program.of(operation::apply).call(outside, b))).isEqualTo(dense);
    }
  }

  private static NdArray updated(NdArray target, NdArray values) {
    target.slice("1:").addAssign(target.slice(":-1"));
    target.slice(":, ::-1").mulAssign(values.get(0));
    target.set(values.real().less(9), 5);
    return target;
  }

  /** Small, either side of small, or either side of where plans begin. */
  private static long sizeNearAThreshold(Random random) {
    long small = Threshold.areLowered() ? 12 : 1024;
    long middling = Threshold.areLowered() ? 48 : 65_536;
    return switch (random.nextInt(6)) {
      case 0, 1 -> 1 + random.nextLong(small);
      case 2 -> small + random.nextLong(-1, 2);
      case 3, 4 -> random.nextLong(small, Math.min(middling, 9 * small));
      default -> middling + random.nextLong(-2, 2);
    };
  }

  /** Stored numbers of many sizes, in a view that is dense, strided, reversed or transposed. */
  private static NdArray sample(Random random, DType dtype, long[] shape) {
    int kind = random.nextInt(5);
    long[] whole = kind == 3 ? new long[] {shape[1], shape[0]} : shape.clone();
    whole[1] *= kind == 1 ? 2 : 1;
    Rng rng = Nd.defaultRng(random.nextLong(1000));
    NdArray numbers = rng.random(whole).pow(4).mul(40);
    if (dtype.isComplex()) {
      numbers = numbers.add(rng.random(whole).mul(new Complex(0, 1)));
    }
    NdArray stored = numbers.astype(dtype).eval();
    return switch (kind) {
      case 1 -> stored.slice(":, 1::2");
      case 2 -> stored.slice("::-1");
      case 3 -> stored.transpose();
      default -> stored;
    };
  }

  private static byte[] bytesOf(NdArray array) {
    return array.flatten().view(DType.INT8).toByteArray();
  }
}
