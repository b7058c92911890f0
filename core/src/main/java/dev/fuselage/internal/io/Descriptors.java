package dev.fuselage.internal.io;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.regex.Pattern;

/**
 * The names of open descriptors, where {@code /dev/stdout} leads. The file behind one belongs to
 * whoever opened it, who would go on writing to a deleted file if it were replaced.
 */
final class Descriptors {
  private static final Pattern FOLDER = Pattern.compile("/dev/fd|/proc/\\d+(/task/\\d+)?/fd");
  private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
  private static final OutputStream ERR = new FileOutputStream(FileDescriptor.err);

  private Descriptors() {}

  static boolean isDescriptor(Path absolute) throws IOException {
    Path folder = absolute.getParent();
    return folder != null && Files.exists(absolute, LinkOption.NOFOLLOW_LINKS) && isFolder(folder);
  }

  static boolean isFolder(Path folder) throws IOException {
    return FOLDER.matcher(folder.toRealPath().toString()).matches();
  }

  /** Writes after what the descriptor has been given so far. */
  static WritableByteChannel open(String source, Path descriptor) throws IOException {
    if (isOurs(descriptor, 1)) {
      return after(System.out, OUT);
    }
    if (isOurs(descriptor, 2)) {
      return after(System.err, ERR);
    }
    // Linux opens the file anew, even if the descriptor only reads it, as the JVM does its jars.
    if (!Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
        .contains(PosixFilePermission.OWNER_WRITE)) {
      throw new AccessDeniedException(source, null, "it is not open for writing");
    }
    return FileChannel.open(descriptor, StandardOpenOption.APPEND);
  }

  private static boolean isOurs(Path descriptor, int number) throws IOException {
    Path ours = Path.of("/dev/fd/" + number);
    return descriptor.endsWith(ours.getFileName())
        && Files.exists(ours)
        && Files.isSameFile(descriptor, ours);
  }

  /** Only the descriptor itself shares its position with what is printed before and after. */
  private static WritableByteChannel after(PrintStream printed, OutputStream descriptor) {
    printed.flush();
    return Channels.newChannel(new KeptOpen(descriptor));
  }
}
