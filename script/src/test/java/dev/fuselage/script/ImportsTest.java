package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A script imports the files beside it. */
class ImportsTest {
  private static final String UTIL =
      """
      from math import *
      print('loading', __name__)
      SCALE, _hidden = 2, 0
      def scaled(x):
          return SCALE * x
      def norm(x, y):
          return sqrt(scaled(x * x + y * y))
      def broken():
          return np.ones(2)[5]
      if __name__ == '__main__':
          print('as a script')
      """;

  @TempDir Path folder;

  private final StringBuilder printed = new StringBuilder();

  @BeforeEach
  void writeFiles() throws IOException {
    write("util.py", UTIL);
    write("ping.py", "import pong\ndef name(): return 'ping'\nreply = pong.call");
    write("pong.py", "import ping\ndef call(): return ping.name() + 'pong'");
    write("early.py", "import late\nx = 1");
    write("late.py", "from early import x");
    write("listed.py", "__all__ = ['a']\na, b = 1, 2");
    write("peek.py", "secret");
    write("typo.py", "x = 1\ny = (");
    write("models/linear.py", "slope = 3");
    write("tools/__init__.py", "version = 4\n__all__ = ['saw']");
    write("tools/saw.py", "teeth = 9");
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private Environment granted() {
    return Environment.empty().with("secret", 1).withOutput(printed).withFileAccess(folder);
  }

  private ScriptRun run(String source) {
    return Script.parse(source, "main.py").run(granted());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          import util; util.scaled(4), util.pi > 3, __name__               | (8, True, '__main__')
          import util as u; SCALE = 5; u.scaled(1)                         | 2
          import util; util.SCALE += 1; util.scaled(1)                     | 3
          from util import scaled as f, SCALE; f(SCALE)                    | 4
          SCALE = 0; from util import *; SCALE, floor(1.5), __name__       | (2, 1, '__main__')
          from tools import *; saw.teeth                                   | 9
          b = 0; from listed import *; a, b                                | (1, 0)
          import ping; ping.reply()                                        | pingpong
          import models.linear, tools; models.linear.slope, tools.version  | (3, 4)
          from models import linear; linear                                | <module 'models.linear'>
          """)
  void everySpellingBindsWhatPythonDoes(String source, String value) {
    assertThat(run(source).lastValue().orElseThrow()).hasToString(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          import util; util.broken()  | util.py:9:22: IndexError
          import typo                 | typo.py:2:5: SyntaxError
          import peek                 | peek.py:1:1: NameError
          import early                | late.py:1:1: ImportError: cannot import name 'x' from module 'early'
          from util import *; _hidden | main.py:1:21: NameError
          import util; util.len       | main.py:1:19: AttributeError: module 'util' has no attribute 'len'
          import utils                | main.py:1:1: ModuleNotFoundError: no module named 'utils': there is no file utils.py
          import models.cubic         | main.py:1:1: ModuleNotFoundError: no module named 'models.cubic'
          import os                   | main.py:1:1: NotImplementedError: the module 'os'
          from ..util import scaled   | main.py:1:6: NotImplementedError: a relative import
          """)
  void anErrorNamesTheFileAtFault(String source, String start) {
    assertThatThrownBy(() -> run(source)).hasMessageStartingWith(start);
  }

  @Test
  void aFileRunsOnceInARunAndAgainInTheNext() throws IOException {
    String source = "def f():\n  import util\n  util.SCALE += 1\n  return util.SCALE\nf()\nf()";
    Script script = Script.parse(source, "main.py");
    assertThat(script.run(granted()).function("f").call()).hasToString("5");
    assertThat(script.run(granted()).lastValue().orElseThrow()).hasToString("4");
    assertThat(printed).hasToString("loading util\nloading util\n");
    write("util.py", "SCALE = 10");
    assertThat(script.run(granted()).lastValue().orElseThrow()).hasToString("12");
  }

  @Test
  void aFileThatFailedIsNotLeftHalfMade() {
    assertThatThrownBy(() -> run("try: import peek\nexcept NameError: pass\nimport peek"))
        .hasMessageStartingWith("peek.py:1:1: NameError");
  }

  @Test
  void filesAreSoughtBesideTheScript() {
    ScriptRun run = Script.parse("import linear; linear.slope", "models/fit.py").run(granted());
    assertThat(run.lastValue().orElseThrow()).hasToString("3");
    assertThatThrownBy(() -> Script.parse("import util", "models/fit.py").run(granted()))
        .hasMessageContaining("there is no file models/util.py");
  }

  @Test
  void withoutFileAccessNothingIsImportedOrToldApart() {
    String script = folder.resolve("main.py").toString();
    for (String module : List.of("util", "absent", "models")) {
      assertThatThrownBy(() -> Script.parse("import " + module, script).run())
          .hasMessageContainingAll("PermissionError", "withFileAccess");
    }
  }

  @Test
  void aFileMustBeText() throws IOException {
    Files.write(folder.resolve("binary.py"), new byte[] {(byte) 0xff});
    assertThatThrownBy(() -> run("import binary"))
        .hasMessage("binary.py:1:1: SyntaxError: the file is not UTF-8 text");
  }

  @Test
  void aLoopThatCallsImportedFunctionsIsCompiledOnceForAllRuns() {
    String source =
        """
        import util
        from util import scaled
        SCALE, total = 100, 0.0
        for i in range(60):
            total += scaled(i) + util.norm(i, 1.0) * util.SCALE + SCALE
            if i % 20 == 19:
                util.SCALE += 1
        total
        """;
    Object interpreted = run(source).lastValue().orElseThrow().toJava();
    Script eager = Script.parse(source, "main.py", 0);
    eager.run(granted());
    ScriptRun second = eager.run(granted());
    assertThat(second.lastValue().orElseThrow().toJava()).isEqualTo(interpreted);
    assertThat(second.hotLoops()).singleElement().matches(HotLoop::isCompiled);
  }

  @Test
  void aCompiledLoopSeesItsOwnGlobalsThroughItsModule() throws IOException {
    write("mirror.py", "import mirror\nn = 1\nfor i in range(10):\n  n = n + mirror.n");
    ScriptRun run = Script.parse("from mirror import n; n", "main.py", 0).run(granted());
    assertThat(run.lastValue().orElseThrow()).hasToString("1024");
    assertThat(run.hotLoops().getFirst().toString()).startsWith("mirror.py:3: loop");
  }
}
