package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.runtime.RecentPlans;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OdeTest {
  private final Ode forced = Ode.of((t, y, i) -> y.at(i).getDouble() * Math.cos(t));

  @Test
  void halvingTheStepDividesTheErrorBySixteen() {
    DoubleUnaryOperator error =
        step -> forced.last(Nd.ones(1), 0, 2, step).toDouble() - Math.exp(Math.sin(2));
    assertThat(error.applyAsDouble(1.0 / 64) / error.applyAsDouble(1.0 / 128))
        .isCloseTo(16, within(0.5));
  }

  @Test
  void keepsAllSomeOrTheLastStates() {
    NdArray start = Nd.ones(DType.FLOAT32, 2);
    NdArray all = forced.solve(start, 1, 0, -0.3);
    assertThat(all.shape()).containsExactly(5, 2);
    assertThat(all.dtype()).isEqualTo(DType.FLOAT32);
    assertThat(Nd.arrayEqual(forced.solve(start, 1, 0, -0.3, 2), all.slice("::2"))).isTrue();
    assertThat(Nd.arrayEqual(forced.last(start, 1, 0, -0.3), all.get(-1))).isTrue();
    assertThat(all.at(-1, 0).getDouble()).isCloseTo(Math.exp(-Math.sin(1)), within(1e-4));
  }

  @Test
  void solvesComplexSystemsWithCapturedParameters() {
    double frequency = Math.PI;
    Ode rotation = Ode.ofComplex((t, y, i) -> y.at(i).getComplex().mul(new Complex(0, frequency)));
    assertThat(Nd.allclose(rotation.last(Nd.ones(3), 0, 0.5, 0.01), new Complex(0, 1))).isTrue();
  }

  @Test
  void aStepAfterEachStepCanBoundTheState() {
    Ode falling =
        Ode.of((t, y, i) -> -1).afterEachStep((t, y, i) -> Math.max(y.at(i).getDouble(), 0));
    assertThat(falling.last(Nd.array(new double[] {0.5, 3}), 0, 1, 0.25).toDoubleArray())
        .containsExactly(new double[] {0, 2}, within(1e-12));
  }

  @Test
  void aLambdaThatRunsAsPlainJavaGivesTheSameStates() {
    DoubleUnaryOperator opaque = Math::abs;
    Ode plain = Ode.of((t, y, i) -> t * opaque.applyAsDouble(y.at(i).getDouble()));
    Ode compiled = Ode.of((t, y, i) -> t * Math.abs(y.at(i).getDouble()));
    assertThat(plain.solve(Nd.ones(2), 0, 1, 0.15, 2).toDoubleArray())
        .containsExactly(compiled.solve(Nd.ones(2), 0, 1, 0.15, 2).toDoubleArray());
  }

  @Test
  void aDerivativeThroughPlainJavaIsRefusedWithTheLambdasLine() {
    DoubleUnaryOperator opaque = Math::abs;
    Ode plain = Ode.of((t, y, i) -> opaque.applyAsDouble(y.at(i).getDouble()));
    assertThatThrownBy(
            () -> Program.of(y -> plain.solve(y, 0, 1, 0.5).sum()).grad().call(Nd.ones(2)))
        .isInstanceOf(NotDifferentiableException.class)
        .hasMessageContaining("OdeTest.java:");
  }

  @Test
  void aSolutionInPiecesHasTheStatesOfOneInATrace() {
    NdArray start = Nd.arange(9000).div(9000).eval();
    Program whole = Program.of(y -> forced.solve(y, 0, 1, 0.022, 3));
    assertThat(Nd.arrayEqual(forced.solve(start, 0, 1, 0.022, 3), whole.call(start))).isTrue();
  }

  @Test
  void otherTimesNeedNoOtherPlan() {
    NdArray first = forced.last(Nd.ones(3).eval(), 0, 1, 0.25);
    NdArray second = forced.last(first, 1, 3, 0.5);
    long planned = RecentPlans.plannedCount();
    forced.last(second, 3, 3.5, 0.125);
    assertThat(RecentPlans.plannedCount()).isEqualTo(planned);
  }

  @Test
  void refusesASolutionThatCannotFitBeforeAnyStep() {
    DoubleUnaryOperator opaque = _ -> fail("a step was taken");
    for (Ode ode : List.of(forced, Ode.of((t, y, i) -> opaque.applyAsDouble(t)))) {
      assertThatThrownBy(() -> ode.solve(Nd.ones(2), 0, 1e15, 1))
          .isInstanceOf(MemoryLimitException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -0.1, Double.NaN, Double.POSITIVE_INFINITY})
  void refusesAStepThatDoesNotLeadToTheEnd(double step) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> forced.solve(Nd.ones(1), 0, 1, step))
        .withMessageContaining("step");
  }
}
