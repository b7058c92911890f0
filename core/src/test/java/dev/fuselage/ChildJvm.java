package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Runs a class's main method in another JVM. */
final class ChildJvm {
  static final String VECTORS = "--add-modules=jdk.incubator.vector";

  private ChildJvm() {}

  /** The command, after any programs that should wrap it. */
  static ProcessBuilder command(List<String> wrappers, Class<?> main, String... flags) {
    List<String> words = new ArrayList<>(wrappers);
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Collections.addAll(words, flags);
    Collections.addAll(words, "-cp", System.getProperty("java.class.path"), main.getName());
    return new ProcessBuilder(words).redirectErrorStream(true);
  }

  /** What it prints. It must end by itself, with status 0. */
  static String run(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.start();
    String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }

  static String run(Class<?> main, String... flags) throws IOException, InterruptedException {
    return run(command(List.of(), main, flags));
  }
}
