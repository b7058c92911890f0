package dev.fuselage.internal.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Checks on files to be read, which fail in the file's name where the system would not. */
public final class InputFiles {
  private InputFiles() {}

  /** Opens a file, a pipe or a device. */
  public static FileChannel open(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new FileSystemException(file.toString(), null, "it is a directory");
    }
    return FileChannel.open(file);
  }

  /** Refuses what cannot be read twice or mapped, such as a pipe. */
  public static void requireRegular(Path file) throws IOException {
    if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
      throw new FileSystemException(file.toString(), null, "it is not a regular file");
    }
  }
}
