package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What scripts can transform and JAX cannot. The recorded answers hold them to JAX in the rest. */
class TracedValuesTest {
  private static final String SETUP =
      """
      import math, scipy.linalg
      from fuselage import grad, value_and_grad, vmap, jit, fori_loop
      v = np.array([0.5, 1.5, 2.5])
      m = np.array([v, v[::-1] + 0.2])
      def differences(f):
          return np.array([(f(v + h) - f(v - h)) / 2e-6 for h in np.eye(3) * 1e-6])
      """;

  private static final long SETUP_LINES = SETUP.lines().count();

  /** With no patience, every loop is offered to the compiler. */
  private static ScriptRun run(String source) {
    return Script.parse(SETUP + source.replace(" | ", "\n"), "t.py", 0).run();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "total = 0.0 | for i in range(len(x)): total += x[i] * x[i - 1] | return total",
        "s = x.sum() | for i in range(40): s = 0.9 * s + math.sin(s) * v[i % 3] / 9 | return s",
        "c = x * 2 | first = c[0] | c[0] = c[1] * first | c[1:] += c[:-1] | return first * c.prod()",
        "c = np.zeros((3, 2)) | c[1:, 0] = x[1:] ** 2 | c[0, 1] += x[0] | return (c * c).sum()",
        "c = np.ones(2) | np.add.at(c, [0, 1, 0], x) | c[x.argmax() % 2] *= x[1] | return c @ c",
        "c = x * 2 | c[x > 1] += x[x > 1] * np.sin(x[x > 1]) | return c.prod()",
        "c = np.outer(x, v) | c[x > 1] = x | c[::-1, x < 1] = x[:, None] ** 2 | return (c * c).sum()",
        "c = np.array([x, x, v]) | c[None, 0, x > 1] = 2 | c[1:, None, x < 1] = x[1:2] | return c.prod()",
        "c = x * 2 | c[x != x.min()] = x[:2] ** 2 | return c @ np.roll(x, x.argmax())",
        "c = x * 2 | np.putmask(c, x > 1, x[:2]) | np.place(c, x < 2, x[1:] ** 2) | return c.prod()",
        "return max(x[0], x[1], 1.0) * min(x, key=lambda a: abs(a - 2.2)) + sum(x) + math.prod(x)",
        "return math.pow(x[0], x[1]) + math.log(x[1], x[2]) + math.lgamma(x[0]) * math.erfc(x[1])",
        "return x[0] * math.floor(x[1]) + round(x[2] + 0.1) * x[1] + np.allclose(x, 7)",
        "return np.vectorize(lambda a: a * a)(x).sum() * np.apply_along_axis(np.prod, 0, x)",
        "return np.piecewise(x, [x > 1], [np.log, 2.0]) @ np.digitize(m[1], x)",
        "return np.trapezoid(np.gradient(x**2, x[0]), dx=x[1])",
        "return scipy.linalg.solve(np.diag(v) + 1, v) @ x + np.asarray_chkfinite(x)[0]",
      })
  void ordinaryCodeIsDifferentiatedBatchedAndCompiled(String body) {
    ScriptRun run =
        run(
            "def f(x): | "
                + body.replaceAll("(^| \\| )", "$1    ")
                + " | got = np.r_[grad(f)(v), vmap(f)(m), jit(f)(v)]"
                + " | want = np.r_[differences(f), f(m[0]), f(m[1]), f(v)]");
    assertThat(run.array("got").toDoubleArray())
        .containsExactly(run.array("want").toDoubleArray(), Offset.offset(1e-6));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Only jit keeps a trace, and it too sees writes.
        "k = 1.0 | g = grad(lambda x: k * x) | j = jit(g) | j(1.0) | k = 3.0 | assert (g(1.0), j(1.0)) == (3, 1)",
        "j = jit(lambda x: x + v) | j(1.0) | v[0] = 9 | assert j(1.0)[0] == 10",
        "g = grad(lambda x: (x * x).sum())(v) | v[0] = 9 | g[1] = 7 | assert g.tolist() == [1, 7, 5]",
        "a, b = vmap(lambda x: (x, x))(v) | a[0] = 9 | assert b[0] == v[0] == 0.5",
        // Within another transformation too, a function under jit has arguments of its own.
        "def g(x): |     x += 1 |     return x | grad(lambda y: y @ jit(g)(v))(m[0]) | assert v[0] == 0.5",
        "def f(x): |     d = {'a': x} |     jit(lambda p: p.pop('a'))(d) |     return d['a'] | assert grad(f)(2.0) == 1",
        // A Python number in a loop's state stays one, or takes any dtype that reaches it.
        "x, _ = fori_loop(0, 3, lambda i, s: (s[0] * s[1], s[1] + 1), (np.float32(1), 2)) | assert x == 24 and x.dtype == 'float32'",
        "a, _ = fori_loop(0, 3, lambda i, s: (s[1], s[1] + np.float32(1)), (0, 0)) | assert a == 2 and a.dtype == 'float32'",
        "assert jit(lambda *a, **k: len(a[2] + k['s']), static_argnums=2, static_argnames='s')(1, 2, 'a', s='b') == 2",
        "assert jit(lambda x, y, *, s: len(y + s), static_argnums=-1, static_argnames='s')(1, 'a', s='b') == 2",
        "log = [] | vmap(lambda x, to: to.append(str(x)), (0, None))(m, log) | assert log == ['Traced<float64[3]>']",
        "rng = np.random.default_rng(1) | g = grad(lambda s: rng.normal(0, s, 9).sum()) | assert g(2.0) != g(2.0)",
      })
  void holds(String source) {
    assertThat(run(source + " | 1").lastValue()).isPresent();
  }

  @Test
  void aGradientIsLazyAndFusesWithWhatFollows() {
    ScriptRun run =
        run(
            "x = np.linspace(0, 1, 100000) | x[0] | y = x - 0.1 * grad(lambda x: np.sin(x).sum())(x)");
    assertThat(run.array("y").explain().kernelCount()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          grad; return x.sum() if x[0] > 0 else 0.0         ; TypeError          ; traced
          grad; return float(x[0])                          ; TypeError          ; traced
          grad; return sorted(x)[0]                         ; TypeError          ; traced
          vmap; return [1, 2][x.argmax()]                   ; TypeError          ; traced
          jit ; return x[: x.argmax()]                      ; TypeError          ; traced
          grad; x[0] = 1                                    ; ValueError         ; copy()
          grad; x[1:] += 1                                  ; ValueError         ; copy()
          jit ; m.copy()[x.argmin()][0] = 1                 ; ValueError         ; traced index
          vmap; return np.random.default_rng(0).random(2)   ; RuntimeError       ; random
          jit ; return grad(lambda y: np.random.default_rng(0).random() * y)(1.0); RuntimeError; random
          grad; return fori_loop(0, 2, lambda i, s: s + np.random.default_rng(0).random(), 0.0); RuntimeError; random
          """)
  void anErrorHasTheLineOfItsCause(String transformation, String line, String kind, String word) {
    String source = "def f(x): |     " + line + " | " + transformation + "(f)(v)";
    ScriptException error = assertThrows(ScriptException.class, () -> run(source));
    assertThat(error.errorClass()).isEqualTo(kind);
    assertThat(error.line()).isEqualTo(SETUP_LINES + 2);
    assertThat(error.getMessage()).contains(word).doesNotContain("\n", "java.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"static_argnums=2", "static_argnums=-3", "static_argnames='m'"})
  void jitRefusesAStaticArgumentThatTheFunctionLacks(String option) {
    ScriptException error =
        assertThrows(ScriptException.class, () -> run("jit(grad(lambda x, n: x), " + option + ")"));
    assertThat(error.errorClass()).isEqualTo("ValueError");
    assertThat(error.getMessage()).contains(option.replace("=", " has "));
  }

  @Test
  void aTracedMaskMustPickAsManyElementsAsThereAreValues() {
    String source = "def f(x): |     c = x * 2 |     c[x > 2] = x[1:] |     return c | jit(f)(v)";
    assertThat(assertThrows(ScriptException.class, () -> run(source)).errorClass())
        .isEqualTo("ValueError");
  }

  @Test
  void aTracedValueThatEscapesHasNoNumber() {
    String source = "kept = [] | grad(lambda x: kept.append(x) or x)(1.0) | float(kept[0] + 1)";
    assertThat(assertThrows(ScriptException.class, () -> run(source)).errorClass())
        .isEqualTo("TypeError");
  }
}
