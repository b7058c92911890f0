package dev.fuselage.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the C compilers of this machine. A test that needs a missing one is skipped. */
final class CCompilers {
  private CCompilers() {}

  /** What a C99 program prints. */
  static String runC99(Path folder, String source) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("main.c"), source);
    // The one warning left out says that a vector in a packed struct is packed.
    run(
        folder,
        find("gcc"),
        "-std=c99",
        "-pedantic",
        "-Wall",
        "-Wextra",
        "-Wno-packed-not-aligned",
        "-Werror",
        "-o",
        "main",
        "main.c");
    return run(folder, folder.resolve("main").toString());
  }

  static void checkOpenCl(Path folder, String source, String... options)
      throws IOException, InterruptedException {
    Files.writeString(folder.resolve("main.cl"), source);
    Stream<String> command =
        Stream.of(
            find("clang(-\\d+)?"),
            "-cl-std=CL1.2",
            "--target=spir64",
            "-fsyntax-only",
            "-Werror",
            "main.cl");
    run(folder, Stream.concat(command, Stream.of(options)).toArray(String[]::new));
  }

  private static String find(String namePattern) throws IOException {
    for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
      if (Files.isDirectory(Path.of(folder))) {
        try (Stream<Path> programs = Files.list(Path.of(folder))) {
          Optional<Path> found =
              programs
                  .filter(path -> path.getFileName().toString().matches(namePattern))
                  .findFirst();
          if (found.isPresent()) {
            return found.get().toString();
          }
        }
      }
    }
    return abort("no program on the PATH is called " + namePattern);
  }

  private static String run(Path folder, String... command)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output.substring(0, Math.min(output.length(), 3000))).isZero();
    return output;
  }
}
