package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Caffeine;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.fuselage.io.Csv;
import dev.fuselage.io.Pictures;
import dev.fuselage.io.Png;
import dev.fuselage.io.Table;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Limiting the modules shows a JVM the same as a runtime image that has only those. */
class WithoutDesktopTest {
  @TempDir Path folder;

  /** Uses a table and a kernel, and then asks for pictures. */
  public static final class Program {
    private Program() {}

    public static void main(String[] args) throws IOException {
      Path table = Path.of("t.csv");
      Csv.writeTable(table, Table.of("x", Nd.arange(4)));
      IO.println("sum " + Csv.readTable(table).get("x").sum().toLong());
      Path picture = Path.of("p.png");
      try {
        Png.save(picture, Nd.eye(2));
      } catch (UnsupportedOperationException missing) {
        IO.println("draw: " + missing.getMessage());
      }
      try {
        IO.println("channels " + Pictures.load(picture).shape()[2]);
      } catch (UnsupportedOperationException missing) {
        IO.println("load: " + missing.getMessage());
      }
    }
  }

  @Test
  void onTheClassPathOnlyPicturesNeedIt() throws Exception {
    ProcessBuilder command =
        ChildJvm.command(List.of(), Program.class, "--limit-modules=java.base");
    assertOnlyPicturesAreRefused(ChildJvm.run(command.directory(folder.toFile())));
  }

  @Test
  void onTheModulePathOnlyPicturesNeedIt() throws Exception {
    assertOnlyPicturesAreRefused(runAsModule("--limit-modules=dev.fuselage"));
  }

  @Test
  void onTheModulePathItIsFoundWithNoFlag() throws Exception {
    assertThat(runAsModule()).contains("sum 6", "channels 3");
  }

  private static void assertOnlyPicturesAreRefused(String printed) {
    String refusal = "pictures need the module java.desktop";
    assertThat(printed).contains("sum 6", "draw: " + refusal, "load: " + refusal);
  }

  private String runAsModule(String... flags) throws Exception {
    String modules =
        String.join(
            File.pathSeparator, homeOf(Nd.class), homeOf(Caffeine.class), homeOf(CsvReader.class));
    List<String> words = new ArrayList<>(List.of(flags));
    words.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.add("--module-path=" + modules);
    words.add("--patch-module=dev.fuselage=" + homeOf(Program.class));
    words.add("--module=dev.fuselage/" + Program.class.getName());
    return ChildJvm.run(
        new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true));
  }

  private static String homeOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
