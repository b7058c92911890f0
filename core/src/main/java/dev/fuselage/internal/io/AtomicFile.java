package dev.fuselage.internal.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Replaces a file all at once: a reader, or a crash, finds the old content or the new. */
public final class AtomicFile {
  private static final int MAX_LINKS = 40;

  private AtomicFile() {}

  /** Writes a file's content to {@code T}, and leaves that open. */
  @FunctionalInterface
  public interface Content<T> {
    void writeTo(T target) throws IOException;
  }

  /** Saves what {@code content} writes in order. A pipe or a device is written, not replaced. */
  public static void write(Path file, Content<FileChannel> content) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
      try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
        content.writeTo(out);
      }
    } else {
      replace(file, content);
    }
  }

  /** Saves what {@code content} writes at any positions. */
  public static void replace(Path file, Content<FileChannel> content) throws IOException {
    Path target = followLinks(file);
    checkReplaceable(file, target);
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = target.resolveSibling(".fuselage-" + unique + ".tmp");
    FileChannel channel =
        FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    try {
      try (channel) {
        copyPermissions(target, draft);
        content.writeTo(channel);
        channel.force(true);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Unlike {@link Path#toRealPath}, this follows a link whose target does not exist yet. */
  private static Path followLinks(Path file) throws IOException {
    Path target = file.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(file.toString(), null, "too many levels of symbolic links");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  /** Fails in the name of the caller's file, where the system would name the draft. */
  private static void checkReplaceable(Path file, Path target) throws IOException {
    Path folder = target.getParent();
    if (folder == null || (Files.exists(target) && !Files.isRegularFile(target))) {
      throw new FileSystemException(file.toString(), null, "it is not a regular file");
    }
    if (!Files.isDirectory(folder)) {
      throw new NoSuchFileException(file.toString(), null, "its directory does not exist");
    }
    if (!Files.isWritable(folder) || (Files.exists(target) && !Files.isWritable(target))) {
      throw new AccessDeniedException(file.toString(), null, "it or its directory is read-only");
    }
  }

  private static void copyPermissions(Path old, Path draft) throws IOException {
    if (Files.exists(old)
        && Files.getFileAttributeView(old, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(old));
    }
  }
}
