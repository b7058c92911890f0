package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.error.MemoryLimitException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class FullHeapTest {
  /** Ends with an error status if an {@link OutOfMemoryError} gets out. */
  static final class FillsTheHeap {
    public static void main(String[] arguments) {
      NdArray small = Nd.arange(500).eval();
      NdArray middling = Nd.arange(20_000).eval();
      NdArray large = Nd.arange(300_000).eval();
      Map<String, Supplier<Object>> makers =
          Map.of(
              "small results", () -> small.add(1).eval(),
              "middling results", () -> middling.add(1).eval(),
              "large results", () -> large.add(1).eval(),
              "sorts", () -> Nd.argsort(large).eval(),
              "copies", () -> middling.copy().eval(),
              "Java arrays", large::toDoubleArray,
              "matrices", () -> large.reshape(500, 600).to(long[][].class),
              "one huge Java array", () -> Nd.zeros(1 << 28).toDoubleArray(),
              "one huge list", () -> Vec.range(1 << 23).toList());
      makers.forEach((name, maker) -> IO.println(name + " refused: " + fill(maker)));
      IO.println("then " + large.sum().toLong());
    }

    private static String fill(Supplier<Object> maker) {
      List<Object> kept = new ArrayList<>(100_000);
      try {
        while (true) {
          kept.add(maker.get());
        }
      } catch (MemoryLimitException refusal) {
        return refusal.getMessage();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseG1GC", "-XX:G1HeapRegionSize=4m", "-XX:+UseSerialGC"})
  void aFullHeapIsRefusedByNameAndTheArraysStayUsable(String collector) throws Exception {
    String printed =
        ChildJvm.run(FillsTheHeap.class, collector, "-Xmx48m", "-Dfuselage.max.memory=16m");
    assertThat(printed.lines().filter(line -> line.matches(".* refused: .*\\(-Xmx\\).*")))
        .hasSize(9);
    assertThat(printed).contains("then 44999850000");
  }
}
