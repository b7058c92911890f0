package dev.fuselage.internal.io.csv;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.InputFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The file of a table, which is read again if text is asked for. A small one is kept in memory, and
 * a large one must stay as it was.
 */
final class TableFile {
  private static final int MOST_BYTES_KEPT = 4 << 20;

  private final String name;
  private final Path file;
  private final List<@Nullable Object> version;
  private final byte @Nullable [] content;

  TableFile(Path file) throws IOException {
    InputFiles.requireRegular(file);
    this.name = file.toString();
    this.file = file;
    this.version = versionOf(file);
    this.content = Files.size(file) <= MOST_BYTES_KEPT ? contentIfSmall(file) : null;
  }

  String name() {
    return name;
  }

  InputStream open() throws IOException {
    return content != null ? new ByteArrayInputStream(content) : TextFiles.open(file);
  }

  void requireUnchanged() throws IOException {
    if (content == null && !version.equals(versionOf(file))) {
      throw changed();
    }
  }

  FileFormatException changed() {
    return new FileFormatException(
        name,
        "the file has changed since the table was read; read it again, or ask for its text and"
            + " times before it changes");
  }

  /** Whether a replacement character in its text is really there. */
  boolean isWellFormed(Charset encoding) throws IOException {
    try (Reader text = new InputStreamReader(open(), encoding.newDecoder())) {
      text.transferTo(Writer.nullWriter());
      return true;
    } catch (CharacterCodingException malformed) {
      return false;
    }
  }

  /** A compressed file may turn out large. */
  private static byte @Nullable [] contentIfSmall(Path file) throws IOException {
    try (InputStream in = TextFiles.open(file)) {
      byte[] start = in.readNBytes(MOST_BYTES_KEPT + 1);
      return start.length <= MOST_BYTES_KEPT ? start : null;
    }
  }

  private static List<@Nullable Object> versionOf(Path file) throws IOException {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return Arrays.asList(now.size(), now.lastModifiedTime(), now.fileKey());
    } catch (NoSuchFileException gone) {
      return List.of();
    }
  }
}
