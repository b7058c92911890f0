package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiled work on short arrays has the engine's bits, and longer ones are left to the engine. */
@Tag("property")
class CompiledSlicesTest {
  /** On both sides of each length at which the order of terms changes, or the code gives up. */
  private static final List<Integer> LENGTHS =
      List.of(1, 2, 15, 16, 17, 31, 32, 33, 48, 49, 100, 255, 256, 257, 511, 512, 513);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          512 | out[i] = a[i, :n].sum()
          512 | out[i] = np.sum(a[i, 2 * n:0:-2] * a[0, :n])
          512 | out[i] = a[i, :n] @ a[0, 1:n + 1]
          512 | out[i] = a[i, :n] @ a[0, :2 * n:2]
          512 | out[i] = np.dot(a[i, :2 * n:2], a[0, :n])
          512 | out[i] = np.flip(a[i, :n]).dot(a[0, :n] + 1)
          512 | out[i] = (a[i, :n] - 1) @ a[1][order[:n]]
          512 | out[i] = a[i, :n].max() - a[i, :n].min()
          512 | a[i, 1:n + 1] -= a[0, 0] * a[i, :n]
          512 | a[i, 1:n + 1] += a[i, :n]
          512 | a[i, :n] = a[i, n:0:-1]
          48  | a[i, :n] = np.tanh(a[i, :n])
          """)
  void resultsAreTheInterpreters(int longest, String statement) {
    String source = "out = np.zeros(4, a.dtype)\nfor i in range(4): " + statement + "\nout";
    for (DType dtype : List.of(DType.FLOAT64, DType.FLOAT32)) {
      for (int length : LENGTHS) {
        ScriptRun expected =
            Script.parse(source, "t.py", Integer.MAX_VALUE).run(inputs(dtype, length));
        ScriptRun actual = Script.parse(source, "t.py", 0).run(inputs(dtype, length));
        for (String name : List.of("out", "a")) {
          assertThat(Nd.arrayEqual(actual.array(name), expected.array(name)))
              .as("%s, for %d of %s", name, length, dtype)
              .isTrue();
        }
        assertThat(actual.hotLoops()).singleElement().matches(HotLoop::isCompiled);
        assertThat(actual.hotLoops().toString().contains("handed back"))
            .isEqualTo(length > longest);
      }
    }
  }

  @Test
  void arraysThatALoopMadeStillShareTheirMemory() {
    String source =
        """
        a = np.arange(4.0)
        for i in range(2):
            whole = a * 2
            same, part, view = whole, whole[1::2], a[i:]
        part[0], view[0] = -1, -2
        same is whole, whole, a
        """;
    ScriptRun run = Script.parse(source, "t.py", 0).run();
    assertThat(run.lastValue().orElseThrow())
        .hasToString("(True, array([ 0., -1.,  4.,  6.]), array([ 0., -2.,  2.,  3.]))");
    assertThat(run.hotLoops()).singleElement().matches(HotLoop::isCompiled);
  }

  @ParameterizedTest
  @CsvSource({"int16, float16", "float16, int16", "uint16, float16", "int8, uint8", "int16, int16"})
  void aStoreFromAnotherViewOfItsMemoryIsCastOnce(String from, String to) {
    String source =
        """
        a = np.arange(1, 5).astype('%s')
        b = a.view('%s')
        for i in range(1): b[:] = a[::-1]
        b.astype(int)
        """;
    ScriptRun run = Script.parse(source.formatted(from, to), "t.py", 0).run();
    assertThat(run.lastValue().orElseThrow().repr()).isEqualTo("array([4, 3, 2, 1])");
    assertThat(run.hotLoops()).singleElement().matches(HotLoop::isCompiled);
  }

  private static Environment inputs(DType dtype, int length) {
    Random random = new Random(length);
    NdArray values = Nd.array(random.doubles(4 * 1100, -1, 1).toArray()).reshape(4, 1100);
    return Environment.empty()
        .with("a", values.astype(dtype).eval())
        .with("order", Nd.array(random.ints(600, -1100, 1100).toArray()))
        .with("n", length);
  }
}
