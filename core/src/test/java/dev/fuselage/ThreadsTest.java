package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.type.DType;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ThreadsTest {
  private static final long SIZE = 300_000;

  @ParameterizedTest
  @ValueSource(strings = {"platform", "virtual", "fork-join"})
  void manyThreadsEvaluateSharedLazyArrays(String kind) throws Exception {
    NdArray shared = Nd.arange(SIZE).mul(2);
    NdArray scanned = shared.cumsum();
    Program program = Program.of((a, k) -> a.add(k).max());
    List<Callable<Long>> tasks =
        LongStream.range(0, 64)
            .<Callable<Long>>mapToObj(
                k ->
                    () ->
                        scanned.add(k).at(-1).getLong()
                            + shared.get(shared.less(2 * k)).size()
                            + program.call(shared, k).toLong())
            .toList();
    try (ExecutorService pool =
        switch (kind) {
          case "platform" -> Executors.newFixedThreadPool(64);
          case "virtual" -> Executors.newVirtualThreadPerTaskExecutor();
          default -> new ForkJoinPool(2);
        }) {
      List<Future<Long>> answers = pool.invokeAll(tasks);
      for (int k = 0; k < 64; k++) {
        assertThat(answers.get(k).get()).isEqualTo(SIZE * (SIZE - 1) + 2 * (SIZE - 1) + 3L * k);
      }
    }
  }

  @Test
  void oldVersionsAreReadWhileAnotherThreadWrites() {
    NdArray table = Nd.zeros(DType.INT64, 300, 1000).eval();
    List<CompletableFuture<Long>> sums = new ArrayList<>();
    for (int row = 0; row < 300; row++) {
      NdArray sum = table.sum();
      sums.add(CompletableFuture.supplyAsync(sum::toLong));
      table.get(row).assign(1);
    }
    assertThat(sums)
        .map(CompletableFuture::join)
        .isEqualTo(LongStream.range(0, 300).map(row -> 1000 * row).boxed().toList());
  }

  @Test
  void anInterruptStopsALongEvaluationAndSpoilsNothing() throws InterruptedException {
    NdArray roots = Nd.arange(1L << 50).sqrt();
    AtomicReference<Throwable> outcome = new AtomicReference<>();
    Thread thread =
        Thread.ofPlatform()
            .daemon()
            .start(() -> outcome.set(catchThrowable(() -> roots.sum().eval())));
    Thread.sleep(300);
    thread.interrupt();
    thread.join();
    assertThat(outcome.get()).isInstanceOf(EvaluationInterruptedException.class);
    assertThat(roots.at(16).getDouble()).isEqualTo(4);
  }

  @Test
  void anExceptionInALambdaSpoilsNothing() {
    Vec<Long> quotients = Vec.range(SIZE).map(i -> 1000 / (i - 200_000));
    for (Vec<Long> failing :
        List.of(quotients, quotients.scan(Long::sum), quotients.filter(q -> q > 0))) {
      assertThatThrownBy(failing::eval).isInstanceOf(ArithmeticException.class);
    }
    assertThat(quotients.slice(200_001, SIZE).reduce(0L, Math::max)).isEqualTo(1000);
  }

  @Test
  void confinedMemoryWorksOnItsOwnThreadUntilItsArenaCloses() {
    NdArray array;
    try (Arena arena = Arena.ofConfined()) {
      array = Nd.wrap(arena.allocate(ValueLayout.JAVA_LONG, 10 * SIZE), DType.INT64);
      array.assign(2);
      assertThat(array.sum().toLong()).isEqualTo(20 * SIZE);
      assertThatThrownBy(CompletableFuture.supplyAsync(array.sum()::toLong)::join)
          .hasCauseInstanceOf(WrongThreadException.class);
    }
    assertThatThrownBy(() -> array.max().eval()).isInstanceOf(IllegalStateException.class);
  }
}
