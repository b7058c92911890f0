package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.function.Function2;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProgramCapturesTest {
  private static final NdArray ONE = Nd.ones(1);

  /** Each multiplies x by the first of the weights. */
  static Stream<Function2<NdArray, NdArray, NdArray>> uses() {
    return Stream.of(
        (x, weights) -> x.mul(weights.get(0)),
        (x, weights) -> x.mul(weights.at(0).getDouble()),
        (x, weights) -> x.mul(weights.slice(":1").sum().toDouble()),
        (x, weights) -> Ufunc.of((Double v) -> v * weights.at(0).getDouble()).apply(x),
        (_, weights) -> weights.slice(":1"));
  }

  /** Each makes the first of the weights 5. */
  static Stream<Consumer<NdArray>> writes() {
    return Stream.of(
        weights -> weights.assign(5),
        weights -> weights.at(0).set(5),
        weights -> weights.slice(":2").addAssign(3),
        weights -> weights.set(new int[] {0}, 5),
        weights -> Parallel.forEach(1, i -> weights.at(i).set(5)),
        weights -> Program.of(a -> a.add(3)).callInto(weights, weights));
  }

  private static List<NdArray> twos() {
    return List.of(
        Nd.full(new long[] {3}, 2.0),
        Nd.ones(100_000).mul(2).eval(),
        Nd.wrap(new double[] {2, 2}),
        Nd.arange(2.0, 9.0, 1.0).get(Nd.arange(7).less(3)));
  }

  @ParameterizedTest
  @MethodSource("uses")
  void aWriteAfterTracingIsNotSeenAndWarnsOnce(Function2<NdArray, NdArray, NdArray> use) {
    for (NdArray weights : twos()) {
      Program program = Program.of(x -> use.apply(x, weights));
      assertThat(Warnings.during(() -> program.call(ONE))).isEmpty();
      weights.assign(5);
      assertThat(
              Warnings.during(
                  () -> {
                    assertThat(program.call(ONE).toDouble()).isEqualTo(2);
                    assertThat(program.call(ONE).toDouble()).isEqualTo(2);
                  }))
          .singleElement()
          .asString()
          .contains("withLiveCaptures()", "ProgramCapturesTest.java:");
    }
  }

  @Test
  void aNewShapeAfterAWriteWarnsToo() {
    NdArray weights = Nd.ones(1);
    Program program = Program.of(x -> x.mul(weights));
    program.call(ONE);
    weights.assign(5);
    assertThat(Warnings.during(() -> program.call(Nd.ones(2)))).hasSize(1);
  }

  @ParameterizedTest
  @MethodSource("writes")
  void liveCapturesSeeEveryKindOfWrite(Consumer<NdArray> write) {
    uses()
        .forEach(
            use -> {
              for (NdArray weights : twos()) {
                Program program = Program.of(x -> use.apply(x, weights)).withLiveCaptures();
                assertThat(program.call(ONE).toDouble()).isEqualTo(2);
                write.accept(weights);
                assertThat(
                        Warnings.during(
                            () -> assertThat(program.call(ONE).toDouble()).isEqualTo(5)))
                    .isEmpty();
              }
            });
  }

  @Test
  void writesToArgumentsOutputsAndLocalArraysNeitherWarnNorTraceAgain() {
    NdArray weights = Nd.ones(3);
    NdArray state = Nd.zeros(3);
    AtomicInteger traces = new AtomicInteger();
    Program step =
        Program.of(
            x -> {
              traces.incrementAndGet();
              NdArray local = weights.mul(2);
              local.at(0).set(local.at(1).getDouble() - 1);
              return x.add(local).reshape(state.shape());
            });
    for (Program program : List.of(step, step.withLiveCaptures())) {
      Runnable twice =
          () -> {
            program.callInto(state, state);
            program.callInto(state, state);
          };
      assertThat(Warnings.during(twice)).isEmpty();
    }
    assertThat(traces).hasValue(2);
    assertThat(state.toDoubleArray()).containsExactly(4, 8, 8);
  }
}
