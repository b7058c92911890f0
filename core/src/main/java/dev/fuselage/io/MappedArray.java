package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.internal.io.Mapping;
import java.io.IOException;
import java.lang.foreign.Arena;

/**
 * An array over a mapped file, which any thread may use until it is closed. After that, whatever
 * still has to read the file throws, so evaluate results first.
 *
 * {@snippet :
 * Path file = Files.createTempFile("grid", ".npy");
 * try (MappedArray grid = Npy.create(file, DType.INT64, 2, 3)) {
 *   grid.array().slice("1").assign(arange(3));
 * }
 * assert Npy.load(file).sum().toLong() == 3;
 * }
 */
public final class MappedArray implements AutoCloseable {
  private final Arena arena;
  private final Mapping mapping;

  interface Mapper {
    Mapping mapIn(Arena arena) throws IOException;
  }

  private MappedArray(Arena arena, Mapping mapping) {
    this.arena = arena;
    this.mapping = mapping;
  }

  static MappedArray open(Mapper mapper) throws IOException {
    Arena arena = Arena.ofShared();
    try {
      return new MappedArray(arena, mapper.mapIn(arena));
    } catch (IOException | RuntimeException failure) {
      arena.close();
      throw failure;
    }
  }

  /** The array, whose elements are the file's. */
  public NdArray array() {
    return mapping.array();
  }

  /** Waits until the writes so far are on the storage device. Other readers see them without it. */
  public void force() {
    if (mapping.memory().byteSize() > 0) {
      mapping.memory().force();
    }
  }

  /** Unmaps the file. Closing twice does nothing. */
  @Override
  public synchronized void close() {
    if (arena.scope().isAlive()) {
      arena.close();
    }
  }
}
