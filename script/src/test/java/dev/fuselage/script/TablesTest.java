package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.io.Table;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TablesTest {
  private static final Table BIRDS =
      Table.of("kind", Arrays.asList("wren", null, "owl"))
          .with("mass", new double[] {9, 1, 400})
          .with("day", Arrays.asList(LocalDate.of(1970, 1, 3), null, LocalDate.EPOCH))
          .with("spelled", List.of("02/01/1970", "03/01/1970", "01/02/1970"))
          .with("at", Arrays.asList(Instant.ofEpochSecond(1_700_000_000, 1), null, Instant.EPOCH));

  private static String eval(String code) {
    Environment environment = Environment.empty().with("t", BIRDS);
    return Script.parse(code, "t.py").run(environment).lastValue().orElseThrow().toString();
  }

  private static void assertRefused(String code, String... parts) {
    assertThatThrownBy(() -> eval(code)).hasMessageContainingAll(parts);
  }

  @Test
  void textIsCodesAndLabels() {
    assertThat(eval("codes, labels = t.text('kind'); labels")).isEqualTo("['owl', 'wren']");
    assertThat(eval("t.text('kind').codes")).isEqualTo("[ 1 -1  0]");
    assertThat(eval("k = t.text('kind'); t['mass'][k.codes == k.labels.index('owl')]"))
        .isEqualTo("[400.]");
    assertRefused("t.text('colour')", "KeyError", "colour");
  }

  @Test
  void timesAreCountsInTheUnitAskedFor() {
    assertThat(eval("t.times('day')")).isEqualTo("[ 2. nan  0.]");
    assertThat(eval("t.times('day', 's', filler=-1)")).isEqualTo("[172800     -1      0]");
    assertThat(eval("t.times('spelled', format='%d/%m/%Y')")).isEqualTo("[ 1  2 31]");
    assertThat(eval("t.times('at', 'ns', filler=0)[0]")).isEqualTo("1700000000000000001");
    assertRefused("t.times('spelled')", "ValueError", "ambiguous");
    assertRefused("t.times('at')", "ValueError", "unit='ns'");
    assertRefused("t.times('at', 'ns')", "ValueError", "filler");
    assertRefused("t.times('day', 'h')", "ValueError", "unit must be one of");
  }

  @Test
  void neitherIsEverTakenForNumbers() {
    assertRefused("t['kind']", "ValueError", ".text('kind')");
    assertRefused("t['day']", "ValueError", ".times('day')");
    for (String caught : List.of("TypeError", "ValueError")) {
      assertThat(eval("try: x = t['kind']\nexcept " + caught + ": x = 0\nx")).isEqualTo("0");
    }
  }
}
