package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.Plan;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts as a Java program meets them. */
class ScriptTest {
  private static ScriptValue valueOf(String source, Environment environment) {
    return Script.parse(source, "t.py").run(environment).lastValue().orElseThrow();
  }

  @Test
  void oneScriptRunsOnManyThreadsWithTheirOwnInputs() {
    Script script = Script.parse("total = (np.arange(4) * k).sum()", "t.py");
    long[] totals =
        LongStream.range(0, 50)
            .parallel()
            .map(k -> script.run(Environment.empty().with("k", k)).array("total").toLong())
            .toArray();
    assertThat(totals).containsExactly(LongStream.range(0, 50).map(k -> 6 * k).toArray());
  }

  @Test
  void runsShareNoVariables() {
    Script.parse("left = 1", "first.py").run();
    assertThatThrownBy(() -> Script.parse("left", "second.py").run())
        .hasMessageContaining("NameError");
  }

  @Test
  void aScriptWritesToTheCallersArray() {
    double[] values = {1, 2, 3};
    Script.parse("a[1:] *= 10", "t.py").run(Environment.empty().with("a", Nd.wrap(values)));
    assertThat(values).containsExactly(1, 20, 30);
  }

  @Test
  void resultsStayLazyAndFuse() {
    Environment inputs = Environment.empty().with("x", Nd.wrap(new double[100_000]));
    Plan plan =
        valueOf("(np.exp(-x * x) + x.T)[x >= 0].sum() / np.float32(2)", inputs).toArray().explain();
    assertThat(plan.kernelCount()).isBetween(1, 2);
    assertThat(plan.bytesStored()).isLessThan(1000);
  }

  @Test
  void valuesCrossToJavaAndBack() {
    Environment inputs = Environment.empty().with("options", Map.of("sizes", List.of(1, 2.5f)));
    assertThat(valueOf("options['sizes'], 2**70, {'ok': True}", inputs).toJava())
        .isEqualTo(List.of(List.of(1L, 2.5), BigInteger.TWO.pow(70), Map.of("ok", true)));
    assertThatThrownBy(() -> Environment.empty().with("x", new Object()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("java.lang.Object");
  }

  @Test
  void aFunctionTakesArgumentsByName() {
    ScriptRun run =
        Script.parse("def kernel(x, by=2):\n    return x * by, [x]", "t.py")
            .run(Environment.empty().with("x", Nd.arange(3)).with("unused", 0));
    ScriptFunction kernel = run.function("kernel");
    assertThat(kernel.parameters()).containsExactly("x", "by");
    assertThat(kernel.call().arrays()).hasSize(2);
    assertThat(kernel.call(Map.of("x", 4, "by", 3))).hasToString("(12, [4])");
    assertThatThrownBy(() -> kernel.call(Map.of()))
        .hasMessageContaining("missing required argument 'x'");
    assertThatThrownBy(() -> run.function("other")).hasMessageContaining("no function 'other'");
  }

  @Test
  void printGoesWhereTheCallerSays() {
    StringBuilder printed = new StringBuilder();
    ScriptRun run =
        Script.parse("print(np.eye(2, dtype=int), 'done')", "t.py")
            .run(Environment.empty().withOutput(printed));
    assertThat(printed).hasToString("[[1 0]\n [0 1]] done\n");
    assertThat(run.lastValue()).isEmpty();
  }

  @Test
  void printOptionsBelongToTheirRun() {
    String third = "np.ones(1) / 3";
    ScriptValue brief = valueOf("np.set_printoptions(precision=2); " + third, Environment.empty());
    assertThat(valueOf(third, Environment.empty())).hasToString("[0.33333333]");
    assertThat(brief).hasToString("[0.33]");
  }

  @Test
  void aBroadHandlerHidesNeitherAnUnsupportedFeatureNorAnInterrupt() {
    String guarded = "try: %s\nexcept: pass\n'went on'";
    assertThatThrownBy(() -> valueOf(guarded.formatted("np.ma"), Environment.empty()))
        .hasMessageContaining("NotImplementedError");
    assertThatThrownBy(() -> valueOf("try: x = np.ma\nfinally: print(x)", Environment.empty()))
        .hasMessageContaining("NotImplementedError");
    assertThat(valueOf(guarded.formatted("import pandas"), Environment.empty()))
        .hasToString("went on");
    assertThat(valueOf(guarded.formatted("from scipy import stats"), Environment.empty()))
        .hasToString("went on");
    Script endless = Script.parse(guarded.formatted("sum(1 for _ in range(10**15))"), "t.py");
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(endless::run).hasMessageContaining("KeyboardInterrupt");
    } finally {
      Thread.interrupted();
    }
  }

  @Test
  void filesAreRelativeToTheGrantedDirectory(@TempDir Path folder) {
    Environment granted = Environment.empty().withFileAccess(folder);
    assertThat(valueOf("np.save('a', [1, 2]); np.load('a.npy')", granted)).hasToString("[1 2]");
    assertThat(folder.resolve("a.npy")).exists();
  }
}
