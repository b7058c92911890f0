package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.fuselage.function.IndexAction2;
import java.io.Serializable;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Long loops that index arrays by hand are cut and rewritten, and still do what Java does. */
class PeelingTest {
  private static final int ROWS = 150;
  private static final int COLUMNS = 131;
  private static final int SIZE = ROWS * COLUMNS;

  private final double[] values = new SplittableRandom(1).doubles(SIZE).toArray();
  private final NdArray line = Nd.wrap(values);
  private final NdArray grid = line.reshape(ROWS, COLUMNS);

  private interface Element extends Serializable {
    double at(NdArray line, long i);
  }

  static Stream<Named<Element>> stencils() {
    return Stream.of(
        named(
            "wrapping ends", (x, i) -> x.at(i - 1).getDouble() - x.at((i + 1) % SIZE).getDouble()),
        named("floorMod", (x, i) -> x.at(Math.floorMod(i - 7, SIZE)).getDouble()),
        named(
            "clamped ends",
            (x, i) ->
                x.at(Math.max(i - 2, 0)).getDouble()
                    * x.at(Math.min((int) i + 2, SIZE - 1)).getDouble()),
        named("a mirror", (x, i) -> x.at(Math.abs(i - 5)).getDouble() + i),
        named(
            "two halves",
            (x, i) ->
                i < SIZE / 2
                    ? x.at(2 * i + 1).getDouble()
                    : i == SIZE - 3 ? 0 : x.at(SIZE - 1 - i).getDouble()),
        named(
            "a guard on the data",
            (x, i) -> x.at(i).getDouble() > 0.5 && i > 0 ? x.at(i - 1).getDouble() : 7),
        named("rotated by halves", (x, i) -> x.at((i + 9000) % 16384).getDouble()));
  }

  static Stream<Named<Element>> irregular() {
    return Stream.of(
        named("an int that wraps", (x, i) -> (int) i * 200_000 < 0 ? 1 : x.at(i).getDouble()),
        named("a long that wraps", (x, i) -> i << 49 < 0 ? 1 : x.at(i).getDouble()),
        named("a byte that wraps", (x, i) -> x.at((byte) i).getDouble() + x.at(i).getDouble()),
        named(
            "a truncating quotient",
            (x, i) -> x.at((i - 5000) / 9000).getDouble() + x.at((i - 5000) % 9000).getDouble()),
        named("rows and columns", (x, i) -> x.at(i % COLUMNS * ROWS + i / COLUMNS).getDouble()),
        named("a gather", (x, i) -> x.at((long) (x.at(i).getDouble() * SIZE)).getDouble()));
  }

  @ParameterizedTest
  @MethodSource({"stencils", "irregular"})
  void aMapAgreesWithCallingTheLambda(Element element) {
    assertThat(tabulate(element).toDoubleArray())
        .isEqualTo(LongStream.range(0, SIZE).mapToDouble(i -> element.at(line, i)).toArray());
  }

  @ParameterizedTest
  @MethodSource("stencils")
  void theInteriorOfAStencilLoadsFromNoTable(Element element) {
    // The source is that of the largest part.
    assertThat(tabulate(element).explain().source())
        .containsPattern("f64 in\\d+ = r|a copy")
        .doesNotContain("table", "fail");
  }

  static Stream<Named<BiFunction<NdArray, NdArray, IndexAction2>>> writers() {
    return Stream.of(
        named(
            "an interior",
            (x, out) ->
                (i, j) -> {
                  if (i > 0 && i < ROWS - 1 && j > 0 && j < COLUMNS - 1) {
                    out.at(i, j).set(x.at(i - 1, j).getDouble() + x.at(i, j + 1).getDouble());
                  }
                }),
        named(
            "a torus",
            (x, out) -> (i, j) -> out.at(i - 1, j).set(x.at((i + 1) % ROWS, j - 1).getDouble())),
        named(
            "a transpose",
            (x, out) -> (i, j) -> out.atFlat(j * ROWS + i).set(x.at(i, j).getDouble())),
        named(
            "a triangle",
            (x, out) ->
                (i, j) -> {
                  if (j < i) {
                    out.at(i, j).set(x.at(i, j).getDouble());
                  }
                }),
        named(
            "in place",
            (x, out) ->
                (i, j) ->
                    out.at(i, j).set(out.at(i, j).getDouble() * Math.sqrt(x.at(i, j).getDouble()))),
        named(
            "read after a write",
            (x, out) ->
                (i, j) -> {
                  out.at(i, j).set(x.at(i, j).getDouble());
                  out.at(i, j).set(out.at(i, j).getDouble() + j);
                }),
        named(
            "one place for a row", (x, out) -> (i, _) -> out.at(i, 0).set(x.at(i, 3).getDouble())),
        named(
            "atomics",
            (x, out) -> (i, j) -> out.at(i, 0).atomicMax(x.at(i, j - 1).getDouble() * 9)));
  }

  @ParameterizedTest
  @MethodSource("writers")
  void aParallelLoopAgreesWithCallingTheLambda(BiFunction<NdArray, NdArray, IndexAction2> writer) {
    NdArray actual = grid.add(1).eval();
    NdArray expected = actual.copy().eval();
    Parallel.forEach(ROWS, COLUMNS, writer.apply(grid, actual));
    IndexAction2 plain = writer.apply(grid, expected);
    for (long flat = 0; flat < SIZE; flat++) {
      plain.accept(flat / COLUMNS, flat % COLUMNS);
    }
    assertThat(actual.toDoubleArray()).isEqualTo(expected.toDoubleArray());
  }

  @Test
  void anEdgeIsStillChecked() {
    assertThatThrownBy(() -> tabulate((x, i) -> x.at(i + 2).getDouble()).eval())
        .isInstanceOf(IndexOutOfBoundsException.class)
        .hasMessageContaining("index " + SIZE);
  }

  private NdArray tabulate(Element element) {
    NdArray x = line;
    return Vec.tabulate(SIZE, i -> element.at(x, i)).toNdArray();
  }
}
