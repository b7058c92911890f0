package dev.fuselage.io;

import static dev.fuselage.Nd.arange;
import static dev.fuselage.Nd.array;
import static dev.fuselage.Nd.ones;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.NdArray;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.type.DType;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PicturesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1  | 0 | 80               | ''                       | uint8 [[255 0]]
          2  | 0 | 60               | tRNS=0001                | uint8 [[ 85 170]]
          4  | 0 | 1f               | ''                       | uint8 [[ 17 255]]
          8  | 0 | 0180             | gAMA=000186a0            | uint8 [[ 1 128]]
          16 | 0 | 0102fffe         | ''                       | uint16 [[ 258 65534]]
          8  | 4 | 01020300         | ''                       | uint8 [[[1 2] [3 0]]]
          8  | 2 | 010203040506     | tRNS=000100020003        | uint8 [[[1 2 3] [4 5 6]]]
          8  | 6 | 0102030405060700 | ''                       | uint8 [[[1 2 3 4] [5 6 7 0]]]
          1  | 3 | 80               | PLTE=010203040506        | uint8 [[[4 5 6] [1 2 3]]]
          8  | 3 | 0001             | PLTE=010203040506 tRNS=07 | uint8 [[[ 1 2 3 7] [ 4 5 6 255]]]
          """)
  void aPngGivesItsSamples(int depth, int colourType, String row, String chunks, String expected)
      throws IOException {
    NdArray pixels = load(png(2, 1, depth, colourType, row, chunks));
    assertThat((pixels.dtype() + " " + pixels.format()).replaceAll("\\s+", " "))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"uint8,1", "uint8,2", "uint8,3", "uint8,4", "uint16,1", "uint16,3", "uint16,4"})
  void aPngIsSavedPixelForPixel(String dtype, int channels) throws IOException {
    NdArray pixels = arange(15 * channels).mul(4099).astype(DType.named(dtype));
    NdArray view = pixels.reshape(channels, 5, 3).transpose();
    Path file = folder.resolve("p.png");
    Png.save(file, view);
    NdArray back = Pictures.load(file);
    assertThat(back.dtype()).isEqualTo(pixels.dtype());
    assertThat(back.format()).isEqualTo((channels == 1 ? view.reshape(3, 5) : view).format());
  }

  @Test
  void twoAxesAreGreyForPicturesAndAHeatMapForPng() throws IOException {
    Path file = folder.resolve("p.png");
    Pictures.save(file, array(new boolean[][] {{true, false}}));
    assertThat(Pictures.load(file).format()).isEqualTo("[[255   0]]");
    Png.save(file, arange(4).reshape(2, 2));
    assertThat(Pictures.load(file).shape()).containsExactly(512, 512, 3);
    assertThat(Pictures.load(file).slice("0, 0").format()).isEqualTo("[68  1 84]");
  }

  @Test
  void aJpegIsNotConvertedByItsProfile() throws IOException {
    byte[] plain = jpeg();
    NdArray pixels = load(plain);
    assertThat(pixels.shape()).containsExactly(16, 24, 3);
    assertThat(pixels.sub(new int[] {200, 100, 30}).abs().max().toLong()).isLessThan(3);

    byte[] profile = ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
    int afterJfif = 20;
    ByteBuffer tagged = ByteBuffer.allocate(plain.length + profile.length + 18);
    tagged.put(plain, 0, afterJfif).putChar('\uFFE2').putChar((char) (profile.length + 16));
    tagged.put("ICC_PROFILE\0\1\1".getBytes(ISO_8859_1)).put(profile);
    tagged.put(plain, afterJfif, plain.length - afterJfif);
    assertThat(load(tagged.array()).toByteArray()).isEqualTo(pixels.toByteArray());
  }

  @Test
  void whatIsCutShortOrDamagedIsRefused() throws IOException {
    byte[] png = png(2, 1, 8, 0, "0102", "");
    for (byte[] whole : new byte[][] {png, jpeg()}) {
      for (int length = whole.length - 1; length >= 0; length -= 7) {
        assertRefused(Arrays.copyOf(whole, length), "the stream");
      }
    }
    assertRefused(png(2, 3, 8, 0, "0102", ""), "cannot be decoded");
    assertRefused(png(13_000, 13_000, 16, 6, "00", ""), "too short to hold");
    assertRefused(png(1 << 30, 1 << 30, 1, 0, "00", ""), "the limit is 180 million");
    png[png.length - 18]++;
    assertRefused(png, "checksum of its IDAT");
    byte[] cmyk = jpeg();
    cmyk[new String(cmyk, ISO_8859_1).indexOf("\u00FF\u00C0") + 9] = 4;
    assertRefused(cmyk, "CMYK");
  }

  @Test
  void pixelsAreNeitherScaledNorWrapped() {
    Path file = folder.resolve("p.jpg");
    assertThatThrownBy(() -> Pictures.save(file, ones(2, 2, 3))).hasMessageContaining("uint8");
    assertThatThrownBy(() -> Pictures.save(file, arange(257).reshape(1, -1)))
        .hasMessageContaining("from 0 to 256");
    assertThatThrownBy(() -> Pictures.save(file, arange(4).reshape(1, 1, 4)))
        .hasMessageContaining("no alpha");
    assertThatThrownBy(() -> Png.save(file, arange(5).reshape(1, 1, 5)))
        .hasMessageContaining("(1, 1, 5)");
    assertThat(folder).isEmptyDirectory();
  }

  private static void assertRefused(byte[] file, String cause) {
    assertThatThrownBy(() -> load(file))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining(cause);
  }

  private static NdArray load(byte[] file) throws IOException {
    return Pictures.load(new ByteArrayInputStream(file));
  }

  private byte[] jpeg() throws IOException {
    Path file = folder.resolve("p.JPG");
    Pictures.save(file, array(new int[] {200, 100, 30}).broadcastTo(16, 24, 3));
    return Files.readAllBytes(file);
  }

  /** A file with one row of samples, and more chunks as {@code TYPE=HEX}. */
  private static byte[] png(
      int width, int height, int depth, int colours, String row, String chunks) throws IOException {
    HexFormat hex = HexFormat.of();
    ByteArrayOutputStream deflated = new ByteArrayOutputStream();
    try (DeflaterOutputStream out = new DeflaterOutputStream(deflated)) {
      out.write(hex.parseHex("00" + row));
    }
    String all =
        "IHDR=%08x%08x%02x%02x000000 %s IDAT=%s IEND="
            .formatted(
                width, height, depth, colours, chunks, hex.formatHex(deflated.toByteArray()));
    StringBuilder file = new StringBuilder("89504e470d0a1a0a");
    for (String chunk : all.split(" +", -1)) {
      String body = hex.formatHex(chunk.substring(0, 4).getBytes(ISO_8859_1)) + chunk.substring(5);
      CRC32 checksum = new CRC32();
      checksum.update(hex.parseHex(body));
      file.append("%08x%s%08x".formatted(body.length() / 2 - 4, body, checksum.getValue()));
    }
    return hex.parseHex(file);
  }
}
