package dev.fuselage.internal.memory;

import com.sun.management.OperatingSystemMXBean;
import dev.fuselage.error.MemoryLimitException;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Memory for what the heap cannot hold: counted, capped, and freed when its buffer dies. */
final class NativeMemory {
  private static final int ALIGNMENT = 64;
  private static final ReferenceQueue<Buffer> DEAD = new ReferenceQueue<>();
  private static final Set<Block> BLOCKS = new HashSet<>();
  private static long used;

  private NativeMemory() {}

  private static final class Block extends PhantomReference<Buffer> {
    final Arena arena;
    final long bytes;

    Block(Buffer buffer, Arena arena) {
      super(buffer, DEAD);
      this.arena = arena;
      this.bytes = buffer.byteSize();
    }
  }

  static synchronized Buffer allocate(long bytes) {
    checkLimit(bytes);
    makeRoom(bytes);
    Arena arena = Arena.ofShared();
    Buffer buffer;
    try {
      buffer = Buffer.ofSegment(arena.allocate(bytes, ALIGNMENT));
    } catch (OutOfMemoryError refusedBySystem) {
      arena.close();
      throw refusal(bytes, "the system refused it");
    }
    BLOCKS.add(new Block(buffer, arena));
    used += bytes;
    return buffer;
  }

  static synchronized void free(Buffer buffer) {
    for (Block block : BLOCKS) {
      if (block.refersTo(buffer)) {
        block.clear();
        close(block);
        return;
      }
    }
  }

  static void checkLimit(long bytes) {
    if (bytes > limit()) {
      throw refusal(bytes, "that is over the limit");
    }
  }

  /** Frees the blocks of dead buffers, asking for a collection only as the last step. */
  private static void makeRoom(long bytes) {
    for (Reference<?> dead = DEAD.poll(); dead != null; dead = DEAD.poll()) {
      close((Block) dead);
    }
    if (used + bytes <= limit()) {
      return;
    }
    System.gc();
    for (Block block : List.copyOf(BLOCKS)) {
      if (block.refersTo(null)) {
        close(block);
      }
    }
    if (used + bytes > limit()) {
      throw refusal(bytes, ByteSizes.format(used) + " of it is in use");
    }
  }

  private static void close(Block block) {
    if (BLOCKS.remove(block)) {
      block.arena.close();
      used -= block.bytes;
    }
  }

  private static long limit() {
    return Settings.bytes("MAX_MEMORY").orElseGet(NativeMemory::defaultLimit);
  }

  /** Half of the machine's or the container's memory; as much as the heap where none can tell. */
  private static long defaultLimit() {
    if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
      return Runtime.getRuntime().maxMemory();
    }
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize()
        / 2;
  }

  private static MemoryLimitException refusal(long bytes, String reason) {
    return new MemoryLimitException(
        "cannot allocate %s (%d bytes): the heap of %s (-Xmx) has no room, native memory is limited to %s (FUSELAGE_MAX_MEMORY), and %s"
            .formatted(
                ByteSizes.format(bytes),
                bytes,
                ByteSizes.format(Runtime.getRuntime().maxMemory()),
                ByteSizes.format(limit()),
                reason));
  }
}
