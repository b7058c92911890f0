package dev.fuselage.internal.io.picture;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.CRC32;

/** Checks what ImageIO does not: that a PNG file has its end, and that its checksums hold. */
final class PngChunks {
  static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};

  /** A chunk's length, type and checksum. */
  private static final int FRAME_BYTES = 12;

  private static final int HEADER = SIGNATURE.length + 8;
  private static final int HEADER_BYTES = 13;
  private static final int DEFLATE_RATIO = 1032;
  private static final Set<String> OF_PIXELS = Set.of("IHDR", "PLTE", "tRNS", "IDAT");

  private PngChunks() {}

  static Encoded read(String source, byte[] bytes) {
    ByteBuffer file = ByteBuffer.wrap(bytes);
    Set<String> seen = new HashSet<>();
    String type = "";
    for (int at = SIGNATURE.length; !type.equals("IEND"); at += FRAME_BYTES + file.getInt(at)) {
      int room = bytes.length - at - FRAME_BYTES;
      if (room < 0 || Integer.toUnsignedLong(file.getInt(at)) > room) {
        throw new FileFormatException(source, "it is truncated, in the PNG chunk at byte " + at);
      }
      type = new String(bytes, at + 4, 4, StandardCharsets.ISO_8859_1);
      if (seen.isEmpty() && !(type.equals("IHDR") && file.getInt(at) == HEADER_BYTES)) {
        throw new FileFormatException(
            source, "its first chunk, " + Excerpts.quote(type) + ", is no PNG header");
      }
      if (OF_PIXELS.contains(type)) {
        requireChecksum(source, file, at, type);
        seen.add(type);
      }
    }
    int bitDepth = Math.max(1, bytes[HEADER + 8]);
    return new Encoded(
        "png",
        bytes,
        Integer.toUnsignedLong(file.getInt(HEADER)),
        Integer.toUnsignedLong(file.getInt(HEADER + 4)),
        channels(bytes[HEADER + 9], seen.contains("tRNS")),
        (long) bytes.length * DEFLATE_RATIO * Byte.SIZE / bitDepth);
  }

  private static int channels(int colourType, boolean hasTransparency) {
    return switch (colourType) {
      case 0 -> 1;
      case 4 -> 2;
      case 2 -> 3;
      case 3 -> hasTransparency ? 4 : 3;
      default -> 4;
    };
  }

  private static void requireChecksum(String source, ByteBuffer file, int at, String type) {
    int length = file.getInt(at);
    CRC32 checksum = new CRC32();
    checksum.update(file.slice(at + 4, length + 4));
    if ((int) checksum.getValue() != file.getInt(at + 8 + length)) {
      throw new FileFormatException(
          source,
          "it is damaged: the checksum of its %s chunk at byte %d fails".formatted(type, at));
    }
  }
}
