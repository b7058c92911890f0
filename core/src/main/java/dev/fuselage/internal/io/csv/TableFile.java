package dev.fuselage.internal.io.csv;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.InputFiles;
import java.io.FilterInputStream;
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
 * The file of a table, whose text takes a second pass. That goes over a copy where the heap has
 * room for one, and otherwise over the file, which must then be as it was.
 */
final class TableFile {
  private static final long MOST_BYTES_KEPT = Runtime.getRuntime().maxMemory() / 8;

  private final Path file;
  private final List<@Nullable Object> version;
  private final KeptBytes copy;

  TableFile(Path file) throws IOException {
    this(file, MOST_BYTES_KEPT);
  }

  TableFile(Path file, long mostBytesKept) throws IOException {
    InputFiles.requireRegular(file);
    this.file = file;
    this.version = versionOf(file);
    this.copy = new KeptBytes(Files.size(file) <= mostBytesKept ? mostBytesKept : 0);
  }

  String name() {
    return file.toString();
  }

  InputStream open() throws IOException {
    return TextFiles.open(file);
  }

  /** For the first pass. */
  InputStream openAndKeep() throws IOException {
    return copy.keeping(open());
  }

  /** What the first pass read. Closing it throws if the file has changed meanwhile. */
  InputStream openAgain() throws IOException {
    if (copy.open() instanceof InputStream kept) {
      return kept;
    }
    requireUnchanged();
    return new FilterInputStream(open()) {
      @Override
      public void close() throws IOException {
        super.close();
        requireUnchanged();
      }
    };
  }

  FileFormatException changed() {
    return new FileFormatException(
        name(),
        "the file has changed since the table was read, and the heap had no room for a copy; ask"
            + " for its text and times before it changes");
  }

  /** Whether a replacement character in its text is really there. */
  boolean isWellFormed(Charset encoding) throws IOException {
    // Under max_rows the copy may end in the middle of a character.
    try (InputStream in = isUnchanged() ? open() : openAgain();
        Reader text = new InputStreamReader(in, encoding.newDecoder())) {
      text.transferTo(Writer.nullWriter());
      return true;
    } catch (CharacterCodingException malformed) {
      return false;
    }
  }

  private boolean isUnchanged() throws IOException {
    return version.equals(versionOf(file));
  }

  private void requireUnchanged() throws IOException {
    if (!isUnchanged()) {
      throw changed();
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
