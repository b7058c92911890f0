package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.NdArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiled loops leave what the interpreter leaves: values, types, arrays, output and errors. */
@Tag("property")
class RandomLoopsTest {
  private static final int NEVER = Integer.MAX_VALUE;
  private static final int FIRST_SEED = Integer.getInteger("fuselage.test.seed", 0);
  private static final int PROGRAMS = Integer.getInteger("fuselage.test.programs", 400);

  /** What a script did, and what became of its loops. */
  private record Trace(List<Object> observed, List<HotLoop> loops, boolean failed) {}

  /** With some patience, code is entered in the middle of a loop that the interpreter began. */
  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void compiledLoopsAgreeWithTheInterpreter(int patience) {
    int compiled = 0;
    int failed = 0;
    int handedBack = 0;
    for (int program = 0; program < PROGRAMS; program++) {
      long seed = (FIRST_SEED + program) * 1_000_003L + patience;
      String source = RandomLoop.source(seed);
      Trace expected = trace(source, NEVER);
      Trace actual = trace(source, patience);
      assertThat(expected.loops).isEmpty();
      assertThat(actual.observed)
          .as("seed %d:%n%s%s", seed, source, actual.loops)
          .isEqualTo(expected.observed);
      compiled += actual.loops.stream().anyMatch(HotLoop::isCompiled) ? 1 : 0;
      handedBack += actual.loops.toString().contains("handed back") ? 1 : 0;
      failed += actual.failed ? 1 : 0;
    }

    assertThat(compiled).as("programs that reached compiled code").isGreaterThan(PROGRAMS * 2 / 3);
    assertThat(handedBack).as("programs that failed a check in it").isGreaterThan(PROGRAMS / 50);
    assertThat(failed).as("programs that raised").isBetween(PROGRAMS / 20, PROGRAMS * 2 / 3);
  }

  private static Trace trace(String source, int patience) {
    StringBuilder printed = new StringBuilder();
    ScriptRun run =
        Script.parse(source, "random.py", patience).run(Environment.empty().withOutput(printed));
    List<Object> observed = new ArrayList<>();
    boolean failed = false;
    // The second call meets code that is cached, and arrays that have changed.
    for (int call = 0; call < 2; call++) {
      try {
        observed.add(exactly(run.function("kernel").call().toJava()));
      } catch (ScriptException error) {
        observed.add(
            error.getMessage().replace(", lazy", "")); // when arrays are evaluated may differ
        failed = true;
      }
      for (String name :
          Stream.concat(Stream.of("a", "b", "c", "m"), RandomLoop.VARIABLES.stream()).toList()) {
        observed.add(List.of(name, run.variable(name).map(value -> exactly(value.toJava()))));
      }
    }
    observed.add(printed.toString());
    return new Trace(observed, run.hotLoops(), failed);
  }

  /** A form that is equal only for values of one type and one sign, and for all NaNs. */
  private static Object exactly(Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(RandomLoopsTest::exactly).toList();
    }
    if (!(value instanceof NdArray array)) {
      return value instanceof ScriptValue other ? other.repr() : value;
    }
    List<Object> parts = new ArrayList<>(List.of(array.dtype(), Arrays.toString(array.shape())));
    for (long i = 0; i < array.size(); i++) {
      parts.add(array.dtype().isComplex() ? array.atFlat(i).getComplex() : array.atFlat(i).get());
    }
    return parts;
  }
}
