package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.InputFiles;
import dev.fuselage.internal.io.OutputFiles;
import dev.fuselage.internal.io.npy.NpzMembers;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * NumPy's .npz archives, stored or deflated and of any size. A member is read when it is asked for,
 * so one that is refused leaves the others readable. Its array outlives the archive.
 *
 * {@snippet :
 * Path file = Files.createTempFile("model", ".npz");
 * Npz.saveCompressed(file, Map.of("weights", ones(2, 3), "bias", zeros(3)));
 * try (Npz model = Npz.open(file)) {
 *   assert model.get("weights").sum().toDouble() == 6;
 * }
 * }
 */
public final class Npz implements NamedArrays, Closeable {
  private final Path file;
  private final ZipFile zip;
  private final long byteSize;

  private Npz(Path file) throws IOException {
    this.file = file;
    this.byteSize = Files.size(file);
    // Names that are not flagged as UTF-8 are in the zip format's original code page.
    this.zip = new ZipFile(file.toFile(), Charset.forName("IBM437"));
  }

  /** Opens an archive, and reads only its list of members. */
  public static Npz open(Path file) throws IOException {
    InputFiles.requireRegular(file);
    try {
      return new Npz(file);
    } catch (ZipException | EOFException damaged) {
      throw new FileFormatException(
          file.toString(), "not an .npz archive, or a truncated one: " + damaged.getMessage());
    }
  }

  /** Whether a file starts as a zip archive does, whatever its name. A pipe is not looked at. */
  public static boolean isArchive(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return in.read() == 'P' && in.read() == 'K';
    }
  }

  /** Saves the arrays without compression, atomically, in the map's order. */
  public static void save(Path file, Map<String, ? extends NdArray> arrays) throws IOException {
    OutputFiles.write(file, out -> save(Channels.newOutputStream(out), arrays));
  }

  /** Writes an archive without compression, and leaves the stream open. */
  public static void save(OutputStream out, Map<String, ? extends NdArray> arrays)
      throws IOException {
    NpzMembers.write(out, arrays, false);
  }

  /** Saves the arrays deflated, atomically, in the map's order. */
  public static void saveCompressed(Path file, Map<String, ? extends NdArray> arrays)
      throws IOException {
    OutputFiles.write(file, out -> saveCompressed(Channels.newOutputStream(out), arrays));
  }

  /** Writes a deflated archive, and leaves the stream open. */
  public static void saveCompressed(OutputStream out, Map<String, ? extends NdArray> arrays)
      throws IOException {
    NpzMembers.write(out, arrays, true);
  }

  @Override
  public List<String> names() {
    return zip.stream()
        .filter(member -> !member.isDirectory())
        .map(member -> member.getName().replaceFirst("\\.npy$", ""))
        .toList();
  }

  /** Reads the member of that name, anew at each call. */
  @Override
  public NdArray get(String name) {
    ZipEntry member = zip.getEntry(name + NpzMembers.SUFFIX);
    member = member != null ? member : zip.getEntry(name);
    if (member == null) {
      throw new NoSuchElementException(
          file + " has no member " + Excerpts.quote(name) + ": it has " + Excerpts.list(names()));
    }
    try {
      return NpzMembers.read(file + ", member " + Excerpts.quote(name), zip, member, byteSize);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  @Override
  public String toString() {
    return "Npz(" + file + ")";
  }
}
