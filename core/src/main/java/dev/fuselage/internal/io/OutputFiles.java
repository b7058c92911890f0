package dev.fuselage.internal.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Saves under a name: a regular file is replaced, and a stream is written through. */
public final class OutputFiles {
  private static final int MAX_LINKS = 40;

  private OutputFiles() {}

  /** Writes a file's content to {@code T}, and leaves that open. */
  @FunctionalInterface
  public interface Content<T> {
    void writeTo(T target) throws IOException;
  }

  /** Saves what {@code content} writes in order. */
  public static void write(Path file, Content<WritableByteChannel> content) throws IOException {
    if (isStream(file)) {
      try (WritableByteChannel out = openStream(file)) {
        content.writeTo(out);
      }
    } else {
      AtomicFile.replace(file, content);
    }
  }

  /** Whether the name leads to a pipe, a device or an open descriptor. */
  public static boolean isStream(Path file) throws IOException {
    Path target = followLinks(file);
    return Descriptors.isDescriptor(target)
        || (Files.exists(target) && !Files.isRegularFile(target) && !Files.isDirectory(target));
  }

  private static WritableByteChannel openStream(Path file) throws IOException {
    Path target = followLinks(file);
    return Descriptors.isDescriptor(target)
        ? Descriptors.open(file.toString(), target)
        : FileChannel.open(file, StandardOpenOption.WRITE);
  }

  /**
   * Unlike {@link Path#toRealPath}, this follows a link whose target does not exist yet, and stops
   * at a descriptor.
   */
  static Path followLinks(Path file) throws IOException {
    Path target = file.toAbsolutePath();
    for (int links = 0;
        Files.isSymbolicLink(target) && !Descriptors.isDescriptor(target);
        links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(file.toString(), null, "too many levels of symbolic links");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }
}
