package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.fuselage.function.IndexAction2;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A long parallel loop's store may become an output, but not pass an inner loop that fails. */
class StoresAfterLoopsTest {
  private static final Device VECTORS = Device.cpu().withSimd(Device.Simd.ALWAYS);

  /** So many indices are planned. */
  private static final int ROWS = 601;

  private static final int COLUMNS = 451;
  private static final double UNTOUCHED = -1;

  private final NdArray grid = RandomKey.of(1).random(ROWS, COLUMNS).eval();

  private interface Writer extends BiFunction<NdArray, NdArray, IndexAction2> {}

  static Stream<Named<Writer>> writers() {
    return Stream.of(
        writer("a total", (x, out) -> (i, j) -> out.at(i, j).set(window(x, i, j % 9))),
        writer(
            "in place",
            (x, out) ->
                (i, j) ->
                    out.at(i, j).set(out.at(i, j).getDouble() * Math.sqrt(window(x, i, j % 9)))),
        writer(
            "a loop at the edge alone",
            (x, out) ->
                (i, j) -> out.at(i, j).set(i == 0 ? window(x, 1, j) : x.at(i, j).getDouble())),
        writer(
            "a loop over the output",
            (_, out) ->
                (i, j) -> {
                  if (j == COLUMNS - 1) {
                    out.at(i, j).set(window(out, i, COLUMNS));
                  }
                }));
  }

  @ParameterizedTest
  @MethodSource("writers")
  void agreesWithCallingTheLambda(Writer writer) {
    NdArray actual = grid.add(1).eval();
    NdArray expected = actual.copy().eval();
    VECTORS.run(() -> Parallel.forEach(ROWS, COLUMNS, writer.apply(grid, actual)));
    IndexAction2 plain = writer.apply(grid, expected);
    for (long flat = 0; flat < ROWS * COLUMNS; flat++) {
      plain.accept(flat / COLUMNS, flat % COLUMNS);
    }
    assertThat(actual.toDoubleArray()).isEqualTo(expected.toDoubleArray());
  }

  static Stream<Arguments> failures() {
    return Stream.of(
        arguments(
            writer("its total", (x, out) -> (i, j) -> out.at(i, j).set(failingLast(x, i, j))),
            UNTOUCHED),
        arguments(
            writer(
                "another value after it",
                (x, out) ->
                    (i, j) -> {
                      failingLast(x, i, j);
                      out.at(i, j).set(Math.exp(x.at(i, j).getDouble()));
                    }),
            UNTOUCHED),
        arguments(
            writer(
                "a store before it",
                (x, out) ->
                    (i, j) -> {
                      out.at(i, j).set(7.0);
                      failingLast(x, i, j);
                    }),
            7.0));
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aFailingIndexStoresWhatJavaStores(Writer writer, double expected) {
    NdArray out = Nd.full(new long[] {ROWS, COLUMNS}, UNTOUCHED).eval();
    assertThatThrownBy(
            () -> VECTORS.run(() -> Parallel.forEach(ROWS, COLUMNS, writer.apply(grid, out))))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(out.at(-1, -1).getDouble()).isEqualTo(expected);
  }

  private static Named<Writer> writer(String name, Writer writer) {
    return named(name, writer);
  }

  private static double failingLast(NdArray x, long i, long j) {
    return window(x, i, (i * COLUMNS + j + 1) / (ROWS * COLUMNS) * COLUMNS + 3);
  }

  private static double window(NdArray x, long row, long length) {
    double total = 0;
    for (long k = 0; k < length; k++) {
      total += x.at(row, k).getDouble();
    }
    return total;
  }
}
