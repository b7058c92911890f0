package dev.fuselage.gpu.internal.device;

import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;

/**
 * Copies between the host and one device, and counts the copies. They pass through a chunk of
 * native memory, since a driver may not see the heap move, an arena close or a mapped file shrink.
 */
public final class Transfers {
  private static final long CHUNK_BYTES = 4 << 20;

  private final Driver driver;
  private final Queue<Buffer> idleChunks = new ConcurrentLinkedQueue<>();
  private final Tally uploads = new Tally();
  private final Tally downloads = new Tally();

  /** The copies so far in one direction. */
  public record Tally(LongAdder count, LongAdder bytes) {
    Tally() {
      this(new LongAdder(), new LongAdder());
    }
  }

  private interface Step {
    void copy(Buffer chunk, long done, long byteCount);
  }

  Transfers(Driver driver) {
    this.driver = driver;
  }

  public Tally uploads() {
    return uploads;
  }

  public Tally downloads() {
    return downloads;
  }

  void upload(Buffer source, long from, long memory, long to, long byteCount) {
    inChunks(
        byteCount,
        uploads,
        (chunk, done, count) -> {
          Copies.bytes(source, from + done, chunk, 0, count);
          driver.upload(chunk.segment().asSlice(0, count), memory, to + done);
        });
  }

  void download(long memory, long from, Buffer target, long to, long byteCount) {
    inChunks(
        byteCount,
        downloads,
        (chunk, done, count) -> {
          driver.download(memory, from + done, chunk.segment().asSlice(0, count));
          Copies.bytes(chunk, 0, target, to + done, count);
        });
  }

  private void inChunks(long byteCount, Tally tally, Step step) {
    if (byteCount == 0) {
      return;
    }
    Buffer chunk =
        Objects.requireNonNullElseGet(
            idleChunks.poll(), () -> Buffer.ofSegment(driver.allocateHost(CHUNK_BYTES)));
    try {
      for (long done = 0; done < byteCount; done += CHUNK_BYTES) {
        step.copy(chunk, done, Math.min(CHUNK_BYTES, byteCount - done));
      }
    } finally {
      idleChunks.add(chunk);
    }
    tally.count().increment();
    tally.bytes().add(byteCount);
  }
}
