package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A short script cannot crash its host, and a long flat one runs. */
class LimitsTest {
  private static Object valueOf(String source) {
    return Script.parse(source, "t.py").run().lastValue().orElseThrow().toJava();
  }

  @Test
  void twoHundredLevelsOfNestingRun() {
    assertThat(valueOf("(".repeat(200) + "1" + ")".repeat(200))).isEqualTo(1L);
  }

  @ParameterizedTest
  @CsvSource({
    "(,)",
    "[,]",
    "abs(,)",
    "-,''",
    "'not ',''",
    "2**,''",
    "'lambda: ',''",
    "'',.real",
    "'',[0]",
    "'0 if 0 else ',''"
  })
  void deeperNestingIsRefused(String open, String close) {
    String source = open.repeat(100_000) + "(1)" + close.repeat(100_000);
    assertThatThrownBy(() -> Script.parse(source, "t.py"))
        .isInstanceOf(ScriptException.class)
        .hasMessageContaining("SyntaxError")
        .hasMessageContaining("200");
  }

  @Test
  void deeperBlocksAreRefused() {
    String source =
        IntStream.range(0, 202)
            .mapToObj(depth -> " ".repeat(depth) + "if 1:\n")
            .collect(Collectors.joining());
    assertThatThrownBy(() -> Script.parse(source + " ".repeat(202) + "pass", "t.py"))
        .hasMessageContaining("200");
  }

  @Test
  void aLongChainOfOperatorsIsNotNesting() {
    assertThat(valueOf("1" + " + 1".repeat(100_000))).isEqualTo(100_001L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          9 ** 9 ** 9                       | OverflowError
          1 << 10**12                       | OverflowError
          'x' * 10**12                      | MemoryError
          [0] * 10**12                      | MemoryError
          list(range(10**12))               | MemoryError
          np.zeros((1,) * 65)               | ValueError
          a = []; a.append(a); np.array(a)  | ValueError
          a = []; a.append(a); repr(a)      | RecursionError
          np.zeros(10**12).tolist()         | MemoryError
          """)
  void hugeRequestsAreRefusedAtOnce(String source, String errorClass) {
    assertThatThrownBy(() -> valueOf(source)).hasMessageContaining(": " + errorClass + ":");
  }

  @Test
  void anInterruptStopsALoop() {
    Script forever = Script.parse("while True: pass", "t.py");
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(forever::run).hasMessageContaining("KeyboardInterrupt");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }
}
