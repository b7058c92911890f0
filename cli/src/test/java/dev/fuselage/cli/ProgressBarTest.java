package dev.fuselage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Nd;
import dev.fuselage.io.Csv;
import dev.fuselage.io.Npy;
import dev.fuselage.script.Environment;
import dev.fuselage.script.Script;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bar, on a clock that moves half a second each time it is read. */
class ProgressBarTest {
  private static final String ERASE = "\r\u001b[K";

  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final PrintStream terminal = new PrintStream(screen, true, StandardCharsets.UTF_8);
  private final AtomicLong clock = new AtomicLong();
  private final ProgressBar bar = new ProgressBar(terminal, () -> clock.addAndGet(500_000_000));

  @Test
  void showsTheOuterLoopAfterASecondAndMakesWayForOutput() {
    Script script =
        Script.parse(
            "for i in range(4):\n for j in range(9): pass\n if i == 2: print('two')", "loop.py");
    bar.call(() -> script.run(Environment.empty().withOutput(bar.sharing(terminal))));
    assertThat(screen.toString(StandardCharsets.UTF_8).split(Pattern.quote(ERASE), -1))
        .containsExactly(
            "",
            "loop at line 1 [###############               ] 50%",
            "two\n",
            "loop at line 1 [######################        ] 75%",
            "loop at line 1 [##############################] 100%",
            "");
  }

  @Test
  void followsLoads(@TempDir Path folder) throws IOException {
    Npy.save(folder.resolve("a.npy"), Nd.ones(1 << 17));
    Files.writeString(folder.resolve("b.csv"), "x,y\n" + "1,2\n".repeat(100_000));
    bar.call(
        () -> List.of(Npy.load(folder.resolve("a.npy")), Csv.readTable(folder.resolve("b.csv"))));
    assertThat(screen.toString(StandardCharsets.UTF_8))
        .containsPattern("a.npy \\[#+ +] 50%")
        .containsPattern("b.csv \\[#+] 100%")
        .endsWith(ERASE);
  }
}
