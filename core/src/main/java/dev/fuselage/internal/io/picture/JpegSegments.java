package dev.fuselage.internal.io.picture;

import dev.fuselage.error.FileFormatException;
import java.nio.ByteBuffer;

/** Reads the segments of a JPEG file that stand before its pixels. */
final class JpegSegments {
  static final byte[] SIGNATURE = {(byte) 0xFF, (byte) 0xD8, (byte) 0xFF};

  private static final int START_OF_SCAN = 0xDA;
  private static final int COLOUR_PROFILE = 0xE2;
  private static final int COMMENT = 0xFE;
  private static final int FRAME_BYTES = 8;

  /** A block of 8 x 8 pixels takes at least one bit. */
  private static final int PIXELS_PER_BYTE = 64 * Byte.SIZE;

  private JpegSegments() {}

  /** It turns a colour profile into a comment, or ImageIO would convert the samples by it. */
  static Encoded read(String source, byte[] bytes) {
    ByteBuffer file = ByteBuffer.wrap(bytes);
    Encoded frame = null;
    int at = 2;
    while (at + 4 <= bytes.length) {
      int marker = Byte.toUnsignedInt(bytes[at + 1]);
      int length = file.getChar(at + 2);
      if (bytes[at] != (byte) 0xFF || marker == 0xFF || marker == 0) {
        at++; // padding
      } else if (marker == START_OF_SCAN && frame != null) {
        return frame;
      } else if (length > bytes.length - at - 2) {
        break;
      } else {
        if (marker == COLOUR_PROFILE) {
          bytes[at + 1] = (byte) COMMENT;
        } else if (frame == null && startsFrame(marker) && length >= FRAME_BYTES) {
          frame = frame(source, bytes, at);
        }
        at += 2 + length;
      }
    }
    throw new FileFormatException(source, "it is truncated, in the JPEG segment at byte " + at);
  }

  private static boolean startsFrame(int marker) {
    return marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
  }

  private static Encoded frame(String source, byte[] bytes, int at) {
    ByteBuffer file = ByteBuffer.wrap(bytes);
    int channels = Byte.toUnsignedInt(file.get(at + 9));
    if (channels != 1 && channels != 3) {
      String colours = channels == 4 ? "CMYK" : channels + " channels";
      throw new FileFormatException(
          source, "a JPEG of " + colours + " is not supported; convert it to RGB");
    }
    long mostPixels = (long) file.capacity() * PIXELS_PER_BYTE;
    return new Encoded(
        "jpeg", bytes, file.getChar(at + 7), file.getChar(at + 5), channels, mostPixels);
  }
}
