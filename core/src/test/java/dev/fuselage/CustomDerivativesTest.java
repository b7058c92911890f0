package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.transform.Differences;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The derivatives that users give their operations. */
class CustomDerivativesTest {
  /** The sum of x times y squared, that sum's exponential, and a count. */
  private static final CustomOperation WEIGHED =
      CustomOperation.of(
          "weighed",
          in -> List.of(Nd.zeros(DType.INT32), in.get(0).sum(), in.get(0).sum()),
          (in, out) -> {
            out.get(0).assign(in.get(0).size());
            out.get(1).assign(in.get(0).mul(in.get(1).square()).sum());
            out.get(2).assign(out.get(1).exp());
          });

  private static final CustomOperation FORWARD =
      WEIGHED.withJvp(
          (in, out, tangents) -> {
            NdArray ofY = tangents.get(1).mul(in.get(0)).mul(2);
            NdArray sum = tangents.get(0).mul(in.get(1)).add(ofY).mul(in.get(1)).sum();
            return List.of(out.get(0), sum, sum.mul(out.get(2)));
          });

  private static final CustomOperation REVERSE =
      WEIGHED.withVjp(
          (in, out, cotangents) -> {
            NdArray common =
                cotangents.get(2).mul(out.get(2)).add(cotangents.get(1)).mul(in.get(1));
            return List.of(common.mul(in.get(1)), common.mul(in.get(0)).mul(2));
          });

  private static final CustomOperation ROOT =
      CustomOperation.of("root", in -> in, (in, out) -> out.get(0).assign(in.get(0).sqrt()));

  private static final CustomOperation.Derivative OF_ROOT =
      (_, out, seeds) -> List.of(seeds.get(0).div(out.get(0).mul(2)));

  private static List<NdArray> operands(DType dtype, long... shape) {
    return Stream.of(RandomKey.of(1), RandomKey.of(2))
        .map(key -> key.random(shape))
        .map(x -> dtype.isComplex() ? x.mul(new Complex(0.5, -0.7)).exp().sub(1) : x)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"float64", "complex128"})
  void eitherDerivativeGivesTheOtherAndTheSecond(String dtype) {
    for (CustomOperation operation : List.of(FORWARD, REVERSE)) {
      UnaryOperator<List<NdArray>> function = x -> operation.applyAll(x.toArray());
      Differences.check(function, operands(DType.named(dtype), 3));
      Differences.check(Differences.gradientOf(function), operands(DType.named(dtype), 3));
    }
  }

  @Test
  void eachOfSeveralResultsMayBeWrittenTo() {
    Differences.check(
        x -> {
          List<NdArray> traced = REVERSE.applyAll(x.toArray());
          traced.getFirst().addAssign(1);
          List<NdArray> constant = REVERSE.applyAll(Nd.ones(2), Nd.ones(2));
          constant.getLast().mulAssign(traced.getLast());
          constant.getFirst().addAssign(traced.getFirst());
          return List.of(constant.getLast().mul(constant.getFirst()));
        },
        operands(DType.FLOAT64, 3));
  }

  @ParameterizedTest
  @ValueSource(strings = {"float64", "complex128"})
  void aBatchHasThemToo(String dtype) {
    for (CustomOperation operation : List.of(FORWARD, REVERSE)) {
      Program batched = Program.of((x, y) -> operation.applyAll(x, y).getLast()).vmap(0).vmap(1);
      Differences.check(x -> batched.callLazily(x.toArray()), operands(DType.named(dtype), 2, 3));
    }
  }

  @Test
  void aLoopHasThemToo() {
    CustomOperation root = ROOT.withVjp(OF_ROOT);
    Program eighth = Program.of(x -> Loops.repeat(3, x, (_, state) -> root.apply(state)).sum());
    assertThat(eighth.valueAndGrad().callAll(256.0).stream().map(NdArray::toDouble))
        .containsExactly(2.0, 1.0 / 1024);
  }

  @Test
  void aBranchThatIsNotTakenAddsNoNaN() {
    NdArray x = Nd.array(new double[] {-1, 0, 4});
    for (CustomOperation root : List.of(ROOT.withJvp(OF_ROOT), ROOT.withVjp(OF_ROOT))) {
      Program outside = Program.of(a -> Nd.where(a.greater(0), root.apply(a), 0).sum());
      assertThat(outside.grad().call(x).toDoubleArray()).containsExactly(0, 0, 0.25);
      Program inside = Program.of(a -> root.apply(Nd.where(a.greater(0), a, 0)));
      assertThat(inside.jvp().callAll(x, Nd.ones(3)).getLast().toDoubleArray())
          .containsExactly(0, 0, 0.25);
    }
  }

  @Test
  void aReverseDerivativeNeedNotBeLinearOrDifferentiable() {
    CustomOperation clip =
        CustomOperation.of("clip", in -> in, (in, out) -> out.get(0).assign(in.get(0).clip(-1, 1)));
    CustomOperation clipping =
        CustomOperation.of("clipping", in -> in, (in, out) -> out.get(0).assign(in.get(0)))
            .withVjp((_, _, cotangents) -> clip.applyAll(cotangents.get(0)));
    Program loss = Program.of(x -> Nd.where(x.less(9), clipping.apply(x).square(), 0).sum());
    NdArray x = Nd.array(new double[] {0.25, 3, 10});
    assertThat(loss.grad().call(x).toDoubleArray()).containsExactly(0.5, 1, 0);
    assertThatThrownBy(() -> loss.jvp().callAll(x, x))
        .hasMessageStartingWith("clip has no derivative");
  }

  @Test
  void oneWithoutADerivativeIsRefusedOnlyWhereThatIsNeeded() {
    assertThatThrownBy(() -> Program.of(x -> ROOT.apply(x)).grad().call(4.0))
        .isInstanceOf(NotDifferentiableException.class)
        .hasMessageStartingWith("root has no derivative");
    assertThat(Program.of((x, y) -> x.mul(ROOT.apply(y))).grad(0).call(1.0, 4.0).toDouble())
        .isEqualTo(2);
  }

  @Test
  void aLinearOperationMayBeItsOwnDerivative() {
    CustomOperation flip =
        CustomOperation.of("flip", in -> in, (in, out) -> out.get(0).assign(Nd.flip(in.get(0))));
    AtomicReference<CustomOperation> self = new AtomicReference<>();
    CustomOperation.Derivative itself = (_, _, seeds) -> self.get().applyAll(seeds.get(0));
    UnaryOperator<NdArray> function = x -> Nd.where(x.greater(0), self.get().apply(x.abs()), x);
    NdArray x = Nd.array(new double[] {1, -2, 3});
    self.set(flip.withVjp(itself));
    Differences.check(function, x);
    self.set(flip.withJvp(itself));
    assertThatThrownBy(() -> Differences.check(function, x))
        .isInstanceOf(NotDifferentiableException.class)
        .hasMessageContaining("the jvp of flip");
  }

  @Test
  void aRuleThatForgetsItsSeedsHasNoTranspose() {
    CustomOperation.Derivative slope = (_, out, _) -> List.of(out.get(0).mul(2).reciprocal());
    assertThatThrownBy(() -> Program.of(x -> ROOT.withJvp(slope).apply(x)).grad().call(4.0))
        .isInstanceOf(NotDifferentiableException.class)
        .hasMessageStartingWith("the jvp of root must be linear");
    assertThatThrownBy(() -> Program.of(x -> ROOT.withVjp(slope).apply(x)).jvp().callAll(4.0, 1.0))
        .isInstanceOf(NotDifferentiableException.class)
        .hasMessageStartingWith("the vjp of root must be linear");
    CustomOperation flat = ROOT.withJvp((in, _, _) -> List.of(Nd.zerosLike(in.get(0))));
    assertThat(Program.of(x -> flat.apply(x)).grad().call(4.0).toDouble()).isZero();
  }

  @Test
  void aDerivativeOfTheWrongFormIsRefusedByName() {
    Map<String, CustomOperation.Derivative> faults =
        Map.of(
            "must give 1 arrays", (_, _, _) -> List.of(),
            "shape=(2,)", (_, _, _) -> List.of(Nd.ones(2)),
            "complex128", (_, _, seeds) -> List.of(seeds.get(0).astype(DType.COMPLEX128)));
    faults.forEach(
        (words, vjp) ->
            assertThatThrownBy(
                    () -> Program.of(x -> ROOT.withVjp(vjp).apply(x).sum()).grad().call(Nd.ones(3)))
                .hasMessageContaining("the vjp of root")
                .hasMessageContaining(words));
  }
}
