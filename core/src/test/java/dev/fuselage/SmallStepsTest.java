package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.sun.management.ThreadMXBean;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.cpu.jit.Stage;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.runtime.RecentPlans;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a loop of small steps does not do again: plan, compile, trace or allocate. */
class SmallStepsTest {
  private static final Device SCALAR = Device.cpu().withSimd(Device.Simd.NEVER);

  @BeforeEach
  void needsTheShortPath() {
    assumeFalse(Threshold.plansEverything(), "the short path is switched off");
  }

  @Test
  void smallWorkOnStoredArraysIsDoneAtTheCall() {
    NdArray stored = Nd.array(new double[] {1, 2, 3});
    assertThat(isEvaluated(stored.exp().mul(Nd.arange(3)).sum())).isTrue();
    assertThat(stored.exp().explain().toString()).contains("alwaysLazy");
    assertThat(isEvaluated(Device.cpu().alwaysLazy().call(stored::exp))).isFalse();
    assertThat(isEvaluated(Nd.ones(1025).eval().exp())).isFalse();
  }

  @Test
  void whatAProgramCouldNoticeStaysLazy() {
    double[] memory = {1, 2, 3};
    NdArray sum = Nd.array(memory).add(Nd.wrap(memory).mul(10));
    memory[0] = 5;
    assertThat(sum.toLongArray()).containsExactly(51, 22, 33);

    NdArray failing =
        Nd.array(new long[] {4, 0}).asVec(Long.class).map(x -> 8 / x).toNdArray().add(1);
    assertThatExceptionOfType(ArithmeticException.class).isThrownBy(failing::eval);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 2000, 40_000})
  void newScalarsOffsetsAndLengthsNeedNoPlanAndNoClass(int length) {
    NdArray data = Nd.linspace(0, 1, 4L * length).eval();
    IntConsumer step =
        i -> {
          NdArray here = data.slice(Index.range(i, length + 2L * i));
          NdArray there = data.slice(Index.range(2L * length - i, 3L * length));
          here.assign(there.slice(Index.to(length + i)).mul(1.0 / (i + 2)).add(here));
          here.subAssign(here.mul(i).mean());
          here.greater(i).cumsum().max().eval();
        };
    assertRepeatsNoWork(step, 20);
  }

  @Test
  void largeWorkKeepsItsPlanWhenScalarsAndOffsetsChange() {
    NdArray rows = Nd.ones(12, 100_000).eval();
    NdArray column = Nd.zeros(100_000).eval();
    IntConsumer step =
        i -> {
          rows.get(i).assign(rows.get(i).mul(i + 2.0).add(column));
          assertThat(rows.get(i).add(i).sum().toDouble()).isEqualTo(100_000 * (2.0 * i + 2));
        };
    assertRepeatsNoWork(step, 12);
  }

  @Test
  void aWarmProgramAllocatesUnderAKilobyte() {
    Rng rng = Nd.defaultRng(1);
    NdArray hidden = rng.standardNormal(64, 128).eval();
    NdArray bias = rng.standardNormal(128).eval();
    NdArray last = rng.standardNormal(128, 10).eval();
    Program model =
        Program.of(
            row -> {
              NdArray odds = row.matmul(hidden).add(bias).maximum(0).matmul(last).mul(0.01).exp();
              return odds.div(odds.sum(Axes.of(1).keepDims()));
            });
    NdArray row = rng.random(1, 64).eval().on(SCALAR);
    double[] scores = new double[10];
    NdArray out = Nd.wrap(scores).reshape(1, 10);
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = Long.MAX_VALUE;
    for (int call = 0; call < 20; call++) {
      long before = thread.getCurrentThreadAllocatedBytes();
      model.callInto(out, row);
      allocated = Math.min(allocated, thread.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(allocated).isLessThan(1024);
    assertThat(scores).isEqualTo(model.call(row).toDoubleArray());
  }

  @Test
  void everyBatchSizeIsTracedOnceAndThreadsShareNoTemporaries() {
    AtomicInteger traces = new AtomicInteger();
    NdArray weights = Nd.ones(4, 3).eval();
    Program model =
        Program.of(
            batch -> {
              traces.incrementAndGet();
              return batch.matmul(weights).square().sum(1);
            });
    IntStream.range(0, 3000)
        .parallel()
        .forEach(
            call -> {
              int rows = 1 + call * 7 % 1000;
              NdArray batch = Nd.full(new long[] {rows, 4}, (double) call).eval();
              assertThat(model.call(batch).toDoubleArray()).containsOnly(48.0 * call * call);
            });
    assertThat(traces).hasValue(1000);
  }

  @Test
  void tracesThatEachCopyLargeWeightsAreNotAllKept() {
    double[] weights = new double[1 << 17];
    NdArray shared = Nd.array(weights);
    assertThat(tracesInTwoRounds(() -> shared)).isEqualTo(100);
    assertThat(tracesInTwoRounds(() -> Nd.array(weights))).isGreaterThan(100);
  }

  @Test
  void aWriteThatFailsLeavesItsTarget() {
    NdArray target = Nd.ones(3000).eval();
    NdArray values = Vec.tabulate(3000, i -> (double) (1 / (2999 - i))).toNdArray();
    assertThatExceptionOfType(ArithmeticException.class).isThrownBy(() -> target.addAssign(values));
    assertThat(target.toDoubleArray()).containsOnly(1);
  }

  private static int tracesInTwoRounds(Supplier<NdArray> weights) {
    AtomicInteger traces = new AtomicInteger();
    Program scale =
        Program.of(
            x -> {
              traces.incrementAndGet();
              return x.mul(weights.get().slice(Index.range(0, x.size())));
            });
    IntStream.range(0, 200).forEach(call -> scale.call(Nd.ones(1 + call % 100)));
    return traces.get();
  }

  private static void assertRepeatsNoWork(IntConsumer step, int steps) {
    SCALAR.run(
        () -> {
          IntStream.range(0, 3).forEach(step);
          long classes = Stage.compiledCount();
          long plans = RecentPlans.plannedCount();
          IntStream.range(3, steps).forEach(step);
          assertThat(RecentPlans.plannedCount()).isEqualTo(plans);
          assertThat(Stage.compiledCount() - classes)
              .as("at most other tests' vector forms")
              .isLessThan(5);
        });
  }

  private static boolean isEvaluated(NdArray array) {
    return ArrayHandle.of(array).isEvaluated();
  }
}
