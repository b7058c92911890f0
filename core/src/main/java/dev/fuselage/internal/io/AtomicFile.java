package dev.fuselage.internal.io;

import dev.fuselage.internal.io.OutputFiles.Content;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;

/** Replaces a file all at once: a reader, or a crash, finds the old content or the new. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Saves what {@code content} writes at any positions. */
  public static void replace(Path file, Content<? super FileChannel> content) throws IOException {
    Path target = OutputFiles.followLinks(file);
    checkReplaceable(file, target);
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = target.resolveSibling(".fuselage-" + unique + ".tmp");
    try {
      try (FileChannel channel = Ownership.createLike(target, draft)) {
        content.writeTo(channel);
        channel.force(true);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Fails in the name of the caller's file, where the system would name the draft. */
  private static void checkReplaceable(Path file, Path target) throws IOException {
    Path folder = target.getParent();
    if (folder == null || Files.isDirectory(target) || OutputFiles.isStream(file)) {
      throw new FileSystemException(file.toString(), null, "it is not a regular file");
    }
    if (!Files.isDirectory(folder)) {
      throw new NoSuchFileException(file.toString(), null, "its directory does not exist");
    }
    if (Descriptors.isFolder(folder)) {
      throw new NoSuchFileException(file.toString(), null, "that descriptor is not open");
    }
    if (!Files.isWritable(folder) || (Files.exists(target) && !Files.isWritable(target))) {
      throw new AccessDeniedException(file.toString(), null, "it or its directory is read-only");
    }
  }
}
