package dev.fuselage.gpu.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.fuselage.gpu.internal.device.Block;
import dev.fuselage.gpu.internal.device.MemoryPool;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Copies of blocks side by side in one, for a kernel that has more than it may take as arguments.
 */
final class Bundle implements AutoCloseable {
  /** That of the widest vector, as a block of its own would have. */
  private static final long ALIGNMENT = 128;

  private final Map<Block, Long> starts = new IdentityHashMap<>();
  private final Block block;

  Bundle(List<Block> parts, MemoryPool memory) {
    long end = 0;
    for (Block part : parts) {
      if (starts.putIfAbsent(part, end) == null) {
        end += Math.ceilDiv(part.byteSize(), ALIGNMENT) * ALIGNMENT;
      }
    }
    this.block = memory.allocate(end, false);
    starts.forEach((part, start) -> part.copy(0, block, start, part.byteSize()));
  }

  Block block() {
    return block;
  }

  long startOf(Block part) {
    return requireNonNull(starts.get(part));
  }

  void copyBack(Block part) {
    block.copy(startOf(part), part, 0, part.byteSize());
  }

  @Override
  public void close() {
    block.release();
  }
}
