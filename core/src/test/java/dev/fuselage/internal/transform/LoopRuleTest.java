package dev.fuselage.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.LoopBodies;
import dev.fuselage.Loops;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ode;
import dev.fuselage.Plan;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoopRuleTest {
  private static final RandomKey KEY = RandomKey.of(5);

  @ParameterizedTest
  @EnumSource
  void everyKindOfBodyHasTheDerivativesOfItsUnrolledLoop(LoopBodies body) {
    NdArray start = KEY.random(9, 4).eval();
    Differences.check(x -> body.compiled(3, x), start);
    NdArray got = gradient(x -> body.compiled(3, x).sin().sum(), start);
    assertThat(Nd.allclose(got, gradient(x -> body.unrolled(3, x).sin().sum(), start))).isTrue();
  }

  /** The state is large enough for checkpoints; 7 and 23 leave steps over. */
  @Tag("property")
  @ParameterizedTest
  @ValueSource(longs = {1, 6, 7, 23})
  void aScanHasThemInItsStateItemsAndCaptures(long count) {
    Differences.check(LoopRuleTest::scanned, scanArguments(count, 700));
  }

  @ParameterizedTest
  @CsvSource({"3, 2", "7, 700"})
  void hasSecondDerivatives(long count, long width) {
    Differences.check(Differences.gradientOf(LoopRuleTest::scanned), scanArguments(count, width));
  }

  @Test
  void stateMayComeToVaryAfterSomeSteps() {
    Differences.check(
        x ->
            Loops.repeat(
                    5,
                    List.of(Nd.ones(2), Nd.ones(2), Nd.array(0L), x),
                    (_, s) ->
                        List.of(
                            s.get(0).mul(s.get(1)).add(s.get(2)),
                            s.get(1).add(s.get(3).sin()),
                            s.get(2).add(1),
                            s.get(3)))
                .getFirst(),
        KEY.random(2));
  }

  @Test
  void oneOfSeveralResultsMayBeWritten() {
    Differences.check(
        x -> {
          List<NdArray> end =
              Loops.repeat(
                  2,
                  List.of(x, Nd.zeros(DType.INT32), x),
                  (_, s) -> List.of(s.get(0).square(), s.get(1).add(1), s.get(2).sin()));
          end.getFirst().slice("0").assign(1);
          return end.getFirst().add(end.getLast());
        },
        KEY.random(3));
  }

  @Test
  void carriesComplexNumbers() {
    NdArray turn = KEY.random(3).mul(new Complex(0.3, 0.8));
    Differences.check(
        x -> List.of(Loops.scan(x.get(0), x.get(1), (z, item) -> z.mul(x.get(0)).add(item).sin())),
        List.of(turn, Nd.stack(turn, turn.conj())));
  }

  @Test
  void readsCapturedViewsByTheStep() {
    List<UnaryOperator<NdArray>> views =
        List.of(
            a -> a,
            a -> a.transpose().slice("::-1"),
            a -> a.get(0).broadcastTo(4, 4),
            a -> Nd.slidingWindowView(a.ravel(), 4));
    for (UnaryOperator<NdArray> view : views) {
      Differences.check(
          a -> {
            NdArray table = view.apply(a);
            return Loops.repeat(4, Nd.ones(4), (step, x) -> x.mul(table.get(step)).add(1));
          },
          KEY.random(4, 4).eval());
    }
  }

  @Test
  void aStepAddsToOneRowOfATableThatItIndexes() {
    NdArray table = KEY.random(3000, 4).eval();
    UnaryOperator<NdArray> loss =
        a -> Loops.repeat(3000, Nd.zeros(4), (step, x) -> x.add(a.get(step).square())).sum();
    NdArray slopes = gradient(loss, table);
    assertThat(slopes.explain().toString().split("kernel \\d+\\.\\d+: map \\((3000, 4|12000,)\\)"))
        .hasSize(1);
    assertThat(Nd.allclose(slopes, table.mul(2))).isTrue();
  }

  @Test
  void memoryGrowsWithTheSquareRootOfTheSteps() {
    NdArray start = KEY.random(1000).eval();
    LongUnaryOperator stored =
        count ->
            gradient(x -> LoopBodies.HEAVY.compiled(count, x).sum(), start).explain().bytesStored();
    assertThat(stored.applyAsLong(1_000_003)).isLessThan(2100 * 8000L);
    assertThat((double) stored.applyAsLong(1_000_000) / stored.applyAsLong(10_000))
        .isCloseTo(10, within(1.0));
  }

  @Test
  void aLinearBodyNeedsNoCheckpoints() {
    Plan plan =
        gradient(x -> LoopBodies.DECAY.compiled(10_000, x).sum(), KEY.random(1000).eval())
            .explain();
    assertThat(plan.bytesStored()).isLessThan(4 * 8000);
  }

  @Test
  void aBranchNotTakenAddsNoNaNAndAStoppedGradientStaysStopped() {
    NdArray start = Nd.array(new double[] {-1, 16});
    UnaryOperator<NdArray> roots =
        x -> Loops.repeat(2, x, (_, s) -> Nd.where(s.greater(0), s.sqrt(), s)).sum();
    assertThat(gradient(roots, start).toDoubleArray()).containsExactly(1, 1.0 / 32);
    UnaryOperator<NdArray> stopped =
        x -> Loops.repeat(2, x, (_, s) -> s.mul(Nd.stopGradient(s))).sum();
    assertThat(gradient(stopped, start).toDoubleArray()).containsExactly(-1, 4096);
  }

  @Test
  void aWhileLoopHasForwardModeOnly() {
    UnaryOperator<NdArray> root =
        a ->
            Loops.repeatWhile(
                Nd.ones(),
                x -> x.square().sub(a).abs().greater(1e-12),
                x -> x.add(a.div(x)).mul(0.5));
    NdArray four = Nd.array(4.0);
    Derivatives.Derived forward =
        Derivatives.jvp(
            x -> List.of(root.apply(x.getFirst())),
            List.of(four),
            List.of(Nd.ones()),
            Masking.NONE);
    assertThat(forward.derivatives().getFirst().toDouble()).isCloseTo(0.25, within(1e-9));
    assertThatThrownBy(() -> gradient(root, four))
        .isInstanceOf(NotDifferentiableException.class)
        .hasMessageContainingAll("repeatWhile", "jvp");
  }

  @ParameterizedTest
  @ValueSource(longs = {3, 600})
  void anOdeHasThemInItsInitialStateAndItsCaptures(long size) {
    Differences.check(
        x -> {
          NdArray rates = x.get(1);
          Ode ring =
              Ode.of(
                  (t, y, i) ->
                      Math.sin(t + y.at((i + 1) % size).getDouble())
                          - rates.at(i).getDouble() * y.at(i).getDouble());
          return List.of(ring.solve(x.get(0), 0, 1, 0.12, size == 3 ? 2 : 1));
        },
        List.of(KEY.random(size), KEY.split(1).random(size)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"int8", "int32", "int64"})
  void aCountInTheStateIsAConstant(String dtype) {
    Differences.check(
        x -> {
          List<NdArray> last =
              Loops.repeat(
                  3,
                  List.of(Nd.zeros(DType.named(dtype)), x.getFirst()),
                  (_, s) -> List.of(s.get(0).add(s.get(1).sum().greater(0)), s.get(1).sin()));
          return List.of(last.get(1).div(last.get(0)));
        },
        List.of(KEY.random(3)));
  }

  @Test
  void bitsThatEnterOrLeaveOrPassBetweenStepsAreRefused() {
    UnaryOperator<NdArray> bits = x -> x.view(DType.INT64).add(1);
    UnaryOperator<NdArray> floats = words -> words.view(DType.FLOAT64).mul(2);
    Function<NdArray, List<NdArray>> start = x -> List.of(x, Nd.zeros(DType.INT64, 3));
    List<UnaryOperator<NdArray>> functions =
        List.of(
            x -> Loops.scan(Nd.ones(), bits.apply(x), (s, item) -> s.add(floats.apply(item))),
            x ->
                floats.apply(
                    Loops.repeat(
                            2, start.apply(x), (_, s) -> List.of(s.get(0), bits.apply(s.get(0))))
                        .getLast()),
            x ->
                Loops.repeat(
                        2,
                        start.apply(x),
                        (_, s) -> List.of(floats.apply(s.get(1)), bits.apply(s.get(0))))
                    .getFirst());
    for (UnaryOperator<NdArray> function : functions) {
      assertThatThrownBy(() -> Program.of(x -> function.apply(x).sum()).grad().call(Nd.ones(3)))
          .isInstanceOf(NotDifferentiableException.class);
    }
  }

  private static List<NdArray> scanArguments(long count, long width) {
    return List.of(KEY.random(width), KEY.split(1).random(count, width), Nd.array(0.7));
  }

  private static List<NdArray> scanned(List<NdArray> x) {
    Loops.Result result =
        Loops.scanWithOutputs(
            List.of(x.get(0)),
            List.of(x.get(1)),
            (state, item) -> {
              NdArray next = state.getFirst().mul(x.get(2)).add(item.getFirst()).sin();
              return Loops.Result.of(List.of(next), List.of(next.mul(item.getFirst())));
            });
    return List.of(result.state().getFirst(), result.outputs().getFirst());
  }

  private static NdArray gradient(UnaryOperator<NdArray> loss, NdArray at) {
    return Derivatives.vjp(
            x -> List.of(loss.apply(x.getFirst())),
            List.of(at),
            _ -> List.of(Nd.ones()),
            Masking.NONE)
        .derivatives()
        .getFirst();
  }
}
