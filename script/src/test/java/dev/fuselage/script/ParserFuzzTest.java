package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Nd;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Whatever the source, the outcome is a value or an error of Python's that has a place in it. */
class ParserFuzzTest {
  private static final List<String> WORDS =
      List.of(
          ("a|m|np.|sum|T|abs|len|max|0|1|-1|2.5|1j|1e|0x|1_|'s'|\"|'''|f'{|f'{a:|}'|r'\\|\\|None|...|True|(|)|[|]|{|}"
                  + "|,|:|;|.|=|+=|==|<|+|-|*|**|/|//|%|@|~|&|<<| if | else | for | in | not | and | is |lambda "
                  + "|def f|return |import |from | as |with |del |\n|\n  |\t| |#|\r|\0|é|\ud83d")
              .split("\\|"));

  private static final String PROGRAM =
      """
      import numpy as np
      def f(x, k=2, *rest):
          if x.ndim > 1 and not rest:
              return [row[::-1] ** k for row in x], f"{k!r:>4}"
          return {'x': x[..., None]}  # done
      for i, (p, q) in enumerate(zip('ab', (1e-3, 0x1f))):
          a[i] += q if i else -1
      """;

  @Provide
  Arbitrary<String> soups() {
    return Arbitraries.of(WORDS).list().ofMaxSize(9).map(words -> String.join("", words));
  }

  @Provide
  Arbitrary<String> mutants() {
    return Combinators.combine(
            Arbitraries.integers().between(0, PROGRAM.length() - 3),
            Arbitraries.integers().between(0, 3),
            Arbitraries.of(WORDS))
        .as((at, cut, word) -> PROGRAM.substring(0, at) + word + PROGRAM.substring(at + cut));
  }

  @Property(seed = "1", tries = 5000)
  void anyText(@ForAll String source) {
    check(source, () -> Script.parse(source, "t.py"));
  }

  @Property(seed = "2", tries = 5000)
  void aDamagedProgram(@ForAll("mutants") String source) {
    check(source, () -> Script.parse(source, "t.py"));
  }

  @Property(seed = "3", tries = 10_000)
  void anyRunOfTokens(@ForAll("soups") String source) {
    Environment inputs = Environment.empty().with("a", Nd.arange(3)).with("m", Nd.ones(2, 3));
    check(source, () -> Script.parse(source, "t.py").run(inputs));
  }

  private static void check(String source, Runnable work) {
    try {
      work.run();
    } catch (ScriptException error) {
      assertThat(error.errorClass()).as(error.getMessage()).isNotEqualTo("RuntimeError");
      assertThat(error.detail()).isNotBlank();
      assertThat(error.line()).isBetween(1, (int) source.lines().count() + 1);
      if (error.errorClass().equals("IndexError")) {
        assertThat(error.detail()).doesNotStartWith("Index ").doesNotStartWith("Range ");
      }
    }
  }
}
