package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.fuselage.error.EvaluationInterruptedException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** An interrupt ends a compiled loop that would never end, on whichever thread it runs. */
class EndlessLoopsTest {
  private static final int SIZE = 70_000;

  /** Never returns for an odd number. */
  private static long spin(long x) {
    while (x != 0) {
      x -= 2;
    }
    return x;
  }

  /** The inner loops are too short to reach a check by themselves. */
  private static long spinNested(long x) {
    while (x != 0) {
      for (long i = x & 1023; i < 30_000; i++) {
        for (long j = i & 1023; j < 30_000; j++) {
          x += 2 * (i ^ j);
        }
      }
    }
    return x;
  }

  private static long spinForEver(long x) {
    while (true) {
      x++;
    }
  }

  static Stream<Arguments> endless() {
    return Stream.<Named<Consumer<Vec<Long>>>>of(
            named("a map", odd -> odd.map(x -> spin(x)).eval()),
            named("a tiny map", odd -> odd.slice(0, 16).map(x -> spin(x)).eval()),
            named("nested loops", odd -> odd.map(x -> spinNested(x)).eval()),
            named("no way out", odd -> odd.map(x -> x > 0 ? spinForEver(x) : 0).eval()),
            named("no result", odd -> odd.map(x -> spinForEver(x)).eval()),
            named("no end", odd -> odd.forEach(x -> spinForEver(x))),
            named("a reduction", odd -> odd.reduce((a, b) -> a + spin(b | 1))),
            named("a scan", odd -> odd.scan((a, b) -> a + spin(b | 1)).eval()),
            named("a filter", odd -> odd.filter(x -> spin(x) == 0).size()),
            named("a comparator", odd -> odd.sort((a, b) -> (int) spin(a)).eval()),
            named(
                "a parallel loop",
                odd -> {
                  NdArray cells = odd.toNdArray();
                  Parallel.forEach(SIZE, i -> cells.at(i).set(spin(cells.at(i).getLong())));
                }))
        .flatMap(
            work ->
                Stream.of(Device.Simd.NEVER, Device.Simd.ALWAYS)
                    .map(simd -> arguments(work, simd)));
  }

  @ParameterizedTest
  @MethodSource("endless")
  @Timeout(120)
  void anInterruptEndsIt(Consumer<Vec<Long>> work, Device.Simd simd) throws InterruptedException {
    Device device = Device.cpu().withThreads(3).withSimd(simd);
    NdArray odd = Nd.arange(SIZE).mul(2).add(1).eval();
    FutureTask<?> task =
        new FutureTask<>(() -> device.run(() -> work.accept(odd.asVec(Long.class))), true);
    Thread caller = Thread.ofPlatform().daemon().start(task);
    while (!task.isDone() && !staysInAStage(caller)) {
      Thread.sleep(5);
    }

    caller.interrupt();
    caller.join();

    assertThat(task.exceptionNow()).isInstanceOf(EvaluationInterruptedException.class);
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> thread.getName().startsWith("fuselage-worker"))
        .noneMatch(EndlessLoopsTest::isInAStage);
    odd.assign(odd.add(1));
    assertThat(device.call(() -> odd.sum().toLong())).isEqualTo((long) SIZE * (SIZE + 1));
  }

  static Stream<Consumer<Runnable>> plainLoops() {
    return Stream.of(
        step -> Parallel.forEach(100, _ -> step.run()),
        step -> Vec.range(100).forEach(_ -> step.run()),
        step -> Vec.range(100).map(x -> after(step, x)).eval(),
        step -> Vec.range(100).<Number>map(x -> after(step, x)).eval());
  }

  @ParameterizedTest
  @MethodSource("plainLoops")
  void plainJavaStopsAtTheNextElement(Consumer<Runnable> loop) {
    AtomicInteger steps = new AtomicInteger();
    Runnable step =
        () -> {
          steps.incrementAndGet();
          Thread.currentThread().interrupt();
        };
    Throwable thrown = catchThrowable(() -> loop.accept(step));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(thrown).isInstanceOf(EvaluationInterruptedException.class);
    assertThat(steps).hasValue(1);
  }

  private static long after(Runnable step, long x) {
    step.run();
    return x;
  }

  /** So that the interrupt finds the loop running, and not one of the checks before it. */
  private static boolean staysInAStage(Thread caller) throws InterruptedException {
    for (int look = 0; look < 5; look++) {
      Thread.sleep(5);
      if (!isInAStage(caller)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isInAStage(Thread thread) {
    return Stream.of(thread.getStackTrace())
        .anyMatch(
            frame ->
                frame.getClassName().endsWith(".Stage") && frame.getMethodName().startsWith("run"));
  }
}
