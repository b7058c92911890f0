package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded programs of maps, views, reductions, scans, selections and writes on square int64
 * matrices, against a plain interpreter that runs each step at once.
 */
@Tag("property")
class RandomGraphTest {
  /** A matrix of the interpreter, whose views share its cells. */
  private record Plain(int n, long[] cells, IntBinaryOperator place) {
    static Plain of(int n, LongBinaryOperator element) {
      long[] cells = new long[n * n];
      Arrays.setAll(cells, at -> element.applyAsLong(at / n, at % n));
      return new Plain(n, cells, (i, j) -> i * n + j);
    }

    long at(long i, long j) {
      return cells[place.applyAsInt((int) i, (int) j)];
    }

    long[] flat() {
      return of(n, this::at).cells;
    }

    void write(int firstRow, int endRow, Plain values) {
      for (int i = firstRow; i < endRow; i++) {
        for (int j = 0; j < n; j++) {
          cells[place.applyAsInt(i, j)] = values.at(i, j);
        }
      }
    }
  }

  private record Both(NdArray lazy, Plain plain) {}

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheInterpreterInBothTiers(int seed) {
    for (Device.Simd simd : List.of(Device.Simd.NEVER, Device.Simd.ALWAYS)) {
      Device.current().withSimd(simd).run(() -> check(new Random(seed)));
    }
  }

  private static void check(Random random) {
    int n = new int[] {2, 9, 40, 67, 190}[random.nextInt(5)];
    List<Both> values = new ArrayList<>();
    Plain first = Plain.of(n, (_, _) -> random.nextLong(-50, 50));
    values.add(new Both(Nd.array(first.flat()).reshape(n, n), first));
    values.add(new Both(Nd.arange(n * n).reshape(n, n), Plain.of(n, (i, j) -> i * n + j)));
    for (int step = 0; step < 24; step++) {
      Both x = values.get(values.size() - 1 - random.nextInt(2));
      Both y = values.get(random.nextInt(values.size()));
      values.add(random.nextInt(4) == 0 ? write(random, x, y, n) : compute(random, x, y, n));
      if (random.nextInt(8) == 0) {
        y.lazy().eval();
      }
    }
    Collections.shuffle(values, random);
    Nd.eval(values.get(0).lazy(), values.get(1).lazy());
    values.forEach(value -> assertThat(value.lazy().toLongArray()).isEqualTo(value.plain().flat()));
  }

  private static Both compute(Random random, Both first, Both second, int n) {
    NdArray x = first.lazy();
    NdArray y = second.lazy();
    Plain p = first.plain();
    Plain q = second.plain();
    int k = random.nextInt(n);
    long[] rowSums =
        IntStream.range(0, n)
            .mapToLong(i -> IntStream.range(0, n).mapToLong(j -> q.at(i, j)).sum())
            .toArray();
    long[] columnMaxima =
        IntStream.range(0, n)
            .mapToLong(j -> IntStream.range(0, n).mapToLong(i -> q.at(i, j)).max().orElseThrow())
            .toArray();
    long oddSum = Arrays.stream(q.flat()).filter(value -> value % 2 != 0).sum();
    return switch (random.nextInt(13)) {
      case 0 -> new Both(x.mul(y).sub(3), Plain.of(n, (i, j) -> p.at(i, j) * q.at(i, j) - 3));
      case 1 ->
          new Both(
              Nd.where(x.greater(y), x, y.floorDiv(k + 1)),
              Plain.of(
                  n,
                  (i, j) ->
                      p.at(i, j) > q.at(i, j) ? p.at(i, j) : Math.floorDiv(q.at(i, j), k + 1)));
      case 2 ->
          new Both(
              x.astype(DType.INT8).add(y.get(k)),
              Plain.of(n, (i, j) -> (byte) p.at(i, j) + q.at(k, j)));
      case 3 ->
          new Both(x.transpose(), new Plain(n, p.cells(), (i, j) -> p.place().applyAsInt(j, i)));
      case 4 ->
          new Both(
              x.slice("::-1"),
              new Plain(n, p.cells(), (i, j) -> p.place().applyAsInt(n - 1 - i, j)));
      case 5 ->
          new Both(
              x.sub(y.sum(Axes.of(1).keepDims())),
              Plain.of(n, (i, j) -> p.at(i, j) - rowSums[(int) i]));
      case 6 ->
          new Both(
              x.bitwiseXor(y.max(0)), Plain.of(n, (i, j) -> p.at(i, j) ^ columnMaxima[(int) j]));
      case 7 ->
          new Both(
              x.cumsum(0),
              Plain.of(n, (i, j) -> LongStream.rangeClosed(0, i).map(row -> p.at(row, j)).sum()));
      case 8 ->
          new Both(
              x.add(y.get(y.bitwiseAnd(1).equal(1)).sum()),
              Plain.of(n, (i, j) -> p.at(i, j) + oddSum));
      case 9 ->
          new Both(
              Nd.roll(x, k, 1).add(Nd.roll(y, -1, 0)),
              Plain.of(n, (i, j) -> p.at(i, Math.floorMod(j - k, n)) + q.at((i + 1) % n, j)));
      case 10 ->
          new Both(
              x.get(y.get(0).mod(n)), Plain.of(n, (i, j) -> p.at(Math.floorMod(q.at(0, i), n), j)));
      case 11 ->
          new Both(
              Nd.pad(x, 1).slice("2:, :-2").mul(y),
              Plain.of(n, (i, j) -> i == n - 1 || j == 0 ? 0 : p.at(i + 1, j - 1) * q.at(i, j)));
      default ->
          new Both(
              x.transpose().flatten().slice("::-1").copy().reshape(n, n),
              Plain.of(n, (i, j) -> p.at(n - 1 - j, n - 1 - i)));
    };
  }

  private static Both write(Random random, Both target, Both source, int n) {
    NdArray x = target.lazy();
    Plain p = target.plain();
    Plain q = source.plain();
    int k = 1 + random.nextInt(n - 1);
    switch (random.nextInt(4)) {
      case 0 -> {
        x.slice(Index.from(k)).assign(source.lazy().slice(Index.to(-k)));
        p.write(k, n, Plain.of(n, (i, j) -> i < k ? 0 : q.at(i - k, j)));
      }
      case 1 -> {
        x.addAssign(source.lazy());
        p.write(0, n, Plain.of(n, (i, j) -> p.at(i, j) + q.at(i, j)));
      }
      case 2 -> {
        x.set(source.lazy().less(0), k);
        p.write(0, n, Plain.of(n, (i, j) -> q.at(i, j) < 0 ? k : p.at(i, j)));
      }
      default -> {
        x.at(k, 0).set(77);
        p.cells()[p.place().applyAsInt(k, 0)] = 77;
      }
    }
    return target;
  }
}
