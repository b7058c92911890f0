package dev.fuselage.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Vec;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.type.DType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NpyTest {
  private static final String HEADER =
      "{'descr': '>i2', 'fortran_order': True, 'shape': (2L, 2L), }";

  @TempDir Path folder;

  private static byte[] file(String header, int... data) {
    ByteBuffer bytes =
        ByteBuffer.allocate(10 + header.length() + data.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .put("\u0093NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1))
        .putShort((short) header.length())
        .put(header.getBytes(StandardCharsets.ISO_8859_1));
    Arrays.stream(data).forEach(value -> bytes.put((byte) value));
    return bytes.array();
  }

  private NdArray load(byte[] bytes) throws IOException {
    return Npy.load(Files.write(folder.resolve("a.npy"), bytes));
  }

  @Test
  void readsABigEndianFortranFileFromPython2() throws IOException {
    assertThat(load(file(HEADER, 0, 1, 0, 2, 0, 3, 1, 0)).toIntArray())
        .containsExactly(1, 3, 2, 256);
  }

  @Test
  void everyDtypeComesBackFromAStream() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    NdArray view = Nd.arange(24).reshape(2, 3, 4).transpose().slice("::-1");
    for (DType dtype : DType.numbers()) {
      Npy.save(out, view.astype(dtype));
    }
    InputStream in = new ByteArrayInputStream(out.toByteArray());
    for (DType dtype : DType.numbers()) {
      NdArray loaded = Npy.load(in);
      assertThat(loaded.dtype() == dtype && Nd.arrayEqual(loaded, view.astype(dtype)))
          .as("%s", dtype)
          .isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "'>i2';'|O';pickle",
        "'>i2';'<U3';string",
        "'>i2';'<M8[s]';datetime",
        "'>i2';'<f16';long double",
        "2L, 2L;9999999999, 9;bytes"
      })
  void refusesByName(String from, String to, String reason) {
    assertThatThrownBy(() -> load(file(HEADER.replace(from, to), new int[64])))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining(reason)
        .hasMessageContaining("a.npy");
  }

  @Test
  void aDamagedHeaderGivesAnArrayOrAClearError() throws IOException {
    Random random = new Random(3);
    byte[] alphabet = "{}()[],:'\"L-019 <>|fiTrue\\\n".getBytes(StandardCharsets.US_ASCII);
    for (int i = 0; i < 5000; i++) {
      byte[] bytes =
          file(
              random.nextBoolean()
                  ? HEADER
                  : HEADER.replace("'>i2'", "[('a', '<u1', (2,)), ('', '|V1')]"),
              new int[16]);
      for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
        bytes[random.nextInt(6, bytes.length)] =
            random.nextInt(9) == 0
                ? (byte) random.nextInt()
                : alphabet[random.nextInt(alphabet.length)];
      }
      try {
        assertThat(
                Npy.load(new ByteArrayInputStream(bytes, 0, bytes.length - random.nextInt(12)))
                    .size())
            .isNotNegative();
      } catch (FileFormatException refusal) {
        assertThat(refusal.getMessage()).hasLineCount(1).hasSizeGreaterThan(20);
      }
    }
  }

  @Test
  void aRefusedMemberLeavesTheOthersReadable() throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("a.npz")))) {
      zip.putNextEntry(new ZipEntry("objects.npy"));
      zip.write(file(HEADER.replace(">i2", "|O")));
      zip.putNextEntry(new ZipEntry("numbers.npy"));
      Npy.save(zip, Nd.arange(3));
    }
    try (Npz archive = Npz.open(folder.resolve("a.npz"))) {
      assertThatThrownBy(() -> archive.get("objects")).isInstanceOf(FileFormatException.class);
      assertThat(archive.get("numbers").sum().toLong()).isEqualTo(3);
    }
  }

  @Test
  void appendedRowsCanBeMappedAndWrittenTo() throws IOException {
    Path file = folder.resolve("rows.npy");
    try (NpyWriter writer = NpyWriter.create(file, DType.FLOAT64, 3)) {
      writer.append(Nd.ones(3));
      writer.append(Nd.zeros(4, 3));
    }
    NdArray rows;
    try (MappedArray mapped = Npy.map(file, FileChannel.MapMode.READ_WRITE)) {
      rows = mapped.array();
      rows.slice(":, 0").addAssign(2);
    }
    assertThat(Npy.load(file).sum(0).toDoubleArray()).containsExactly(11, 1, 1);
    assertThatThrownBy(() -> rows.sum().eval()).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void rawBinaryTakesAnOffsetAndAByteOrder() throws IOException {
    RawBinary.write(folder.resolve("raw"), Nd.arange(5).astype(DType.INT32), ByteOrder.BIG_ENDIAN);
    assertThat(
            RawBinary.read(folder.resolve("raw"), DType.INT32, ByteOrder.BIG_ENDIAN, 4, 2)
                .toIntArray())
        .containsExactly(1, 2);
  }

  @Test
  void aSaveWhoseArrayFailsLeavesTheOldFile() throws IOException {
    Path file = folder.resolve("kept.npy");
    Npy.save(file, Nd.arange(3));
    assertThatThrownBy(() -> Npy.save(file, Vec.range(9).map(i -> 1 / (i - 8)).toNdArray()))
        .isInstanceOf(ArithmeticException.class);
    assertThat(Npy.load(file).size()).isEqualTo(3);
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the JVM counts handles only on Unix")
  void openingManyFilesLeaksNoHandle() throws IOException {
    var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    Npy.save(folder.resolve("a.npy"), Nd.arange(3));
    Npz.saveCompressed(folder.resolve("a.npz"), Map.of("x", Nd.arange(3)));
    long before = system.getOpenFileDescriptorCount();
    for (int i = 0; i < 25_000; i++) {
      Npy.load(folder.resolve("a.npy"));
      Npy.map(folder.resolve("a.npy"), FileChannel.MapMode.READ_ONLY).close();
      assertThat(catchThrowable(() -> Npy.load(folder.resolve("a.npz"))))
          .isInstanceOf(FileFormatException.class);
      try (Npz archive = Npz.open(folder.resolve("a.npz"))) {
        archive.get("x");
      }
    }
    assertThat(system.getOpenFileDescriptorCount()).isLessThan(before + 10);
  }
}
