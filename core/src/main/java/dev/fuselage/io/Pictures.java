package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.io.InputFiles;
import dev.fuselage.internal.io.OutputFiles;
import dev.fuselage.internal.io.picture.Desktop;
import dev.fuselage.internal.io.picture.PictureReader;
import dev.fuselage.internal.io.picture.PictureWriter;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Locale;

/**
 * PNG and JPEG files as arrays, pixel for pixel. Grey has the shape (height, width), and any other
 * picture a last axis of 2 (grey and alpha), 3 (RGB) or 4 (RGBA). On a runtime that lacks the
 * module {@code java.desktop}, each method throws {@link UnsupportedOperationException}.
 *
 * {@snippet :
 * Path file = Files.createTempFile("ramp", ".png");
 * Pictures.save(file, arange(24).reshape(2, 4, 3));
 * NdArray green = Pictures.load(file).slice(":, :, 1");
 * assert green.dtype() == DType.UINT8 && green.at(0, 1).getLong() == 4;
 * }
 */
public final class Pictures {
  private static final int LONGEST_JPEG_SIDE = 65_500;

  private Pictures() {}

  /**
   * The samples as they are stored, as uint8, or uint16 for a PNG of 16 bits. No gamma, colour
   * profile or EXIF orientation is applied. A palette is looked up, and grey of fewer than 8 bits
   * is stretched to 255. The format is told from the content.
   *
   * @throws dev.fuselage.error.FileFormatException if the file is truncated or damaged, is CMYK, or
   *     has over 180 million pixels
   */
  public static NdArray load(Path file) throws IOException {
    Desktop.require();
    try (InputStream in = Channels.newInputStream(InputFiles.open(file))) {
      return PictureReader.read(file.toString(), in);
    }
  }

  /** The same from the rest of a stream, which is left open. */
  public static NdArray load(InputStream in) throws IOException {
    Desktop.require();
    return PictureReader.read("the stream", in);
  }

  /**
   * Saves atomically: as JPEG of quality 90 if the name ends in .jpg or .jpeg, and else as PNG,
   * which loses nothing. The pixels are integers from 0 to 255, or booleans for black and white.
   * Uint16 gives a PNG of 16 bits.
   */
  public static void save(Path file, NdArray pixels) throws IOException {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    boolean asJpeg = name.endsWith(".jpg") || name.endsWith(".jpeg");
    if (name.matches(".*\\.(gif|bmp|tiff?|webp|avif|heic|svg|pdf)")) {
      throw new IllegalArgumentException(file + ": a picture is saved as .png or .jpg");
    }
    PictureWriter picture = prepare(pixels, asJpeg);
    OutputFiles.write(file, out -> picture.write(Channels.newOutputStream(out), asJpeg));
  }

  static PictureWriter prepare(NdArray pixels, boolean asJpeg) {
    Desktop.require();
    long[] shape = pixels.shape();
    long channels = shape.length == 3 ? shape[2] : 1;
    if (shape.length < 2 || shape.length > 3 || channels > 4 || pixels.size() == 0) {
      throw new IllegalArgumentException(
          "a picture has the shape (height, width), or that and 1 to 4 channels, not "
              + Shapes.format(shape));
    }
    if (shape[0] * shape[1] > PictureReader.MOST_PIXELS) {
      throw new IllegalArgumentException(
          "a picture has at most 180 million pixels, not " + Shapes.format(shape));
    }
    boolean isLong = Math.max(shape[0], shape[1]) > LONGEST_JPEG_SIDE;
    if (asJpeg && (channels % 2 == 0 || isLong || pixels.dtype().equals(DType.UINT16))) {
      throw new IllegalArgumentException(
          "a JPEG has 8 bits, no alpha and sides of at most 65,500; save %s of shape %s as PNG"
              .formatted(pixels.dtype(), Shapes.format(shape)));
    }
    return PictureWriter.of(samples(pixels).reshape(shape[0], shape[1], channels));
  }

  private static NdArray samples(NdArray pixels) {
    DType dtype = pixels.dtype();
    if (dtype.equals(DType.UINT8) || dtype.equals(DType.UINT16)) {
      return pixels;
    }
    if (dtype.equals(DType.BOOL)) {
      return pixels.astype(DType.UINT8).mul(255);
    }
    if (!dtype.isInteger()) {
      throw new DTypeException(
          "pixels are integers, not "
              + dtype
              + "; scale and clip them to 0..255, and cast to uint8");
    }
    NdArray bytes = pixels.astype(DType.UINT8);
    if (bytes.notEqual(pixels).any().toBoolean()) {
      throw new IllegalArgumentException(
          "pixels are from 0 to 255, but these are from %s to %s; clip them, or use uint16"
              .formatted(pixels.min().format(), pixels.max().format()));
    }
    return bytes;
  }
}
