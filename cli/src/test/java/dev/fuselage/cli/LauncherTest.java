package dev.fuselage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher in a small checkout, whose build hands out this test's own class path. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the launcher is a Bash script")
class LauncherTest {
  @TempDir Path temp;
  private Path checkout;
  private Path caller;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = temp.resolve("a checkout");
    caller = Files.createDirectory(temp.resolve("caller"));
    Files.createDirectories(checkout.resolve("config"));
    for (String file : List.of("fuselage", "config/jdk.sh", "config/startup.jsh")) {
      Files.copy(Path.of("..", file), checkout.resolve(file), COPY_ATTRIBUTES);
    }
    for (String file : List.of("pom.xml", "cli/pom.xml", "cli/src/main/Source.java")) {
      write(checkout.resolve(file), "");
    }
    writeClassPathJar(checkout.resolve("classes.jar"));
    writeBuild("mkdir cli/target/quick/lib && cp classes.jar cli/target/quick/lib");
  }

  @Test
  void worksThroughALinkFromAnotherDirectory() throws Exception {
    Path link = Files.createSymbolicLink(caller.resolve("link"), checkout.resolve("fuselage"));
    write(caller.resolve("sum.py"), "print('größe', np.arange(4).sum())");
    ProcessBuilder command = launcher("run", "sum.py");
    command.command().set(0, link.toString());
    command.environment().put("LC_ALL", "C");

    assertThat(finish(command.start()))
        .isEqualTo(new Outcome(0, "größe 6\n", "fuselage: building\nbuild output\n"));

    Outcome failed = run("eval", "np.ones(2) + np.ones(3)");
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.err()).hasLineCount(1).contains(": ValueError: ");
  }

  @Test
  void buildsOnceForSeveralCallersAndAgainAfterAChange() throws Exception {
    Process first = launcher("java", "--version").start();
    Process second = launcher("java", "--version").start();
    assertThat(List.of(finish(first), finish(second))).allMatch(outcome -> outcome.status() == 0);
    assertThat(run("java", "--version").err()).isEmpty();
    assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(1);

    Files.delete(checkout.resolve("cli/src/main/Source.java"));
    assertThat(run("java", "--version").err()).contains("building");
  }

  @Test
  void stopsWhenTheBuildFailsAndTriesAgainNextTime() throws Exception {
    writeBuild("exit 1");
    Outcome failed = new Outcome(1, "", "fuselage: building\nbuild output\n");
    assertThat(run("devices")).isEqualTo(failed);
    assertThat(run("devices")).isEqualTo(failed);
  }

  @Test
  void takesOverTheLockOfAKilledLauncher() throws Exception {
    Process dead = new ProcessBuilder("true").start();
    dead.waitFor();
    Path out = Files.createDirectories(checkout.resolve("cli/target/quick"));
    Files.createSymbolicLink(out.resolve("lock"), Path.of(Long.toString(dead.pid())));
    assertThat(run("java", "--version").status()).isZero();
  }

  @Test
  void runsJavaWithTheLibraryAndTheUsersFlags() throws Exception {
    write(
        caller.resolve("Probe.java"),
        """
        void main(String[] args) {
          IO.println(dev.fuselage.Nd.ones(3).size() + args[0]);
          IO.println(ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent());
          IO.println(Runtime.getRuntime().maxMemory() <= 200 << 20);
        }
        """);
    ProcessBuilder command = launcher("java", "Probe.java", " and a space");
    command.environment().put("FUSELAGE_JAVA_OPTS", "-Xmx200m -XX:+UseSerialGC");
    assertThat(finish(command.start()))
        .isEqualTo(
            new Outcome(0, "3 and a space\ntrue\ntrue\n", "fuselage: building\nbuild output\n"));
  }

  @Test
  void passesOverAnOlderJdk() throws Exception {
    Path old = fakeJdk("old", "17.0.15");
    Path current = fakeJdk("current", "25");
    ProcessBuilder command = launcher("devices");
    command.environment().put("JAVA_HOME", old.toString());
    command.environment().merge("PATH", current + "/bin:", (path, first) -> first + path);
    assertThat(finish(command.start()).out()).isEqualTo("current\n");
  }

  @Test
  void saysHowToGetAJdk() throws Exception {
    String noJdk = "source config/jdk.sh; is_suitable_jdk() { false; }; require_jdk";
    Outcome outcome =
        finish(new ProcessBuilder("bash", "-c", noJdk).directory(checkout.toFile()).start());
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("JDK 25", "apt install", "JAVA_HOME");
  }

  private Outcome run(String... arguments) throws Exception {
    return finish(launcher(arguments).start());
  }

  private ProcessBuilder launcher(String... arguments) {
    var command = new ProcessBuilder(checkout.resolve("fuselage").toString());
    command.command().addAll(List.of(arguments));
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    command.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "FUSELAGE_JAVA_OPTS"));
    return command.directory(caller.toFile());
  }

  private static Outcome finish(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, err);
  }

  private Path fakeJdk(String name, String version) throws IOException {
    Path home = temp.resolve(name);
    write(home.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");
    writeProgram(home.resolve("bin/java"), "echo " + name);
    writeProgram(home.resolve("bin/javac"), "");
    return home;
  }

  private void writeBuild(String commands) throws IOException {
    writeProgram(
        checkout.resolve("build"),
        "cd \"$(dirname \"$0\")\" && echo build output | tee -a builds && " + commands);
  }

  private static void writeProgram(Path file, String commands) throws IOException {
    write(file, "#!/bin/sh\n" + commands + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private static void writeClassPathJar(Path jar) throws IOException {
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toUri().toString())
            .collect(Collectors.joining(" "));
    var manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
  }
}
