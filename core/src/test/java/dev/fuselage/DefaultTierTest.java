package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.type.DType;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/**
 * With no setting, busy work comes to run as vector code. Both forms give the same bits, so the
 * test looks at the stack of the thread that evaluates.
 */
class DefaultTierTest {
  @Test
  void aBusyKernelSwitchesToVectorCode() throws IOException, InterruptedException {
    String printed =
        ChildJvm.run(
            Watcher.class,
            ChildJvm.VECTORS,
            "-Dfuselage.simd=auto",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+ShowHiddenFrames",
            // A thread can then be seen inside a compiled loop.
            "-XX:+UseCountedLoopSafepoints",
            "-XX:LoopStripMiningIter=1");
    assertThat(printed).contains("saw vector code");
  }

  /** A trial gives up if the JIT is starved for long, so each function is another chance. */
  static final class Watcher {
    private static final List<UnaryOperator<NdArray>> FUNCTIONS =
        List.of(Nd::exp, Nd::log, Nd::tanh, Nd::sin, Nd::arctan);
    private static final Duration TIME_FOR_EACH = Duration.ofSeconds(20);

    private Watcher() {}

    static void main() throws InterruptedException {
      Thread evaluator = Thread.ofPlatform().daemon().start(Watcher::evaluate);
      while (evaluator.isAlive()) {
        if (Arrays.stream(evaluator.getStackTrace())
            .anyMatch(frame -> frame.getClassName().contains("VectorNest"))) {
          System.out.println("saw vector code");
          return;
        }
        Thread.sleep(10);
      }
    }

    private static void evaluate() {
      NdArray x = Nd.linspace(0.5, 2, 1 << 16).astype(DType.FLOAT32).eval();
      for (UnaryOperator<NdArray> function : FUNCTIONS) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < TIME_FOR_EACH.toNanos()) {
          Device.cpu().withThreads(1).run(() -> function.apply(x).eval());
        }
      }
    }
  }
}
