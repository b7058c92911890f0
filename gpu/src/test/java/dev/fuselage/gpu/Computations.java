package dev.fuselage.gpu;

import static dev.fuselage.Nd.*;
import static dev.fuselage.type.DType.*;

import dev.fuselage.Axes;
import dev.fuselage.Device;
import dev.fuselage.Fft;
import dev.fuselage.Loops;
import dev.fuselage.NdArray;
import dev.fuselage.Parallel;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.Special;
import dev.fuselage.Ufunc;
import dev.fuselage.Vec;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Computations that reach every skeleton and every primitive, to run on the CPU and on a device.
 */
final class Computations {
  /** Longer than a tile of any skeleton, and a multiple of none. */
  private static final int LONG = 9001;

  private final SequencedMap<String, Supplier<NdArray>> all = new LinkedHashMap<>();

  record Affine(long scale, long shift) {}

  record Point(int x, double y) {}

  private Computations() {}

  static SequencedMap<String, Supplier<NdArray>> all() {
    Computations computations = new Computations();
    computations.addPrimitives();
    computations.addMaps();
    computations.addFolds();
    computations.addScatters();
    computations.addOrders();
    computations.addLambdas();
    computations.addTransforms();
    computations.addLoops();
    return computations.all;
  }

  /** Large enough to keep a device with this many compute units busy. */
  static Map<String, Supplier<NdArray>> filling(int units) {
    long size = units * 123_457L;
    return Map.of(
        "a map", () -> data(FLOAT32, size).mul(3).add(arange(size)),
        "a stencil", () -> diff(data(FLOAT32, units, 99, 1001)),
        "a transpose", () -> data(INT32, units, 301, 301).swapaxes(1, 2).add(1),
        "sums", () -> data(FLOAT64, size).sum().add(data(FLOAT64, 999 * units, 77).sum(0)),
        "scans", () -> data(INT64, size).cumsum().add(data(INT8, size).slice("::-1").cumsum()),
        "compaction", () -> data(FLOAT64, size).get(data(INT32, size).greater(30)),
        "a sort", () -> sort(RandomKey.of(1).standardNormal(size)),
        "a stable sort", () -> argsort(data(FLOAT32, size)),
        "a histogram", () -> scattered(Ufunc.ADD, INT64, 100, (int) size),
        "products", () -> matmul(data(FLOAT32, units, 130, 77), data(FLOAT32, 77, 131)));
  }

  /** Whole numbers, so that float sums are exact in any order. They are stored, by the CPU. */
  static NdArray data(DType dtype, long... shape) {
    return Device.cpu()
        .call(() -> RandomKey.of(7).integers(-100, 100, shape).astype(dtype).eval())
        .on(Device.current());
  }

  /** The last bits of a transform are the device's own, so these go there and back, and round. */
  private void addTransforms() {
    all.put(
        "a real Fourier transform",
        () -> rint(Fft.irfft(Fft.rfft(data(FLOAT32, 2, 24)))).astype(INT32));
  }

  private void addLoops() {
    all.put(
        "a fused loop",
        () ->
            Loops.scan(data(FLOAT32, 50), data(FLOAT32, 3, 50), (x, item) -> x.mul(0.5).add(item)));
    all.put("a loop whose checks are put off", () -> indexedLoop(3));
  }

  /** It fails at step 40. */
  static NdArray indexedLoop(long steps) {
    NdArray rows = data(FLOAT32, 40, 50).eval();
    return Loops.repeat(
        steps, data(FLOAT32, 50), (step, x) -> x.slice("::-1").mul(0.5).add(rows.get(step)));
  }

  private void addPrimitives() {
    for (DType dtype : List.of(INT8, UINT16, INT32, INT64, UINT64)) {
      all.put(
          "integer edges in " + dtype,
          () -> {
            NdArray b =
                array(
                        new long[] {
                          0,
                          1,
                          -1,
                          7,
                          -128,
                          63,
                          64,
                          Integer.MIN_VALUE,
                          Long.MIN_VALUE,
                          Long.MAX_VALUE
                        })
                    .astype(dtype);
            NdArray a = b.reshape(-1, 1);
            return stack(
                a.add(b),
                a.sub(b),
                a.mul(b),
                floorDivide(a, b),
                remainder(a, b),
                leftShift(a, b),
                rightShift(a, b),
                minimum(a.abs(), b.negative()));
          });
    }
    for (DType dtype : List.of(FLOAT16, FLOAT32, FLOAT64)) {
      all.put(
          "float edges in " + dtype,
          () -> {
            NdArray b =
                array(new double[] {0, -0.0, 0.1, -3, 6e-8, 1e-40, 5e-324, 1e30, 1 / 0.0, 0 / 0.0})
                    .astype(dtype);
            NdArray a = b.reshape(-1, 1);
            return stack(
                a.mul(b).add(b),
                a.div(b).sqrt(),
                fmod(a, b),
                minimum(a, b),
                maximum(a, b),
                a.mul(b).astype(INT32).astype(dtype));
          });
    }
  }

  private void addMaps() {
    all.put("wide loads", () -> data(FLOAT32, LONG).mul(3).add(data(INT8, LONG)).add(arange(LONG)));
    all.put("a misaligned view", () -> data(FLOAT32, LONG).slice("1:").mul(3));
    all.put(
        "wide loads of rows",
        () -> data(INT16, 130, 40).sub(data(INT16, 40)).mul(data(INT32, 130, 1)).add(arange(40)));
    all.put(
        "packs of narrow loads",
        () ->
            data(INT32, 99, 70)
                .slice("1:, 1:")
                .add(data(INT8, 98, 138).slice(":, ::2"))
                .greater(9));
    all.put("math functions", () -> data(FLOAT64, 99).mul(1e9).sin().exp().log1p());
    all.put(
        "special functions, with loops and rare calls",
        () ->
            Special.gammaincc(
                data(FLOAT32, 99).abs().div(40), Special.gamma(data(FLOAT32, 99).div(7)).abs()));
    all.put(
        "slopes that are routines of their own",
        () ->
            Program.of(x -> Special.gammainc(x, 3).add(Special.i0e(Special.digamma(x))).sum())
                .grad(0)
                .call(data(FLOAT32, 99).abs().div(20).add(0.1)));
    all.put("broadcasts", () -> data(INT32, 5, 1, 7).mul(data(INT16, 6, 7).slice("::-1")));
    all.put(
        "tiled transposes", () -> data(FLOAT64, 2, 37, 45).swapaxes(1, 2).add(data(INT8, 45, 37)));
    all.put("gathers", () -> data(FLOAT64, 100).take(data(INT64, 300)));
    all.put("random numbers", () -> RandomKey.of(1).standardNormal(300));
    all.put(
        "random counts, by search and by rejection",
        () -> RandomKey.of(1).poisson(arange(300).mul(0.1)));
    all.put("random shares", () -> RandomKey.of(1).dirichlet(arange(1, 38).mul(0.3), 200));
    all.put(
        "more arguments than fit",
        () ->
            IntStream.range(0, 16)
                .mapToObj(i -> data(INT32, 3, 3, 3, 3, 3, 3, 3, 3).slice("::2, ".repeat(8)))
                .reduce(NdArray::add)
                .orElseThrow()
                .cumsum(3));
    all.put(
        "a packed field",
        () -> {
          NdArray points = zeros(StructType.of(Point.class).packed(), 300);
          points.field("y").assign(data(FLOAT64, 300));
          return points.field("y").take(data(INT64, 50)).add(points.field("y").slice(":50"));
        });
  }

  private void addFolds() {
    all.put("a sum of several groups", () -> data(FLOAT64, LONG).sum());
    all.put("sums of short rows", () -> data(FLOAT32, 300, 19).sum(1));
    all.put("argmax down columns", () -> data(INT16, 700, 40).argmax(0));
    all.put("an empty sum", () -> data(FLOAT64, 0, 3).sum(0));
    all.put(
        "rows in bands",
        () -> data(FLOAT64, 700, 50).sub(data(FLOAT64, 700, 50).max(Axes.of(1).keepDims())));
    all.put("scans of several tiles", () -> data(INT64, 2, LONG).cumsum(1));
    all.put("scans of short lines", () -> data(FLOAT64, 9, 300).cumsum(0));
    all.put("compaction", () -> data(FLOAT64, LONG).get(data(INT32, LONG).greater(30)));
    all.put(
        "matrix products",
        () -> matmul(data(FLOAT32, 2, 70, 21), data(FLOAT32, 67, 21).transpose()));
    all.put(
        "a product of wide tiles", () -> matmul(data(FLOAT32, 130, 17), data(FLOAT32, 17, 129)));
  }

  private void addScatters() {
    all.put("a histogram that carries between words", () -> scattered(Ufunc.ADD, INT64, 100, LONG));
    all.put("a histogram of integers", () -> bincount(data(INT64, LONG).abs()));
    all.put("a histogram of floats", () -> scattered(Ufunc.ADD, FLOAT32, 100, LONG));
    all.put("sparse atomic sums", () -> scattered(Ufunc.ADD, FLOAT64, LONG, 999));
    all.put("compare-and-swap", () -> scattered(Ufunc.MULTIPLY, INT32, 100, 999));
    all.put("a scatter in order", () -> scattered(Ufunc.SUBTRACT, INT8, 100, 999));
    all.put("a short scatter", () -> scattered(Ufunc.SUBTRACT, INT8, 100, 99));
    all.put(
        "the last write wins",
        () -> {
          NdArray target = zeros(INT64, 300);
          target.set(data(INT64, 999), arange(999));
          return target;
        });
  }

  private void addOrders() {
    all.put(
        "a radix sort",
        () ->
            sort(
                data(FLOAT32, LONG)
                    .reciprocal()
                    .mul(data(INT8, LONG).slice("::-1"))
                    .sqrt()
                    .negative()));
    all.put("a radix sort of positions", () -> argsort(data(INT16, 2, 3001)));
    all.put("a merge sort", () -> sort(data(FLOAT64, 37, 5), 0));
    all.put(
        "a sort by comparison",
        () ->
            Vec.wrap(new int[] {5, 12, 3, 25, 13, 2, 15})
                .sort((a, b) -> a % 10 - b % 10)
                .toNdArray());
    all.put("medians of long rows", () -> median(data(FLOAT32, 2, 1500), 1));
    all.put("quantiles of short rows", () -> quantile(data(INT16, 9, 37), 0.25, Axes.of(0)));
    all.put(
        "membership of narrow and wide ranges",
        () ->
            isin(data(INT32, 5000), data(INT8, 40))
                .logicalXor(isin(data(INT64, 5000).mul(4096), data(INT64, 20).mul(4096))));
    all.put("a search", () -> searchsorted(arange(-50, 50, 3), data(INT64, 99)));
  }

  private void addLambdas() {
    all.put("a loop in a lambda", () -> Vec.range(99).map(Computations::collatzSteps).toNdArray());
    all.put(
        "a scan that does not commute",
        () ->
            Vec.tabulate(LONG, i -> new Affine(2 * i + 1, i))
                .scan(
                    (f, g) -> new Affine(f.scale() * g.scale(), f.shift() * g.scale() + g.shift()))
                .toNdArray()
                .field("shift"));
    all.put(
        "bit counts",
        () ->
            Vec.range(-70, 70, 1)
                .map(
                    i ->
                        Long.bitCount(i)
                            + 99 * Long.numberOfLeadingZeros(i)
                            + Integer.numberOfTrailingZeros((int) (long) i)
                            + Long.rotateLeft(i, (int) (long) i)
                            + Math.multiplyHigh(i, Long.MIN_VALUE))
                .toNdArray());
    all.put(
        "atomics",
        () -> {
          NdArray sums = zeros(FLOAT64, 3);
          NdArray highest = zeros(INT32, 3);
          Parallel.forEach(
              999,
              i -> {
                sums.at(i % 3).atomicAdd(0.5 * i);
                highest.at(i % 3).atomicMax((int) i);
              });
          return sums.add(highest);
        });
  }

  private static NdArray scattered(Ufunc operator, DType dtype, int size, int count) {
    NdArray target = ones(dtype, size);
    operator.at(target, data(INT64, count), data(dtype, count).slice("::-1"));
    return target;
  }

  private static int collatzSteps(long start) {
    int steps = 0;
    for (long n = start; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) {
      steps++;
    }
    return steps;
  }
}
