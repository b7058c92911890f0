package dev.fuselage.parquet;

import dev.fuselage.internal.columnar.Damage;
import dev.fuselage.internal.columnar.FileStamp;
import dev.hardwood.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;

/**
 * A file as Hardwood reads it, with more bytes after its end. Hardwood's own would map the file,
 * and a native codec crashes on a mapping that has been truncated.
 */
final class Ranges implements InputFile {
  static final String MAGIC = "PAR1";

  private final FileStamp stamp;
  private final byte[] appended;
  private final FileChannel channel;

  Ranges(FileStamp stamp, byte[] appended) throws IOException {
    this.stamp = stamp;
    this.appended = appended;
    this.channel = stamp.open();
  }

  void requireParquet() throws IOException {
    String start = stamp.size() < MAGIC.length() ? "" : magicAt(0);
    if (!start.equals(MAGIC)) {
      throw new Damage(
          switch (start) {
            case "PARE" -> "it is encrypted, which is not supported";
            case "ARRO" -> "it is Arrow, not Parquet";
            default -> stamp.size() == 0 ? "it is empty" : "it is not a Parquet file";
          });
    }
    if (!magicAt(stamp.size() - MAGIC.length()).equals(MAGIC)) {
      throw new Damage("it is truncated: a Parquet file ends with a footer, and this has none");
    }
  }

  void require(long offset, long length) {
    if (offset < 0 || length < 0 || length > length() - offset) {
      throw new Damage(
          "it has %d bytes, but %d are declared at byte %d"
              .formatted(stamp.size(), length, offset));
    }
  }

  @Override
  public void open() {}

  @Override
  public ByteBuffer readRange(long offset, int length) throws IOException {
    require(offset, length);
    int stored = Math.clamp(stamp.size() - offset, 0, length);
    ByteBuffer bytes = ByteBuffer.allocate(length).limit(stored);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, offset + bytes.position()) < 0) {
        throw new Damage("it was truncated while it was read");
      }
    }
    int from = (int) Math.max(0, offset - stamp.size());
    return bytes.limit(length).put(appended, from, length - stored).flip();
  }

  @Override
  public long length() {
    return stamp.size() + appended.length;
  }

  @Override
  public String name() {
    return String.valueOf(stamp.file().getFileName());
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private String magicAt(long offset) throws IOException {
    return StandardCharsets.ISO_8859_1.decode(readRange(offset, MAGIC.length())).toString();
  }
}
