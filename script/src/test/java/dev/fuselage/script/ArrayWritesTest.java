package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Nd;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A statement keeps no version of what it reads only if none of its lazy arrays can be seen. */
class ArrayWritesTest {
  /** A write to part of an array is done at once, but one to all of a large array may wait. */
  private static final String SETUP =
      """
      a, b, kept = np.zeros(70_000), np.ones(70_000), [0]
      a[0] = 0
      b[0] = 1
      def keep(x):
          kept[0] = x
          return x
      def change():
          b[:9] = 7
          return 0
      """;

  /** Each capital letter stands for any of three arrays. */
  private static final List<String> WRITES =
      List.of(
          "X[1:] = Y[:-1] + 2 * Z[1:]",
          "X[:-1] += Y[:0:-1] - 1",
          "X -= Y // 2",
          "X[...] = Y",
          "X[:9] = np.maximum(Y[1:10], Z[:9])",
          "X[Y % 3 == 0] += 1",
          "X[order] = Y + Z[order]",
          "X[3] = Y[:5] @ Z[:5]");

  private static final List<String> OTHERS =
      List.of("X = Y + Z", "X = Y[::-1]", "X = Y.copy()", "kept.append(X * 3)", "int(X.sum())");

  private static ScriptRun run(String source) {
    return Script.parse(SETUP + source.replace(" / ", "\n"), "t.py", 0).run();
  }

  /** A short loop is compiled only if the array that it writes has no version to be copied. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | a[:5000] = 2 * b[:5000] + 1
          false | a[:5000] += np.sqrt(-b[1:5001].T)
          false | a += 2 * b
          true  | t = a[:5000] = 2 * b[:5000]
          true  | a[:5000] = keep(2 * b[:5000])
          """)
  void onlyPlainArithmeticKeepsNoVersion(boolean keepsVersion, String statement) {
    ScriptRun run = run(statement + " / for i in range(1): b[i] = 0");
    assertThat(run.hotLoops().toString().contains("would have to be copied"))
        .isEqualTo(keepsVersion);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a[:] = 2 * b / kept[0] = a",
        "a[:] = b / a[:] = a + b / kept[0] = a",
        "kept[0] = 2 * b",
        "kept += [2 * b] / del kept[0]",
        "kept[0] = a[:] = 2 * b",
        "a[:9] = keep(2 * b)[:9]",
        "a[len(keep(2 * b)) - 1] = 0",
        "sqrt = keep / a[:9] = sqrt(2 * b)[:9]",
        "g = (keep(2 * b)[0] for i in range(1)) / a[:9] = 2 in g",
        "g = (keep(2 * b)[0] for i in range(1)) / a[:9] += 2 not in g",
        "g = (keep(2 * b) for i in range(1)) / a[:9] = [*g][0][:9]"
      })
  void anArrayThatOutlivesItsStatementKeepsItsValues(String source) {
    ScriptRun run = run(source + " / b[1] = 100 / b[:9] = 100 / float(kept[0][1])");
    assertThat(run.lastValue().orElseThrow().repr()).isEqualTo("2.0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a[:] = 2 * b + change()",
        "g = (change() for i in range(1)) / a[:] = 2 * b + (1 in g)",
        "a[:9] = (2 * b)[:9] + 0 * np.add(b, 6, b)[:9]",
        "a[:9] = (2 * b)[:9] + 0 * np.add(b, 6, out=b)[:9]"
      })
  void aWriteWithinAStatementIsNotSeenByItsEarlierTerms(String source) {
    assertThat(run(source + " / float(a[1]), float(b[1])").lastValue().orElseThrow().repr())
        .isEqualTo("(2.0, 7.0)");
  }

  /** A call of a script's function makes a statement keep every version. */
  @ParameterizedTest
  @ValueSource(ints = {1500, 70_000})
  void randomWritesGiveWhatTheyGiveWithEveryVersionKept(int size) {
    Random random = new Random(size);
    for (int trial = 0; trial < 10; trial++) {
      StringBuilder plain = new StringBuilder();
      StringBuilder guarded = new StringBuilder();
      for (int line = 0; line < 10; line++) {
        List<String> forms = random.nextInt(3) == 0 ? OTHERS : WRITES;
        String statement = forms.get(random.nextInt(forms.size()));
        for (char letter : "XYZ".toCharArray()) {
          statement = statement.replace(letter, "abc".charAt(random.nextInt(3)));
        }
        plain.append(statement).append('\n');
        guarded.append(statement.replaceFirst("([ +-]= )(.*)", "$1same($2)")).append('\n');
      }
      assertThat(
              Nd.arrayEqual(
                  outcome(size, plain).array("everything"),
                  outcome(size, guarded).array("everything")))
          .as("%s", plain)
          .isTrue();
    }
  }

  private static ScriptRun outcome(int size, CharSequence statements) {
    String source =
        """
        def same(x): return x
        n = np.arange(%d)
        a, b, c, order, kept = n %% 7, n %% 5, n %% 3, n * 11 %% len(n), []
        %s
        everything = np.stack([a, b, c, *kept])
        """;
    return Script.parse(source.formatted(size, statements), "t.py").run();
  }
}
