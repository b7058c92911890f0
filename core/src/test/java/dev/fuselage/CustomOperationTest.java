package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Operations that a user adds, and bodies that misbehave. */
@Timeout(120)
class CustomOperationTest {
  private static final CustomOperation COPY = unary((input, output) -> output.assign(input));

  /** Of a matrix: each row's sum, where its largest is, and whether any element is negative. */
  private static final CustomOperation SUMMARY =
      CustomOperation.of(
          "summary",
          inputs ->
              List.of(
                  Nd.zeros(DType.BOOL),
                  inputs.getFirst().sum(1),
                  Nd.zeros(DType.INT16, inputs.getFirst().shape(0))),
          (inputs, outputs) -> {
            outputs.get(0).assign(inputs.getFirst().less(0).any());
            outputs.get(1).assign(inputs.getFirst().sum(1));
            outputs.get(2).assign(inputs.getFirst().argmax(1));
          });

  private static CustomOperation unary(BiConsumer<NdArray, NdArray> body) {
    return CustomOperation.of(
        "mine", inputs -> inputs, (inputs, outputs) -> body.accept(inputs.get(0), outputs.get(0)));
  }

  private static void assertSame(NdArray got, NdArray want) {
    assertThat(got.dtype()).isEqualTo(want.dtype());
    assertThat(got.shape()).isEqualTo(want.shape());
    assertThat(Nd.arrayEqual(got, want)).isTrue();
  }

  @Test
  void itIsLazyAndSeesItsOperandsAsTheyWere() {
    AtomicInteger runs = new AtomicInteger();
    CustomOperation doubled =
        unary(
            (input, output) -> {
              runs.incrementAndGet();
              output.assign(input.mul(2));
            });
    NdArray x = Nd.array(new double[] {1, 2, 3});
    NdArray y = doubled.apply(x);
    x.assign(0);
    assertThat(y.explain().toString()).contains("mine (3,)");
    assertThat(runs).hasValue(0);
    assertThat(y.toDoubleArray()).containsExactly(2, 4, 6);
    assertThat(y.sum().toDouble()).isEqualTo(12);
    assertThat(runs).hasValue(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bool", "uint8", "int64", "float16", "float32", "complex128"})
  void anyNumbersPassThroughInAnyLayout(String dtype) {
    NdArray all = Nd.arange(90_000).mod(7).reshape(300, 300).astype(DType.named(dtype)).eval();
    for (NdArray x :
        List.of(
            all,
            all.transpose(),
            all.slice("5:1:-1, ::50"),
            all.slice("3, 4"),
            all.slice(":0"),
            all.slice("0, :3").broadcastTo(2, 3))) {
      assertSame(COPY.apply(x), x);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 30_001})
  void resultsMayDifferInDtype(int rows) {
    NdArray x = Nd.arange(rows * 5L).mod(11).sub(1).reshape(rows, 5).astype(DType.FLOAT32);
    Program traced = Program.ofMany(inputs -> SUMMARY.applyAll(inputs.array(0)));
    for (List<NdArray> results : List.of(SUMMARY.applyAll(x), traced.callAll(x))) {
      assertThat(results.get(0).toBoolean()).isTrue();
      assertSame(results.get(1), x.sum(1));
      assertSame(results.get(2), x.argmax(1).astype(DType.INT16));
    }
  }

  @Test
  void emptyOperandsAndNumbersReachTheBody() {
    CustomOperation count =
        CustomOperation.of(
            "count",
            inputs -> List.of(inputs.get(1)),
            (inputs, outputs) -> outputs.get(0).assign(inputs.get(1).add(inputs.get(0).size())));
    assertThat(count.apply(Nd.zeros(0, 3), 2.5).toDouble()).isEqualTo(2.5);
    assertThat(Program.of((a, b) -> count.apply(a, b)).call(Nd.zeros(0), 7).toLong()).isEqualTo(7);
  }

  @Test
  void vmapRunsTheBodyForEachExample() {
    CustomOperation scaled =
        CustomOperation.of(
            "scaled",
            inputs -> List.of(inputs.get(0)),
            (inputs, outputs) -> {
              assertThat(inputs.get(0).shape()).containsExactly(4);
              outputs.get(0).assign(inputs.get(0).mul(inputs.get(1).toDouble()));
            });
    NdArray rows = RandomKey.of(1).random(3, 4);
    NdArray factors = Nd.array(new double[] {2, 5});
    Program both = Program.of((x, factor) -> scaled.apply(x, factor)).vmap(0).vmap(1);
    assertSame(both.call(rows, factors), rows.mul(factors.reshape(2, 1, 1)));
    assertThat(both.call(Nd.zeros(0, 4), factors).shape()).containsExactly(2, 0, 4);
  }

  @Test
  void operationsOfOneNameDoNotSharePlans() {
    NdArray x = Nd.ones(100_000).eval();
    for (int factor : new int[] {2, 3}) {
      NdArray y = unary((input, output) -> output.assign(input.mul(factor))).apply(x);
      assertThat(y.sum().toDouble()).isEqualTo(100_000.0 * factor);
    }
  }

  @Test
  void whatABodyLeavesUnwrittenIsZero() {
    Program sparse = Program.of(x -> unary((_, output) -> output.slice("0").assign(5)).apply(x));
    NdArray x = Nd.ones(100_000).eval();
    Program.of(a -> COPY.apply(a.add(1)).sum()).call(x);
    assertThat(sparse.call(x).sum().toDouble()).isEqualTo(5);
  }

  @Test
  void aBodyMayKeepItsArrays() {
    List<NdArray> kept = new ArrayList<>();
    CustomOperation hoarder =
        unary(
            (input, output) -> {
              output.assign(input);
              kept.addAll(List.of(input, output));
            });
    Program program = Program.of(x -> hoarder.apply(x.add(1)));
    NdArray first = program.call(Nd.zeros(5000));
    program.call(Nd.ones(5000));
    kept.get(1).assign(9);
    assertSame(first, Nd.ones(5000));
    assertSame(kept.get(0), Nd.ones(5000));
    assertThatThrownBy(() -> kept.get(0).assign(9)).hasMessageContaining("read-only");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 100_000})
  void whatABodyThrowsSpoilsNothing(int size) {
    CustomOperation positive =
        unary(
            (input, output) -> {
              output.assign(input.add(1));
              if (input.less(0).any().toBoolean()) {
                throw new ArithmeticException("negative");
              }
            });
    NdArray x = Nd.ones(size).neg().eval();
    assertThatThrownBy(() -> positive.apply(x).eval()).isInstanceOf(ArithmeticException.class);
    Program program = Program.of(a -> positive.apply(a));
    assertThatThrownBy(() -> program.callInto(x, x)).hasMessage("negative");
    assertThatThrownBy(() -> x.assign(positive.apply(x))).hasMessage("negative");
    assertSame(x, Nd.ones(size).neg());
    x.assign(1);
    program.callInto(x, x);
    assertSame(x, Nd.ones(size).mul(2));
  }

  @Test
  void aBodyMayUseAllOfFuselageEvenWhileAFunctionIsTraced() {
    Program inner = Program.of(a -> COPY.apply(a).mul(2));
    CustomOperation busy =
        unary(
            (input, output) -> {
              NdArray twice = inner.call(input);
              Parallel.forEach(input.size(), i -> output.at(i).set(twice.at(i).getDouble() + 1));
            });
    NdArray constant = Nd.ones(70_000);
    Program outer = Program.of(x -> busy.apply(x).add(busy.apply(constant).max().toDouble()));
    assertSame(outer.call(constant), constant.mul(6));
  }

  @Test
  void aBodyThatWritesToItsOwnOperandIsRefused() {
    NdArray x = Nd.array(new double[] {1, 2, 3});
    NdArray y = unary((_, _) -> x.at(1).set(7.0)).apply(x);
    assertThatThrownBy(y::eval)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("the body of mine writes");
    x.slice("0").assign(4);
    assertThat(x.toDoubleArray()).containsExactly(4, 2, 3);
  }

  @Test
  void misuseIsRefusedByName() {
    CustomOperation.Body idle = (_, _) -> {};
    assertThatThrownBy(COPY::apply).hasMessage("mine must have at least one operand");
    assertThatThrownBy(() -> CustomOperation.of("none", _ -> List.of(), idle).apply(1))
        .hasMessage("none must have at least one result");
    assertThatThrownBy(() -> SUMMARY.apply(Nd.eye(2)))
        .hasMessageContaining("summary has 3 results");
    assertThatThrownBy(() -> COPY.withGpuSource("", _ -> -1).apply(1))
        .hasMessage("mine asks for -1 work-items");
    record Point(int x, int y) {}
    assertThatThrownBy(() -> COPY.apply(Nd.zeros(StructType.of(Point.class), 2)))
        .isInstanceOf(DTypeException.class)
        .hasMessageContaining("operand 0 of mine");
    CustomOperation peeking =
        CustomOperation.of("peeking", inputs -> List.of(Nd.zeros(inputs.get(0).toLong())), idle);
    assertThatThrownBy(() -> peeking.apply(3)).hasMessageContaining("no values");
  }
}
