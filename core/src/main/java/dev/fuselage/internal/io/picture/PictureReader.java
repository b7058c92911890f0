package dev.fuselage.internal.io.picture;

import dev.fuselage.NdArray;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.internal.io.Excerpts;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes a picture, once its header has shown that this is safe. */
public final class PictureReader {
  public static final long MOST_PIXELS = 180_000_000;
  private static final int MOST_BYTES = 1 << 30;

  /** The JPEG decoder only warns of these, and makes up the pixels that it lacks. */
  private static final Pattern LOST_PIXELS =
      Pattern.compile(
          "(?i)truncated|premature|bad huffman|instead of RST|inconsistent progression");

  private PictureReader() {}

  /** Reads to the end of the stream, and leaves it open. */
  public static NdArray read(String source, InputStream in) throws IOException {
    Encoded picture = encoded(source, in);
    String size = picture.width() + " x " + picture.height() + " pixels";
    double pixels = (double) picture.width() * picture.height();
    if (pixels > MOST_PIXELS) {
      throw new FileFormatException(source, "it has " + size + ", and the limit is 180 million");
    }
    if (pixels > picture.mostPixels()) {
      throw new FileFormatException(source, "it is truncated: it is too short to hold " + size);
    }
    try {
      return Rasters.toArray(decode(picture), picture.channels());
    } catch (IOException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | OutOfMemoryError failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      if (cause instanceof OutOfMemoryError) {
        throw new MemoryLimitException(source + ": the heap has no room to decode " + size);
      }
      throw new FileFormatException(
          source, "it cannot be decoded: " + Excerpts.oneLine(cause.getMessage()));
    }
  }

  private static Encoded encoded(String source, InputStream in) throws IOException {
    PushbackInputStream file = new PushbackInputStream(in, PngChunks.SIGNATURE.length);
    byte[] start = file.readNBytes(PngChunks.SIGNATURE.length);
    boolean isPng = Arrays.equals(start, PngChunks.SIGNATURE);
    if (!isPng
        && !Arrays.equals(
            Arrays.copyOf(start, JpegSegments.SIGNATURE.length), JpegSegments.SIGNATURE)) {
      throw new FileFormatException(source, "it is neither a PNG nor a JPEG file");
    }
    file.unread(start);
    byte[] bytes = file.readNBytes(MOST_BYTES + 1);
    if (bytes.length > MOST_BYTES) {
      throw new FileFormatException(source, "it is longer than the limit for a picture, 1 GiB");
    }
    return isPng ? PngChunks.read(source, bytes) : JpegSegments.read(source, bytes);
  }

  private static BufferedImage decode(Encoded picture) throws IOException {
    ImageReader reader = ImageIO.getImageReadersByFormatName(picture.format()).next();
    List<String> losses = new ArrayList<>();
    reader.addIIOReadWarningListener(
        (_, warning) -> {
          if (LOST_PIXELS.matcher(warning).find()) {
            losses.add(warning);
          }
        });
    try (ImageInputStream in =
        new MemoryCacheImageInputStream(new ByteArrayInputStream(picture.bytes()))) {
      reader.setInput(in, /* seekForwardOnly= */ true, /* ignoreMetadata= */ true);
      BufferedImage image = reader.read(0);
      if (!losses.isEmpty()) {
        throw new IOException(losses.getFirst());
      }
      return image;
    } finally {
      reader.dispose();
    }
  }
}
