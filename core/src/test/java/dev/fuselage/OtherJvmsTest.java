package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.io.Npy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What takes a JVM of its own: other flags, faults that might crash it, and bounds on its memory.
 */
@Timeout(900)
class OtherJvmsTest {
  @TempDir Path folder;

  static final class Digest {
    public static void main(String[] arguments) {
      IO.println("digest " + SameBitsTest.digest());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:UseAVX=2", "-XX:MaxVectorSize=16"})
  void narrowerVectorsGiveTheSameBits(String flag) throws Exception {
    assertThat(
            ChildJvm.run(
                Digest.class,
                ChildJvm.VECTORS,
                "-XX:+IgnoreUnrecognizedVMOptions",
                flag,
                "-Dfuselage.simd=always"))
        .contains("digest " + Device.cpu().call(SameBitsTest::digest));
  }

  @Test
  void withoutTheVectorApiOneLineNamesTheFlagAndOurThreadsLetTheJvmEnd() throws Exception {
    assertThat(ChildJvm.run(Digest.class))
        .contains("digest " + Device.cpu().call(SameBitsTest::digest))
        .containsOnlyOnce("--add-modules jdk.incubator.vector");
  }

  static final class TruncatesAMapping {
    public static void main(String[] arguments) throws IOException {
      Path file = Path.of("mapped.npy");
      Npy.save(file, Nd.ones(1 << 22));
      NdArray mapped = Npy.map(file, FileChannel.MapMode.READ_ONLY, Arena.ofAuto());
      Program program = Program.of(a -> a.sqrt().sum());
      program.warmUp(mapped);
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        channel.truncate(4096);
      }
      for (Runnable read :
          List.<Runnable>of(
              () -> program.call(mapped),
              () -> mapped.at(-1).getDouble(),
              () -> Nd.sort(mapped).eval(),
              () -> mapped.slice("-9:").toDoubleArray())) {
        try {
          read.run();
        } catch (UncheckedIOException expected) {
          IO.println(expected.getMessage());
        }
      }
    }
  }

  @Test
  @EnabledOnOs(
      value = {OS.LINUX, OS.MAC},
      disabledReason = "Windows does not let a mapped file be truncated")
  void aTruncatedMappingThrowsUnderAWarmKernel() throws Exception {
    assertThat(
            ChildJvm.run(
                    ChildJvm.command(List.of(), TruncatesAMapping.class, ChildJvm.VECTORS)
                        .directory(folder.toFile()))
                .lines()
                .filter(line -> line.contains("was truncated")))
        .hasSize(4);
  }

  static final class SavesAGigabyte {
    public static void main(String[] arguments) {
      try {
        Npy.save(Path.of("kept.npy"), Nd.arange(1 << 27).sin());
      } catch (IOException refused) {
        IO.println("refused");
      }
    }
  }

  @Test
  void aKilledSaveLeavesTheOldFile() throws Exception {
    Npy.save(folder.resolve("kept.npy"), Nd.arange(3));
    Process saving =
        ChildJvm.command(List.of(), SavesAGigabyte.class).directory(folder.toFile()).start();
    while (saving.isAlive()
        && Arrays.stream(folder.toFile().listFiles()).allMatch(file -> file.length() < 1 << 20)) {
      Thread.sleep(5);
    }
    assertThat(saving.destroyForcibly().waitFor()).isNotZero();
    assertThat(Npy.load(folder.resolve("kept.npy")).toLongArray()).containsExactly(0, 1, 2);
  }

  @Test
  @EnabledOnOs(
      value = {OS.LINUX, OS.MAC},
      disabledReason = "a limit on file size stands in for the full disk")
  void aSaveThatRunsOutOfRoomLeavesTheOldFileAndNothingElse() throws Exception {
    Npy.save(folder.resolve("kept.npy"), Nd.arange(3));
    assertThat(
            ChildJvm.run(
                ChildJvm.command(
                        List.of("sh", "-c", "ulimit -f 4096; exec \"$@\"", "sh"),
                        SavesAGigabyte.class)
                    .directory(folder.toFile())))
        .contains("refused");
    assertThat(folder.toFile().list()).containsExactly("kept.npy");
    assertThat(Npy.load(folder.resolve("kept.npy")).size()).isEqualTo(3);
  }

  static final class DropsResults {
    public static void main(String[] arguments) throws IOException {
      NdArray x = Nd.arange(1 << 24).mul(1.0).eval();
      for (int i = 0; i < 2000; i++) {
        x.add(i).eval();
      }
      printPeaks();
    }
  }

  static final class BuildsManyExpressions {
    public static void main(String[] arguments) throws IOException {
      List<Ufunc> operators =
          List.of(
              Ufunc.ADD,
              Ufunc.SUBTRACT,
              Ufunc.MULTIPLY,
              Ufunc.DIVIDE,
              Ufunc.MINIMUM,
              Ufunc.MAXIMUM,
              Ufunc.COPYSIGN,
              Ufunc.FMIN,
              Ufunc.FMAX,
              Ufunc.HEAVISIDE);
      NdArray x = Nd.linspace(1, 2, 2000).eval();
      for (int i = 100_000; i < 200_000; i++) {
        NdArray y = x.neg();
        for (int digits = i; digits > 1; digits /= 10) {
          y = operators.get(digits % 10).apply(y, x);
        }
        y.eval();
      }
      printPeaks();
    }
  }

  private static void printPeaks() throws IOException {
    IO.println(
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("VmHWM"))
            .findFirst()
            .orElseThrow()
            .replaceAll("\\D+(\\d+).*", "resident $1"));
    IO.println(
        "outside "
            + ManagementFactory.getMemoryPoolMXBeans().stream()
                    .filter(pool -> pool.getType() == MemoryType.NON_HEAP)
                    .mapToLong(pool -> pool.getPeakUsage().getUsed())
                    .sum()
                / 1024);
  }

  private static long megabytes(String printed, String name) {
    return printed
        .lines()
        .filter(line -> line.startsWith(name))
        .mapToLong(line -> Long.parseLong(line.substring(name.length() + 1)) / 1024)
        .findFirst()
        .orElseThrow();
  }

  @Test
  @Tag("large")
  @EnabledOnOs(value = OS.LINUX, disabledReason = "the resident size comes from /proc")
  void droppedResultsNeedNoClosing() throws Exception {
    assertThat(
            megabytes(
                ChildJvm.run(
                    DropsResults.class, ChildJvm.VECTORS, "-Xmx1g", "-XX:+DisableExplicitGC"),
                "resident"))
        .isLessThan(2048);
  }

  @Test
  @Tag("large")
  @EnabledOnOs(value = OS.LINUX, disabledReason = "the resident size comes from /proc")
  void generatedCodeIsBounded() throws Exception {
    String printed =
        ChildJvm.run(
            BuildsManyExpressions.class, ChildJvm.VECTORS, "-Xmx256m", "-XX:+DisableExplicitGC");
    assertThat(megabytes(printed, "outside")).isLessThan(256);
    assertThat(megabytes(printed, "resident")).isLessThan(768);
  }
}
