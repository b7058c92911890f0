package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Holds scripts to what Python and NumPy answered. record_answers.py describes the files. */
class RecordedAnswersTest {
  private static final Path ANSWERS = Path.of("src", "test", "resources", "answers");

  @TempDir Path scratch;

  @TestFactory
  List<DynamicContainer> programsGiveTheRecordedAnswers() throws IOException {
    List<DynamicContainer> files = new ArrayList<>();
    try (Stream<Path> paths = Files.list(ANSWERS)) {
      for (Path file : paths.sorted().toList()) {
        files.add(dynamicContainer(file.getFileName().toString(), programs(file)));
      }
    }
    assertThat(files).isNotEmpty();
    return files;
  }

  private List<DynamicTest> programs(Path file) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    StringBuilder setup = new StringBuilder();
    StringBuilder program = new StringBuilder();
    for (String line : Files.readAllLines(file)) {
      if (line.startsWith("$ ")) {
        setup.append(line.substring(2)).append('\n');
      } else if (line.startsWith(">>> ") || line.startsWith("... ")) {
        program.append(line.substring(4)).append('\n');
      } else if (line.startsWith("=")) {
        String source = setup.toString() + program;
        tests.add(dynamicTest(program.toString(), () -> check(source, line.substring(1).strip())));
        program.setLength(0);
      }
    }
    assertThat(program).as("a program of %s has no recorded answer", file).isEmpty();
    return tests;
  }

  private void check(String source, String answer) throws IOException {
    StringBuilder printed = new StringBuilder();
    Path folder = Files.createTempDirectory(scratch, "run");
    try {
      // With no patience, every loop that can be compiled is held to the answer too.
      Script.parse(source, "program.py", 0)
          .run(Environment.empty().withOutput(printed).withFileAccess(folder))
          .lastValue()
          .ifPresent(value -> printed.append(value.repr()));
    } catch (ScriptException error) {
      assertThat(error.errorClass()).as(error.getMessage()).isEqualTo(answer);
      return;
    }
    assertThat(printed.toString().replaceAll("\n\\s*", " ").strip()).isEqualTo(answer);
  }
}
