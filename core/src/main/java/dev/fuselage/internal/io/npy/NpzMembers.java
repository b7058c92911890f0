package dev.fuselage.internal.io.npy;

import dev.fuselage.NdArray;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.KeptOpen;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The members of a zip archive, as arrays. */
public final class NpzMembers {
  public static final String SUFFIX = ".npy";

  /** No deflated stream grows by more. */
  private static final int MAX_INFLATION = 1032;

  /** A fixed date, so that equal arrays give equal files. */
  private static final LocalDateTime EPOCH = LocalDateTime.of(1980, 1, 2, 0, 0);

  private static final int BUFFER_BYTES = 1 << 16;

  private NpzMembers() {}

  /** Reads one member of an archive of {@code archiveBytes}, and checks its checksum. */
  public static ArrayHandle read(String source, ZipFile zip, ZipEntry member, long archiveBytes)
      throws IOException {
    long stored = Math.min(member.getCompressedSize(), archiveBytes);
    if (member.getSize() > (member.getMethod() == ZipEntry.STORED ? 1 : MAX_INFLATION) * stored) {
      throw new FileFormatException(
          source,
          "it declares %d bytes, which its %d bytes in the archive cannot hold"
              .formatted(member.getSize(), stored));
    }
    try (CheckedInputStream checked =
        new CheckedInputStream(zip.getInputStream(member), new CRC32())) {
      InputStream in = new BufferedInputStream(checked, BUFFER_BYTES);
      ArrayHandle array = NpyCodec.read(source, Channels.newChannel(in), member.getSize());
      // Bytes after the array would have to be inflated, without limit, just to be summed.
      if (in.read() < 0 && checked.getChecksum().getValue() != member.getCrc()) {
        throw new FileFormatException(source, "it is damaged: its CRC-32 checksum does not match");
      }
      return array;
    } catch (ZipException | EOFException damaged) {
      throw new FileFormatException(source, "it is damaged: " + damaged.getMessage());
    }
  }

  /** Writes a whole archive, and leaves {@code out} open. */
  public static void write(
      OutputStream out, Map<String, ? extends NdArray> arrays, boolean compressed)
      throws IOException {
    arrays.keySet().forEach(NpzMembers::checkName);
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(new KeptOpen(out), BUFFER_BYTES))) {
      for (Map.Entry<String, ? extends NdArray> named : arrays.entrySet()) {
        ZipEntry member = new ZipEntry(named.getKey() + SUFFIX);
        member.setTimeLocal(EPOCH);
        if (!compressed) {
          describeStored(member, named.getValue());
        }
        zip.putNextEntry(member);
        NpyCodec.write(named.getValue(), Channels.newChannel(zip));
        zip.closeEntry();
      }
    }
  }

  /**
   * A stored member states its size and checksum before its bytes, which takes a pass of its own.
   */
  private static void describeStored(ZipEntry member, NdArray array) throws IOException {
    CheckedOutputStream sum = new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32());
    member.setMethod(ZipEntry.STORED);
    member.setSize(NpyCodec.write(array, Channels.newChannel(sum)));
    member.setCrc(sum.getChecksum().getValue());
  }

  private static void checkName(String name) {
    List<String> folders = List.of(name.split("[/\\\\]", -1));
    if ((folders.size() > 1 && (folders.getFirst().isEmpty() || folders.contains("..")))
        || name.indexOf(0) >= 0) {
      throw new IllegalArgumentException(
          "cannot name a member " + Excerpts.quote(name) + ": it is not a path inside the archive");
    }
  }
}
