package dev.fuselage.gpu.internal.device;

import dev.fuselage.internal.memory.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Compiled kernels in a directory, which any number of processes may share. An entry appears whole
 * or not at all, and starts with a checksum, so a damaged one is only a miss. So is a directory
 * that cannot be used.
 */
public final class DiskCache {
  private static final System.Logger LOG = System.getLogger(DiskCache.class.getName());
  private static final int DIGEST_BYTES = 32;
  private static final long DEFAULT_BYTE_LIMIT = 256 << 20;

  private final Path directory;
  private final long byteLimit;
  private final AtomicBoolean pruned = new AtomicBoolean();

  public DiskCache(Path directory, long byteLimit) {
    this.directory = directory;
    this.byteLimit = byteLimit;
  }

  /**
   * The cache that {@code FUSELAGE_KERNEL_CACHE} names, or the user's own; empty if it is {@code
   * off}.
   */
  public static Optional<DiskCache> fromSettings() {
    String chosen = Settings.get("KERNEL_CACHE");
    if ("off".equalsIgnoreCase(chosen)) {
      return Optional.empty();
    }
    String caches = Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), "");
    Path home =
        caches.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(caches);
    return Optional.of(
        new DiskCache(
            chosen != null ? Path.of(chosen) : home.resolve("fuselage", "kernels"),
            DEFAULT_BYTE_LIMIT));
  }

  public Optional<byte[]> get(String key) {
    try {
      byte[] entry = Files.readAllBytes(pathOf(key));
      byte[] value = Arrays.copyOfRange(entry, Math.min(DIGEST_BYTES, entry.length), entry.length);
      return Arrays.equals(Arrays.copyOf(entry, DIGEST_BYTES), digest(value))
          ? Optional.of(value)
          : Optional.empty();
    } catch (IOException missing) {
      return Optional.empty();
    }
  }

  public void put(String key, byte[] value) {
    try {
      Files.createDirectories(directory);
      if (!pruned.getAndSet(true)) {
        prune();
      }
      Path partial = Files.createTempFile(directory, "partial", ".kernel");
      try {
        Files.write(
            partial,
            ByteBuffer.allocate(DIGEST_BYTES + value.length).put(digest(value)).put(value).array());
        Files.move(partial, pathOf(key), StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException | DirectoryIteratorException failure) {
      LOG.log(System.Logger.Level.DEBUG, "cannot keep a compiled kernel in " + directory, failure);
    }
  }

  /** Deletes the oldest entries that are over the limit. */
  private void prune() throws IOException {
    record Entry(Path path, long modified, long size) {}
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(directory, "*.kernel")) {
      // Unlike Files, File does not throw when another process deletes an entry meanwhile.
      paths.forEach(
          path ->
              entries.add(new Entry(path, path.toFile().lastModified(), path.toFile().length())));
    }
    entries.sort(Comparator.comparingLong(Entry::modified).reversed());
    long total = 0;
    for (Entry entry : entries) {
      total += entry.size();
      if (total > byteLimit) {
        Files.deleteIfExists(entry.path());
      }
    }
  }

  private Path pathOf(String key) {
    return directory.resolve(
        HexFormat.of().formatHex(digest(key.getBytes(StandardCharsets.UTF_8))) + ".kernel");
  }

  private static byte[] digest(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException("every JDK has SHA-256", impossible);
    }
  }
}
