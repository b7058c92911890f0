package dev.fuselage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.io.Pictures;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The commands, each in a JVM of its own. */
class MainTest {
  @TempDir Path folder;

  private String run(int status, String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Dfuselage.simd=never",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    Collections.addAll(command, arguments);
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(printed).isEqualTo(status);
    return printed;
  }

  @Test
  void evalBindsFilesAndSavesOrPrints() throws Exception {
    Files.writeString(folder.resolve("t.csv"), "x;y\n1,5;2\n;4\n");
    run(0, "eval", "t['x'] * t['y']", "t=t.csv", "-o", "p.npy");
    assertThat(run(0, "eval", "p", "p=p.npy")).isEqualToIgnoringNewLines("[ 3. nan]");
    run(0, "eval", "np.eye(9)", "-o", "eye.png");
    assertThat(Files.readAllBytes(folder.resolve("eye.png"))).containsSequence('P', 'N', 'G');
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no /dev/stdout")
  void evalSavesToStandardOutputInTheFormatItIsTold() throws Exception {
    assertThat(run(0, "eval", "print('x,y'); np.eye(2)", "-o", "/dev/stdout", "--format", "csv"))
        .isEqualTo("x,y\n1.0,0.0\n0.0,1.0\n");
    assertThat(run(2, "eval", "print('ran')", "-o", "/dev/stdout"))
        .startsWith("fuselage eval: '/dev/stdout' must end in")
        .contains("--format");
  }

  @Test
  void aRefusedTableIsSettledByTheOptionsThatItsErrorsName() throws Exception {
    Files.writeString(folder.resolve("t.csv"), "n,id\na,9007199254740993\nb,\nTotal,2\n");
    assertThat(run(1, "eval", "t['id']", "t=t.csv")).contains("ValueError", "totals='Total'");
    assertThat(
            run(
                0,
                "eval",
                "t['id'].sum()",
                "t=t.csv",
                "--csv",
                "totals=",
                "--csv",
                "filling_values=0"))
        .isEqualToIgnoringNewLines("9007199254740995");
  }

  @Test
  void tablesOfEachFormatGiveTextAndTimes() throws Exception {
    Files.writeString(folder.resolve("t.csv"), "kind,day\nwren,03.01.1970\n=owl,01.01.1970\n");
    Path arrow = Path.of("../arrow/src/test/resources/types-stream.arrow").toAbsolutePath();
    Path parquet = Path.of("../parquet/src/test/resources/spark-gzip.parquet").toAbsolutePath();
    String code =
        """
        print(a['ids'], a.text('coded').codes, p['x'][:2], p.times('day')[0], len(p.text('name')[1]))
        codes, labels = c.text('kind')
        {'kind': [labels[codes[0]], labels[codes[1]]], 'days': c.times('day')}
        """;
    assertThat(
            run(
                0,
                "eval",
                code,
                "a=" + arrow,
                "p=" + parquet,
                "c=t.csv",
                "--filler=-1",
                "--csv=date_format=dd.MM.yyyy",
                "-o",
                "out.csv"))
        .isEqualToIgnoringWhitespace("[9007199254740993 -1 3 4] [1 -1 -1 0] [-1. 0.25] 19781 5");
    assertThat(Files.readAllLines(folder.resolve("out.csv")))
        .containsExactly("kind,days", "wren,2", "'=owl,0");
    run(0, "eval", "c", "c=t.csv", "--csv=date_format=dd.MM.yyyy", "-o", "out.csv");
    assertThat(Files.readAllLines(folder.resolve("out.csv")))
        .containsExactly("kind,day", "wren,1970-01-03", "'=owl,1970-01-01");
  }

  @Test
  void aDictsColumnsMayBeSingleValuesRangesAndGaps() throws Exception {
    String dict = "{'mean': np.ones(2).mean(), 'n': range(1), 'kind': 'owl', 'none': [None]}";
    run(0, "eval", dict, "-o", "out.csv");
    assertThat(folder.resolve("out.csv")).hasContent("mean,n,kind,none\n1.0,0,owl,");
  }

  @Test
  void picturesComeInAndGoOutInColour() throws Exception {
    Pictures.save(
        folder.resolve("in.png"), Nd.array(new int[] {200, 100, 0}).broadcastTo(8, 16, 3));
    run(0, "eval", "p[:, :, ::-1]", "p=in.png", "-o", "swapped.jpeg");
    run(0, "eval", "p[:2]", "p=swapped.jpeg", "-o", "out.png");
    assertThat(Files.readAllBytes(folder.resolve("swapped.jpeg"))).startsWith(0xFF, 0xD8);
    NdArray out = Pictures.load(folder.resolve("out.png"));
    assertThat(out.shape()).containsExactly(2, 16, 3);
    assertThat(out.sub(Nd.array(new int[] {0, 100, 200})).abs().max().toLong()).isLessThan(3);
  }

  @Test
  void runReportsEachFailureOnOneLineAndCanGoOn() throws Exception {
    Files.writeString(folder.resolve("a.py"), "x = 1\nnp.ones(2)[5]\n");
    Files.writeString(folder.resolve("b.py"), "print(x)\n");
    assertThat(run(1, "run", "--keep-going", "a.py", "b.py").lines())
        .satisfiesExactly(
            first -> assertThat(first).startsWith("a.py:2:11: IndexError: index 5"),
            second -> assertThat(second).startsWith("b.py:1:7: NameError"));
  }

  @Test
  void runImportsFromBesideTheScript() throws Exception {
    Path models = Files.createDirectory(folder.resolve("models"));
    Files.writeString(models.resolve("fit.py"), "import util\nprint(util.f(1))\nutil.f(0)\n");
    Files.writeString(models.resolve("util.py"), "def f(x):\n    return 1 / x\n");
    assertThat(run(1, "run", "models/fit.py"))
        .contains("1.0", "models/util.py:2:14: ZeroDivisionError");
  }

  @Test
  void explainShowsKernelsAndTheirCode() throws Exception {
    assertThat(run(0, "explain", "np.exp(np.arange(9999)).sum()")).startsWith("1 kernel on cpu");
    assertThat(run(0, "explain", "np.arange(9999) * 2.5", "--source")).contains("mul(");
    assertThat(run(0, "explain", "np.arange(9999) * 2.5", "--dot")).startsWith("digraph");
  }

  @Test
  void explainSaysWhatBecameOfHotLoops() throws Exception {
    String code =
        "t = 0.0\nfor i in range(9000): t += i\nfor i in range(9000): s = str(i)\nnp.arange(t)";
    assertThat(run(0, "explain", code))
        .contains("<code>:2: loop compiled for t: float")
        .contains("<code>:3: loop interpreted: line 3 calls str");
  }

  @Test
  void benchPrintsOnlyItsJson() throws Exception {
    Files.writeString(
        folder.resolve("k.py"),
        "print('noise')\ndef kernel():\n    return np.arange(9999).sum()\n");
    assertThat(run(0, "bench", "k.py", "--json"))
        .containsPattern("\\{\"first_ms\": [\\d.]+, \"median_ms\": [\\d.]+, \"runs\": \\d+}");
  }

  @Test
  void theToolDescribesItself() throws Exception {
    assertThat(run(0, "devices")).contains("cpu");
    assertThat(run(0, "--help")).contains("fuselage eval");
    assertThat(run(0, "completion")).contains("--keep-going");
  }
}
