package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.io.Progress;
import dev.fuselage.type.DType;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which loops are compiled, and that compiled code keeps the engine's promises. */
class CompiledLoopsTest {
  private static final String DOUBLING = "for i in range(len(a)): a[i] = 2 * a[i] + 1";

  private static ScriptRun run(String source, Environment environment) {
    return Script.parse(source, "t.py", 0).run(environment);
  }

  private static ScriptRun run(String source) {
    return run(source.replace(" / ", "\n"), Environment.empty());
  }

  private static String last(ScriptRun run) {
    return run.lastValue().orElseThrow().repr();
  }

  private static String verdict(ScriptRun run) {
    return run.hotLoops().getFirst().toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x = 1 / for i in range(70): x *= 2 / x                                    | 1180591620717411303424
          t = 0 / a = np.full(300, 1, 'uint8') / for v in a: t += v / t             | np.uint8(44)
          a = np.arange(4.0) / for i in range(4): m = min(a[i], 2) / m              | 2
          a = np.arange(4.0) / for i in range(3): m = min(a[i], 2) / m              | np.float64(2.0)
          a = np.arange(5) / b = a[::-1] / for i in range(5): a[i] = b[i] / a       | array([4, 3, 2, 3, 4])
          a = np.eye(3) / for r in a: r[-1] = 7 / r[0] = 5 / a[2]                   | array([5., 0., 7.])
          def f(x): return x + k / k = 0 / for i in range(4): k = f(k) + 1 / k      | 15
          b = None / for v in np.arange(5): b = v if b is None or v > b else b / b  | np.int64(4)
          s = 0 / for x, y in np.arange(6).reshape(3, 2): s += x * y / s            | np.int64(26)
          a = np.zeros(3) / for i in range(2): a[0] = 1; a[:] = 5; x = a[0] / x     | np.float64(5.0)
          x = np.float32(1) / y = x / for i in range(3): n = i / x is y             | True
          """)
  void compiledLoopsGivePythonsAnswers(String source, String answer) {
    ScriptRun run = run(source);
    assertThat(last(run)).isEqualTo(answer);
    assertThat(run.hotLoops()).anyMatch(HotLoop::isCompiled);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a = np.eye(3) / for i in range(2): a[i:] = 0              | line 2 works on several axes
          a = np.eye(3) / for i in range(2): a = a + 1              | line 2 works on several axes
          a = np.ones(3) / for i in range(2): x = np.outer(a, a)    | line 2 calls np.outer
          for i in [1, 2]: x = i                                    | other than ranges and arrays
          z = 1j / for i in range(2): z = z * z                     | a value of the type complex
          def f(n): return n and f(n - 1) / for i in range(2): f(i) | calls f recursively
          """)
  void aLoopThatIsNotCompiledSaysWhy(String source, String reason) {
    assertThat(verdict(run(source))).contains("loop interpreted").contains(reason);
  }

  @Test
  void aVerdictNamesThePlaceAndTheTypes() {
    ScriptRun run =
        run(
            """
            a, scale = np.ones((2, 2), 'float32'), 0.5
            for i in range(2):
                a[i, 0] *= scale
                if i > 5:
                    print(i)
            """);
    assertThat(verdict(run))
        .isEqualTo(
            "t.py:2: loop compiled for a: float32[:, :], scale: float; interpreted where line 5 calls print");
  }

  @Test
  void onlyALoopThatRunsLongIsCompiled() {
    Script script = Script.parse("t = 0\nfor i in range(n): t += i\nt", "t.py");
    assertThat(script.run(Environment.empty().with("n", 100)).hotLoops()).isEmpty();
    ScriptRun longer = script.run(Environment.empty().with("n", 3_000_000));
    assertThat(last(longer)).isEqualTo("4499998500000");
    assertThat(longer.hotLoops()).singleElement().matches(HotLoop::isCompiled);
  }

  @Test
  void laterCallsEnterACompiledNestAtOnce() {
    String source =
        "def f():\n    for i in range(100):\n        for j in range(1000): x = j\n"
            + "f()\n".repeat(20);
    // Were any pass of the outer loop interpreted again, the inner one would become hot.
    assertThat(Script.parse(source, "t.py").run().hotLoops())
        .extracting(HotLoop::line)
        .containsExactly(2);
  }

  @Test
  void anInnerLoopIsCompiledThoughTheOuterOneIsNot() {
    ScriptRun run =
        run(
            """
            a = np.ones(3)
            for i in range(2):
                a = np.sort(a * 2)
                for j in range(3):
                    a[j] += j
            a
            """);
    assertThat(last(run)).isEqualTo("array([ 4.,  7., 10.])");
    assertThat(run.hotLoops()).extracting(HotLoop::isCompiled).containsExactly(false, true);
  }

  @Test
  void codeIsKeptForEachSetOfTypesAndOfFunctions() {
    ScriptRun run =
        run(
            """
            def fold(a, f):
                t = 0
                for v in a:
                    t = f(t, v)
                return t
            def shifted(by):
                return lambda t, v, by=by: t + by
            ints, floats = np.arange(4), np.arange(4.0)
            [fold(a, f) for f in (max, np.add, max, shifted(2)) for a in (ints, floats)]
            """);
    assertThat(last(run))
        .isEqualTo(
            "[np.int64(3), np.float64(3.0), np.int64(6), np.float64(6.0), np.int64(3), np.float64(3.0), 8, 8]");
    assertThat(run.hotLoops()).filteredOn(HotLoop::isCompiled).hasSize(4);
  }

  @Test
  void aLoopTooLongForTheJitIsLeftToTheInterpreter() {
    ScriptRun run =
        run(
            "a = np.zeros((2, 2))\nfor i in range(2):\n"
                + "    a[i, i] += a[0, 1] + 1\n".repeat(100)
                + "a[1, 1]");
    assertThat(last(run)).isEqualTo("np.float64(100.0)");
    assertThat(verdict(run)).contains("too long");
  }

  @ParameterizedTest
  @CsvSource({"16, true", "17, false"})
  void callsAreInlinedOnlySoDeep(int depth, boolean isCompiled) {
    String functions =
        IntStream.range(1, depth)
            .mapToObj(n -> "def f%d(x): return f%d(x) + 1\n".formatted(n, n - 1))
            .collect(Collectors.joining());
    ScriptRun run =
        run(
            "def f0(x): return x + 1\n"
                + functions
                + "for i in range(2): y = f"
                + (depth - 1)
                + "(i)\ny");
    assertThat(last(run)).isEqualTo(Integer.toString(depth + 1));
    assertThat(run.hotLoops()).singleElement().matches(loop -> loop.isCompiled() == isCompiled);
  }

  /** The larger array is not worth copying at once, so the interpreter begins the loop. */
  @ParameterizedTest
  @ValueSource(ints = {2000, 50_000})
  void earlierExpressionsDoNotSeeTheWrites(int size) {
    NdArray a = Nd.arange(size).eval();
    NdArray before = a.add(0);
    ScriptRun run = run(DOUBLING, Environment.empty().with("a", a));
    assertThat(verdict(run)).contains("loop compiled");
    assertThat(Nd.arrayEqual(before, Nd.arange(size))).isTrue();
    assertThat(Nd.arrayEqual(a, Nd.arange(size).mul(2).add(1))).isTrue();
  }

  @Test
  void writesReachWrappedMemory() {
    double[] values = {1, 2, 3};
    assertThat(verdict(run(DOUBLING, Environment.empty().with("a", Nd.wrap(values)))))
        .contains("loop compiled");
    assertThat(values).containsExactly(3, 5, 7);
  }

  @Test
  void nativeMemoryIsLeftToTheInterpreter() {
    try (Arena arena = Arena.ofConfined()) {
      NdArray bytes = Nd.wrap(arena.allocate(3));
      assertThat(verdict(run(DOUBLING, Environment.empty().with("a", bytes))))
          .contains("not a Java array");
      assertThat(bytes.format()).isEqualTo("[1 1 1]");
    }
  }

  @Test
  void aReadOnlyArrayIsRefusedByTheStepThatWrites() {
    assertThatThrownBy(() -> run("a = np.broadcast_to(1.0, 3)\n" + DOUBLING))
        .hasMessageStartingWith("t.py:2:25: ValueError")
        .hasMessageContaining("read-only");
  }

  @Test
  void aHugeLazyArrayIsNotEvaluatedForAFewElements() {
    ScriptRun run = run("a = np.ones(10**9) / t = 0 / for i in range(9): t += a[i] / t");
    assertThat(last(run)).isEqualTo("np.float64(9.0)");
    assertThat(verdict(run)).contains("too large to evaluate");
  }

  @Test
  void aTracedFunctionReadsItsArraysThroughTheEngine() {
    ScriptRun run =
        run("w = np.arange(4) / def scale(x): /  t = 0 /  for v in w: t += v /  return x * t");
    Program program =
        Program.of((NdArray x) -> run.function("scale").call(Map.of("x", x)).toArray());
    assertThat(program.call(Nd.arange(2)).format()).isEqualTo("[0 6]");
    assertThat(verdict(run)).contains("being traced");
  }

  @Test
  void threadsMayRunOneLoopOnPartsOfOneArray() {
    NdArray whole = Nd.zeros(DType.INT64, 8, 500);
    Script script =
        Script.parse(
            "for n in range(50):\n    b = np.outer(a, a)\n    for i in range(500): a[i] += 1",
            "t.py",
            0);
    IntStream.range(0, 8)
        .parallel()
        .forEach(row -> script.run(Environment.empty().with("a", whole.get(row))));
    assertThat(whole.equal(50).all().toBoolean()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while True: x = 1",
        "for i in range(10**15): x = 1",
        "for i in range(10**6):\n    for j in range(10**6):\n        for k in range(10**6): x = 1",
        "for i in range(2):\n    while True: x = 1",
        "def spin():\n    while True: x = 1\nfor i in range(2): spin()"
      })
  void anInterruptStopsCompiledCode(String source) throws InterruptedException {
    CompletableFuture<Throwable> failure = new CompletableFuture<>();
    Thread thread =
        Thread.ofPlatform()
            .daemon()
            .uncaughtExceptionHandler((_, thrown) -> failure.complete(thrown))
            .start(() -> run(source));
    while (thread.isAlive()
        && Arrays.stream(thread.getStackTrace())
            .noneMatch(frame -> frame.getClassName().endsWith("DirectWrite"))) {
      Thread.sleep(1);
    }
    thread.interrupt();
    assertThat(failure.join()).hasMessageContaining("KeyboardInterrupt");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for j in range(20_000_000): t += 1",
        "t += count(20_000_000)",
        "for j in range(5000): /   for k in range(4000): t += 1"
      })
  void anInnerLoopGoesOnWhereALongRunWasCut(String body) {
    String count = "def count(n): /  c = 0 /  while c < n: c += 1 /  return c / ";
    assertThat(last(run(count + "t = 0 / for i in range(2): /  " + body + " / t")))
        .isEqualTo("40000000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2**63 - 1", "-2**63"})
  void anIndexThatOverflowsIsNotTakenForAnother(String start) {
    assertThatThrownBy(
            () ->
                run(
                    "a, k = np.ones(3), "
                        + start
                        + " / for i in range(2): x = a[k + 2] + a[k - 2]"))
        .hasMessageContaining("IndexError");
  }

  @Test
  void aLongCompiledLoopReportsItsProgress() {
    List<Long> reports = new ArrayList<>();
    Progress listener = (_, _) -> reports::add;
    assertThat(last(listener.call(() -> run("for i in range(150_000): x = i / x"))))
        .isEqualTo("149999");
    assertThat(reports).containsExactly(1L << 16, 2L << 16);
  }
}
