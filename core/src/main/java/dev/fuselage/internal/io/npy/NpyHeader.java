package dev.fuselage.internal.io.npy;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.ElementFormat;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.Payload;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What comes before the elements of an .npy file.
 *
 * @param byteSize where the elements start
 */
public record NpyHeader(Payload payload, boolean fortranOrder, int byteSize) {
  /** The limit on the header's text. */
  static final int MAX_BYTES = 1 << 20;

  private static final byte[] MAGIC = "\u0093NUMPY".getBytes(StandardCharsets.ISO_8859_1);
  private static final int ALIGNMENT = 64;

  /** NumPy leaves room for this many digits in the axis along which a file can grow. */
  private static final int GROWTH_DIGITS = 21;

  private static final Set<String> KEYS = Set.of("descr", "fortran_order", "shape");

  /** Reads exactly the header, in any of the format's three versions. */
  public static NpyHeader read(String source, ReadableByteChannel in) throws IOException {
    ByteBuffer start = ByteBuffer.allocate(MAGIC.length + 2);
    checkMagic(source, start.array(), Payload.fill(in, start));
    int major = Byte.toUnsignedInt(start.get(MAGIC.length));
    int minor = Byte.toUnsignedInt(start.get(MAGIC.length + 1));
    if (major < 1 || major > 3 || minor != 0) {
      throw new FileFormatException(
          source, ".npy version " + major + "." + minor + " is not one of 1.0, 2.0 and 3.0");
    }
    ByteBuffer field = next(source, in, lengthBytes(major));
    long length = major == 1 ? field.getChar() : Integer.toUnsignedLong(field.getInt());
    if (length > MAX_BYTES) {
      throw new FileFormatException(source, overLimit(length));
    }
    String text = charset(major).decode(next(source, in, (int) length)).toString();
    int byteSize = start.capacity() + field.capacity() + (int) length;
    return parse(source, LiteralParser.parse(source, text), byteSize);
  }

  /** The bytes that NumPy would write, in the oldest version that can hold them. */
  public static ByteBuffer encode(DType dtype, long[] shape, boolean fortranOrder) {
    String text = dictionary(dtype, shape, fortranOrder);
    if (shape.length > 0) {
      long growing = shape[fortranOrder ? shape.length - 1 : 0];
      text += " ".repeat(GROWTH_DIGITS - Long.toString(growing).length());
    }
    boolean isLatin = StandardCharsets.ISO_8859_1.newEncoder().canEncode(text);
    int major = !isLatin ? 3 : text.length() + 2 * ALIGNMENT > Character.MAX_VALUE ? 2 : 1;
    byte[] bytes = text.getBytes(charset(major));
    if (bytes.length + ALIGNMENT >= MAX_BYTES) {
      throw new IllegalArgumentException("cannot save this dtype: " + overLimit(bytes.length));
    }
    int used = MAGIC.length + 2 + lengthBytes(major) + bytes.length + 1;
    return frame(major, bytes, (used / ALIGNMENT + 1) * ALIGNMENT);
  }

  /** A header of the same size for another shape in C order, or null if it has no room for that. */
  public @Nullable ByteBuffer withShape(long[] shape) {
    DType dtype = payload.format().dtype();
    int major = encode(dtype, shape, false).get(MAGIC.length);
    major = major == 1 && byteSize > Character.MAX_VALUE ? 2 : major;
    byte[] bytes = dictionary(dtype, shape, false).getBytes(charset(major));
    boolean fits = MAGIC.length + 2 + lengthBytes(major) + bytes.length < byteSize;
    return fits ? frame(major, bytes, byteSize) : null;
  }

  private static String dictionary(DType dtype, long[] shape, boolean fortranOrder) {
    return "{'descr': %s, 'fortran_order': %s, 'shape': %s, }"
        .formatted(Descr.format(dtype), fortranOrder ? "True" : "False", Shapes.format(shape));
  }

  private static ByteBuffer frame(int major, byte[] text, int byteSize) {
    ByteBuffer header = ByteBuffer.allocate(byteSize).order(ByteOrder.LITTLE_ENDIAN);
    header.put(MAGIC).put((byte) major).put((byte) 0);
    int length = header.remaining() - lengthBytes(major);
    (major == 1 ? header.putShort((short) length) : header.putInt(length)).put(text);
    Arrays.fill(header.array(), header.position(), byteSize, (byte) ' ');
    return header.put(byteSize - 1, (byte) '\n').clear();
  }

  private static NpyHeader parse(String source, Literal literal, int byteSize) {
    if (!(literal instanceof Literal.Dictionary(Map<String, Literal> entries))) {
      throw new FileFormatException(source, "the .npy header is not a dictionary");
    }
    if (!entries.keySet().equals(KEYS)) {
      throw new FileFormatException(
          source,
          "the .npy header has the keys %s, not 'descr', 'fortran_order' and 'shape'"
              .formatted(Excerpts.list(entries.keySet())));
    }
    if (!(entries.get("fortran_order") instanceof Literal.Truth(boolean fortranOrder))) {
      throw new FileFormatException(source, "'fortran_order' is neither True nor False");
    }
    ElementFormat format = Descr.read(source, Objects.requireNonNull(entries.get("descr")));
    long[] shape = Objects.requireNonNull(entries.get("shape")).asShape(source);
    try {
      return new NpyHeader(Payload.of(format, shape, fortranOrder), fortranOrder, byteSize);
    } catch (IllegalArgumentException badShape) {
      throw new FileFormatException(source, String.valueOf(badShape.getMessage()));
    }
  }

  private static void checkMagic(String source, byte[] start, int count) {
    if (count == 0) {
      throw new FileFormatException(source, "the file is empty, or has no more arrays");
    }
    int known = Math.min(count, MAGIC.length);
    if (!Arrays.equals(start, 0, known, MAGIC, 0, known)) {
      String text = new String(start, 0, count, StandardCharsets.ISO_8859_1);
      String advice =
          text.startsWith("PK")
              ? "; it is a zip archive, so open it as an .npz"
              : text.startsWith("\u0080") ? "; it is a pickle, which is never loaded" : "";
      throw new FileFormatException(
          source,
          "not an .npy file: it starts with %s, not '\\x93NUMPY'%s"
              .formatted(Excerpts.quote(text), advice));
    }
    if (count < start.length) {
      throw truncated(source, start.length - count);
    }
  }

  private static ByteBuffer next(String source, ReadableByteChannel in, int count)
      throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN);
    if (Payload.fill(in, bytes) < count) {
      throw truncated(source, bytes.remaining());
    }
    return bytes.flip();
  }

  private static FileFormatException truncated(String source, int missing) {
    return new FileFormatException(
        source, "the .npy header is truncated: at least " + missing + " more bytes are needed");
  }

  private static String overLimit(long length) {
    return "an .npy header of " + length + " bytes is over the limit of " + MAX_BYTES + " (1 MB)";
  }

  private static int lengthBytes(int major) {
    return major == 1 ? Short.BYTES : Integer.BYTES;
  }

  private static Charset charset(int major) {
    return major == 3 ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1;
  }
}
