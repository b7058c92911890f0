package dev.fuselage.internal.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Hands the owner, the group and the permissions of a file on to the one that will replace it. */
final class Ownership {
  private Ownership() {}

  private interface Change {
    void make() throws IOException;
  }

  /** Creates {@code draft} for writing, as much like {@code old} as the system allows. */
  static FileChannel createLike(Path old, Path draft) throws IOException {
    if (!Files.exists(old)
        || Files.getFileAttributeView(old, PosixFileAttributeView.class) == null) {
      return FileChannel.open(draft, CREATE_NEW, WRITE);
    }
    PosixFileAttributes wanted = Files.readAttributes(old, PosixFileAttributes.class);
    // It starts private: whoever opened it now could go on to read what is written later.
    FileChannel channel =
        FileChannel.open(
            draft,
            Set.of(CREATE_NEW, WRITE),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    PosixFileAttributeView view =
        Files.getFileAttributeView(draft, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
    Set<PosixFilePermission> permissions =
        attempt(() -> view.setGroup(wanted.group()))
            ? wanted.permissions()
            : forAnotherGroup(wanted.permissions());
    attempt(() -> view.setPermissions(permissions));
    attempt(() -> view.setOwner(wanted.owner()));
    return channel;
  }

  /** A group that the file did not have gets no more than everyone had. */
  private static Set<PosixFilePermission> forAnotherGroup(Set<PosixFilePermission> permissions) {
    String triples = PosixFilePermissions.toString(permissions);
    return PosixFilePermissions.fromString(
        triples.substring(0, 3) + triples.substring(6).repeat(2));
  }

  /** Only root may give a file away, and some file systems have no owners at all. */
  private static boolean attempt(Change change) {
    try {
      change.make();
      return true;
    } catch (IOException notAllowed) {
      return false;
    }
  }
}
