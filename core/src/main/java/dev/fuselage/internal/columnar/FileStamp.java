package dev.fuselage.internal.columnar;

import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.InputFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

/**
 * A file as it was when its metadata was read. Nothing holds it open between the reads of its
 * columns, so those check that the metadata still applies.
 */
public record FileStamp(Path file, long size, FileTime modified) {
  public static FileStamp of(Path file) throws IOException {
    InputFiles.requireRegular(file);
    BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
    return new FileStamp(file, now.size(), now.lastModifiedTime());
  }

  public FileChannel open() throws IOException {
    if (!equals(of(file))) {
      throw new FileFormatException(file.toString(), "it has changed since it was opened");
    }
    return FileChannel.open(file);
  }
}
