package dev.fuselage;

import static dev.fuselage.type.DType.FLOAT32;
import static dev.fuselage.type.DType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.runtime.RecentPlans;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoopsTest {
  private static final RandomKey KEY = RandomKey.of(11);

  @Tag("property")
  @ParameterizedTest
  @EnumSource
  void givesTheBitsOfTheUnrolledLoop(LoopBodies body) {
    for (long[] shape : new long[][] {{3}, {4, 5}, {70, 3}, {33}, {37, 130}}) {
      NdArray start = KEY.random(shape.length == 1 ? FLOAT64 : FLOAT32, shape).eval();
      int count = 4 + shape.length;
      assertSame(body.compiled(count, start), body.unrolled(count, start));
    }
  }

  @ParameterizedTest
  @EnumSource
  void takesNoStepsAndEmptyArrays(LoopBodies body) {
    NdArray start = KEY.random(4, 3);
    assertSame(body.compiled(0, start), start);
    if (body != LoopBodies.WRITTEN_AT_THE_STEP) {
      assertThat(body.compiled(2, Nd.zeros(0, 3)).eval().shape()).containsExactly(0, 3);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anElementWiseBodyIsOneKernel(LoopBodies body) {
    Plan plan = body.compiled(50, Nd.ones(40, 50)).explain();
    assertThat(!plan.toString().contains("for each step")).isEqualTo(body.isElementWise());
    assertThat(plan.kernelCount() == 1 || !body.isElementWise()).isTrue();
  }

  @ParameterizedTest
  @EnumSource(names = {"COLUMNS_MIXED", "NORMALISED", "PRODUCT", "PRODUCT_WITH_A_COLUMN"})
  void aFewNumbersInEachLaneAreOneKernel(LoopBodies body) {
    for (NdArray start : List.of(Nd.ones(3), Nd.ones(500, 3))) {
      assertThat(body.compiled(50, start).explain().toString()).contains("the state in");
    }
  }

  @Test
  void carriesArraysOfMixedTypesAndShapes() {
    List<NdArray> start =
        List.of(
            Nd.ones(FLOAT32, 100),
            Nd.array(0L),
            Nd.zeros(DType.BOOL, 3),
            Nd.ones(DType.COMPLEX128, 100),
            Nd.ones(DType.FLOAT16, 1));
    for (boolean rolls : new boolean[] {false, true}) {
      BiFunction<NdArray, List<NdArray>, List<NdArray>> body =
          (step, s) ->
              List.of(
                  (rolls ? Nd.roll(s.get(0), 1) : s.get(0)).add(s.get(3).imag().astype(FLOAT32)),
                  s.get(1).add(step),
                  s.get(2).logicalNot(),
                  s.get(3).mul(new Complex(0.5, 0.25)).add(s.get(1)),
                  s.get(4).mul(1.1));
      List<NdArray> wanted = start;
      for (long step = 0; step < 7; step++) {
        wanted = body.apply(Nd.array(step), wanted);
      }
      List<NdArray> got = Loops.repeat(7, start, body);
      for (int i = 0; i < start.size(); i++) {
        assertSame(got.get(i), wanted.get(i));
      }
    }
  }

  @Tag("property")
  @ParameterizedTest
  @ValueSource(longs = {1, 5, 300})
  void scansViewsAndGivesTheLastStateToo(long width) {
    NdArray items = KEY.random(width, 18).eval().transpose().slice("::-2");
    NdArray turns = items.mul(new Complex(0, 1)).exp();
    for (boolean sums : new boolean[] {false, true}) {
      BiFunction<List<NdArray>, List<NdArray>, Loops.Result> body =
          (state, item) -> {
            NdArray next = state.getFirst().mul(item.get(1).real()).add(item.get(0));
            NdArray flags = next.greater(0.8);
            return Loops.Result.of(
                List.of(next), List.of(sums ? flags.sum() : flags, item.get(1).mul(next)));
          };
      List<NdArray> state = List.of(Nd.ones(width));
      Loops.Result all = Loops.scanWithOutputs(state, List.of(items, turns), body);
      for (long step = 0; step < 9; step++) {
        Loops.Result one = body.apply(state, List.of(items.get(step), turns.get(step)));
        state = one.state();
        assertSame(all.outputs().get(0).get(step), one.outputs().get(0));
        assertSame(all.outputs().get(1).get(step), one.outputs().get(1));
      }
      assertSame(all.state().getFirst(), state.getFirst());
    }
  }

  @Test
  void scansNoItemsAndWithNoState() {
    assertThat(Loops.scan(Nd.ones(2), Nd.zeros(0, 2), NdArray::add).shape()).containsExactly(0, 2);
    Loops.Result squares =
        Loops.repeatWithOutputs(
            4, List.of(), (step, none) -> Loops.Result.of(none, List.of(step.mul(step))));
    assertThat(squares.outputs().getFirst().toLongArray()).containsExactly(0, 1, 4, 9);
  }

  @Test
  void aLongScanCrossesTheChecksForInterrupts() {
    NdArray items = Nd.arange(1_000_003);
    assertSame(Loops.scan(Nd.array(0L), items, NdArray::add), items.cumsum());
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 100})
  void repeatsWhileTheConditionHolds(long size) {
    NdArray start = Nd.ones(size);
    assertSame(Loops.repeatWhile(start, x -> x.max().less(100), x -> x.mul(2)), start.mul(128));
    assertSame(Loops.repeatWhile(start, x -> x.less(0).any(), x -> x.mul(2)), start);
    List<NdArray> end =
        Loops.repeatWhile(
            List.of(Nd.zeros(), start),
            s -> s.get(0).less(1),
            s -> List.of(s.get(0).add(0.25), s.get(1).add(s.get(0))));
    assertSame(end.get(1), start.mul(2.5));
  }

  @Test
  void worksInAProgramWhoseArgumentsItCaptures() {
    Program power =
        Program.of(
            (matrix, rate) -> Loops.repeat(5, Nd.ones(40), (_, v) -> matrix.matmul(v).mul(rate)));
    NdArray matrix = KEY.random(40, 40).eval();
    for (NdArray given : List.of(matrix, matrix.transpose(), matrix.slice("::-1"))) {
      NdArray wanted = Nd.ones(40);
      for (int step = 0; step < 5; step++) {
        wanted = given.matmul(wanted).mul(0.1);
      }
      assertSame(power.call(given, 0.1), wanted);
    }
  }

  @Test
  void seesCapturedArraysAsTheyWereAndLeavesItsStartAlone() {
    NdArray start = Nd.array(new double[] {1, 2});
    NdArray gain = Nd.array(new double[] {2, 3});
    NdArray end =
        Loops.repeat(
            2,
            start,
            (_, x) -> {
              x.mulAssign(gain);
              return x;
            });
    gain.assign(0);
    assertThat(end.toDoubleArray()).containsExactly(4, 18);
    assertThat(start.toDoubleArray()).containsExactly(1, 2);
  }

  @Test
  void plansOnceAndAllocatesNoArraysForItsSteps() {
    NdArray start = KEY.random(2000).eval();
    Supplier<NdArray> loop =
        () -> Loops.repeat(300, start, (_, x) -> LoopBodies.NESTED.compiled(2, Nd.roll(x, 1)));
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    Device.cpu()
        .withThreads(1)
        .withSimd(Device.Simd.NEVER)
        .run(
            () -> {
              loop.get().eval();
              long planned = RecentPlans.plannedCount();
              NdArray again = loop.get();
              long before = threads.getCurrentThreadAllocatedBytes();
              again.eval();
              long allocated = threads.getCurrentThreadAllocatedBytes() - before;
              assertThat(RecentPlans.plannedCount()).isEqualTo(planned);
              assertThat(allocated / 300).isLessThan(start.size() * Double.BYTES / 4);
            });
  }

  @Test
  void writesARowOfALargeStateInPlace() {
    NdArray table = Nd.zeros(1000, 100);
    long once = 2 * table.size() * Double.BYTES;
    Plan plan = LoopBodies.WRITTEN_AT_THE_STEP.compiled(1000, table).explain();
    // The result, and the reach of the scatter; but no copy.
    assertThat(plan.bytesStored()).isBetween(once, once + 10_000);
  }

  @Test
  void aBodyTooLongForOneKernelTakesSeveral() {
    BiFunction<NdArray, NdArray, NdArray> body =
        (_, x) -> Stream.iterate(x, y -> y.add(1)).skip(1500).findFirst().orElseThrow();
    assertSame(Loops.repeat(2, Nd.zeros(50), body), Nd.zeros(50).add(3000));
  }

  @Test
  void explainsTheKernelsOfAStep() {
    Plan plan = LoopBodies.SORTED.compiled(9, Nd.ones(50, 60)).explain();
    assertThat(plan.kernelCount()).isEqualTo(2);
    assertThat(plan.toString()).contains("loop of 9 steps", "kernel 1.1: map", "kernel 1.2: sort");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 100})
  void anEndlessLoopCanBeInterrupted(long size) throws Exception {
    NdArray start = Nd.ones(size);
    for (NdArray endless :
        List.of(
            Loops.repeatWhile(start, x -> x.sum().greater(0), x -> x.add(1)),
            Loops.repeat(Long.MAX_VALUE, start, (_, x) -> x.add(1)))) {
      CompletableFuture<Throwable> thrown = new CompletableFuture<>();
      Thread thread =
          Thread.ofPlatform()
              .daemon()
              .uncaughtExceptionHandler((_, failure) -> thrown.complete(failure))
              .start(endless::eval);
      Thread.sleep(100);
      thread.interrupt();
      assertThat(thrown.get()).isInstanceOf(EvaluationInterruptedException.class);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DECAY", "SORTED"})
  void throwsWhatAStepThrows(LoopBodies rest) {
    NdArray table = Nd.arange(5);
    NdArray past =
        Loops.repeat(9, Nd.ones(3), (step, x) -> rest.unrolled(1, x).add(table.get(step)));
    assertThatThrownBy(past::eval)
        .isInstanceOf(IndexOutOfBoundsException.class)
        .hasMessageContaining("index 5");
  }

  @Test
  void refusesABodyThatChangesTheStatesForm() {
    NdArray start = Nd.ones(FLOAT32, 3);
    assertThatThrownBy(() -> Loops.repeat(0, start, (_, x) -> x.add(Nd.ones(3))))
        .isInstanceOf(DTypeException.class)
        .hasMessageContaining("from float32 into float64");
    assertThatThrownBy(() -> Loops.repeatWhile(start, x -> x.any(), x -> x.sum()))
        .hasMessageContaining("from (3,) into ()");
    assertThatThrownBy(() -> Loops.repeat(2, List.of(start, start), (_, _) -> List.of(start)))
        .hasMessageContaining("state is 2 arrays, but its body gives 1");
  }

  @Test
  void refusesBadCountsItemsAndConditions() {
    NdArray x = Nd.ones(3);
    assertThatThrownBy(() -> Loops.repeat(-1, x, (_, s) -> s)).hasMessageContaining("-1 steps");
    assertThatThrownBy(() -> Loops.scan(x, Nd.ones(), (s, _) -> s)).hasMessageContaining("axis");
    assertThatThrownBy(() -> Loops.scan(List.of(x), List.of(x, Nd.ones(4)), (s, _) -> s))
        .hasMessageContaining("3 and 4");
    assertThatThrownBy(() -> Loops.repeatWhile(x, s -> s.less(2), s -> s))
        .hasMessageContaining("one bool");
    assertThatThrownBy(() -> Loops.repeatWhile(x, s -> s.sum(), s -> s))
        .isInstanceOf(DTypeException.class);
    assertThatThrownBy(() -> Loops.repeat(2, x, (_, s) -> s.add(s.sum().toDouble())))
        .hasMessageContaining("no values");
  }

  @Test
  void refusesAWriteToAnArrayFromOutside() {
    for (NdArray outside : List.of(Nd.zeros(), Nd.zeros(3), Nd.zeros(3).eval())) {
      for (boolean isTraced : new boolean[] {false, true}) {
        BiFunction<NdArray, NdArray, NdArray> body =
            (_, x) -> {
              outside.addAssign(isTraced ? x : 1);
              return x;
            };
        assertThatThrownBy(() -> Loops.repeat(2, Nd.ones(), body))
            .hasMessageContaining("made outside it");
        assertThat(outside.sum().toDouble()).isZero();
      }
    }
  }

  private static void assertSame(NdArray got, NdArray wanted) {
    assertThat(got.dtype()).isEqualTo(wanted.dtype());
    assertThat(Nd.arrayEqual(got, wanted))
        .withFailMessage(() -> "wanted " + wanted.format() + "\ngot " + got.format())
        .isTrue();
  }
}
