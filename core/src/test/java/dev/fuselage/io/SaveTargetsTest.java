package dev.fuselage.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Vec;
import dev.fuselage.type.DType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every way to save, to everything that a name can stand for. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it needs POSIX owners, pipes and descriptors")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SaveTargetsTest {
  /** More than a pipe holds. */
  private static final NdArray VALUES = Nd.arange(9000);

  @TempDir Path folder;

  enum Format {
    NPY,
    NPZ,
    DEFLATED_NPZ,
    CSV,
    PNG,
    RAW,
    ROWS;

    void save(Path file, NdArray array) throws IOException {
      switch (this) {
        case NPY -> Npy.save(file, array);
        case NPZ -> Npz.save(file, Map.of("a", array));
        case DEFLATED_NPZ -> Npz.saveCompressed(file, Map.of("a", array));
        case CSV -> Csv.savetxt(file, array);
        case PNG -> Png.save(file, array);
        case RAW -> RawBinary.write(file, array);
        case ROWS -> {
          try (NpyWriter writer = NpyWriter.create(file, array.dtype())) {
            writer.append(array);
          }
        }
      }
    }
  }

  /** Saves in each format under the name that it is given, between lines that it prints. */
  static final class Saver {
    public static void main(String[] arguments) throws IOException {
      for (Format format : Format.values()) {
        System.out.print(format);
        format.save(Path.of(arguments[0]), VALUES);
      }
      System.out.print("end");
    }
  }

  private byte[] bytesOf(Format format) throws IOException {
    format.save(folder.resolve("plain"), VALUES);
    return Files.readAllBytes(folder.resolve("plain"));
  }

  private Path oldFile() throws IOException {
    return Files.writeString(folder.resolve("old"), "old");
  }

  @ParameterizedTest
  @EnumSource
  void keepsTheOwnerAndTheGroup(Format format) throws IOException {
    Path file = oldFile();
    assumeTrue(Files.getAttribute(file, "unix:uid").equals(0), "only root may give a file away");
    Files.setAttribute(file, "unix:uid", 4321);
    Files.setAttribute(file, "unix:gid", 8765);
    format.save(file, VALUES);
    assertThat(Files.readAttributes(file, "unix:uid,gid"))
        .isEqualTo(Map.of("uid", 4321, "gid", 8765));
  }

  @ParameterizedTest
  @EnumSource
  void followsLinksAndKeepsPermissions(Format format) throws IOException {
    Path file = oldFile();
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw--w-"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("old"));
    format.save(link, VALUES);
    assertThat(link).isSymbolicLink();
    assertThat(file).hasBinaryContent(bytesOf(format));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-rw--w-");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ROWS")
  void aFailedSaveLeavesTheOldFile(Format format) throws IOException {
    Path file = oldFile();
    assertThatThrownBy(() -> format.save(file, Vec.range(9).map(i -> 1 / (i - 8)).toNdArray()))
        .isInstanceOf(ArithmeticException.class);
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("old");
  }

  @ParameterizedTest
  @EnumSource
  void writesThroughANamedPipe(Format format) throws Exception {
    Path pipe = folder.resolve("pipe");
    Path received = folder.resolve("received");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    Process reader =
        new ProcessBuilder("cat", pipe.toString()).redirectOutput(received.toFile()).start();
    try {
      format.save(pipe, VALUES);
      assertThat(reader.waitFor()).isZero();
    } finally {
      reader.destroy();
    }
    assertThat(received).hasBinaryContent(bytesOf(format));
    assertThat(Files.isRegularFile(pipe)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          /dev/stdout; "$@" >>out
          /dev/stdout; "$@" | cat >>out
          /dev/fd/1;   { printf old && "$@"\\n} >out
          /dev/stderr; "$@" >>out 2>&1
          """)
  void writesThroughStandardOutputInOrder(String name, String redirection) throws Exception {
    Path out = Files.writeString(folder.resolve("out"), "old");
    Process shell =
        new ProcessBuilder(
                "sh",
                "-c",
                redirection.translateEscapes(),
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dfuselage.simd=never",
                "-cp",
                System.getProperty("java.class.path"),
                Saver.class.getName(),
                name)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String complaints = new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(shell.waitFor()).as(complaints).isZero();

    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    expected.write("old".getBytes(StandardCharsets.UTF_8));
    for (Format format : Format.values()) {
      expected.write(format.name().getBytes(StandardCharsets.UTF_8));
      expected.write(bytesOf(format));
    }
    expected.write("end".getBytes(StandardCharsets.UTF_8));
    assertThat(out).hasBinaryContent(expected.toByteArray());
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "it finds the descriptor in /proc")
  void addsToTheFileOfAnyDescriptorThatWrites() throws IOException {
    Path file = oldFile();
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write('#');
      Csv.savetxt(descriptorOf(file), Nd.arange(2), CsvOptions.DEFAULT.fmt("%d"));
    }
    assertThat(file).hasContent("#0\n1\n");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "it finds the descriptor in /proc")
  void leavesTheFileOfADescriptorThatReads() throws IOException {
    Path file = oldFile();
    try (InputStream _ = Files.newInputStream(file)) {
      Path descriptor = descriptorOf(file);
      assertThatThrownBy(() -> Npy.save(descriptor, VALUES))
          .hasMessage(descriptor + ": it is not open for writing");
      assertThatThrownBy(() -> Npy.create(descriptor, DType.INT8, 3))
          .isInstanceOf(FileSystemException.class)
          .hasMessage(descriptor + ": it is not a regular file");
    }
    assertThat(file).hasContent("old");
  }

  @Test
  void namesADescriptorThatIsNotOpen() {
    assertThatThrownBy(() -> Npy.save(Path.of("/dev/fd/99999"), VALUES))
        .hasMessage("/dev/fd/99999: that descriptor is not open");
  }

  private static Path descriptorOf(Path file) throws IOException {
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        if (Files.exists(descriptor) && Files.isSameFile(descriptor, file)) {
          return descriptor;
        }
      }
    }
    throw new AssertionError(file + " is not open");
  }
}
