package dev.fuselage.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * What a user installs, outside the checkout. It runs after the command line's archive is built.
 */
@Tag("large")
@Timeout(1800)
class InstallationTest {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";

  @TempDir Path folder;

  @Test
  void theArchiveRunsAnExample() throws Exception {
    File archive =
        Snippet.ROOT
            .resolve("cli/target")
            .toFile()
            .listFiles((_, name) -> name.endsWith(".tar.gz"))[0];
    run(folder, "tar", "--extract", "--strip-components=1", "--file", archive.toString());
    run(folder, "./fuselage", "java", "examples/Mandelbrot.java");
    assertThat(folder.resolve("mandelbrot.png")).isNotEmptyFile();
    assertThat(run(folder, "./fuselage", "eval", "np.arange(4).sum()")).isEqualTo("6");
  }

  @Test
  void aCloneInstallsIntoAnEmptyRepositoryAndServesAFreshProject() throws Exception {
    run(folder, "git", "clone", "--quiet", Snippet.ROOT.toUri().toString(), "clone");
    String build = folder.resolve("clone/build").toString();
    String repository = "-Dmaven.repo.local=" + folder.resolve("repository");
    run(
        folder,
        build,
        "--batch-mode",
        repository,
        "--projects",
        "bom,core",
        "--also-make",
        "-DskipTests",
        "install");
    assertThat(folder.resolve("repository/dev/fuselage/fuselage"))
        .isDirectoryRecursivelyContaining("glob:**-sources.jar")
        .isDirectoryRecursivelyContaining("glob:**-javadoc.jar");

    Path project =
        Files.move(folder.resolve("clone/examples/src/consumer"), folder.resolve("consumer"));
    run(folder, build, "--batch-mode", repository, "--file", project.toString(), "compile");
    Path target = project.resolve("target");
    assertThat(
            Arrays.stream(target.resolve("dependency").toFile().listFiles())
                .mapToLong(File::length)
                .sum())
        .isLessThan(3_000_000);

    String answer = "2499975000 199998";
    for (List<String> path :
        List.of(
            List.of("-cp", "classes:dependency/*", "com.example.Main"),
            List.of("-p", "classes:dependency", "-m", "com.example/com.example.Main"))) {
      assertThat(java(target, List.of(VECTORS), path))
          .endsWith(answer)
          .doesNotContain("--add-modules");
      assertThat(java(target, List.of(), path))
          .endsWith(answer)
          .containsOnlyOnce("--add-modules jdk.incubator.vector");
    }
    assertThat(
            java(
                target,
                List.of(VECTORS),
                List.of("-cp", "kotlin:kotlin-library/*:dependency/*", "ScoresKt")))
        .contains("[0, 70]", "a mark of -1")
        .endsWith("[-1.  -0.5]");
  }

  private static String java(Path directory, List<String> flags, List<String> program)
      throws Exception {
    return run(
        directory,
        Stream.of(List.of(JAVA, "-Dfuselage.fallback=fail"), flags, program)
            .flatMap(List::stream)
            .toArray(String[]::new));
  }

  private static String run(Path directory, String... command) throws Exception {
    Process process =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true).start();
    String output =
        new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
