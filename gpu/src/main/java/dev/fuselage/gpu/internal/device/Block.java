package dev.fuselage.gpu.internal.device;

import dev.fuselage.gpu.internal.driver.Argument;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.DeviceMemory;
import java.lang.ref.Reference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Device memory behind a {@code cl_mem} or a device pointer. */
public final class Block implements DeviceMemory {
  private final MemoryPool pool;
  private final long handle;
  private final long byteSize;

  /** What stands for the allocation: the pool's lease, or another library's. */
  private @Nullable Object holder;

  Block(MemoryPool pool, long handle, long byteSize) {
    this.pool = pool;
    this.handle = handle;
    this.byteSize = byteSize;
  }

  /** The memory of a buffer that the engine has brought to a device. */
  public static Block of(Buffer buffer) {
    return (Block) Objects.requireNonNull(buffer.deviceMemory());
  }

  /** Whoever uses the handle keeps this block reachable until the command is queued. */
  public long handle() {
    return handle;
  }

  public Argument pointer() {
    return new Argument.Pointer(handle, 0);
  }

  @Override
  public Space space() {
    return pool;
  }

  @Override
  public long byteSize() {
    return byteSize;
  }

  @Override
  public void download(long from, Buffer target, long to, long byteCount) {
    Objects.checkFromIndexSize(from, byteCount, byteSize);
    pool.transfers().download(handle, from, target, to, byteCount);
    Reference.reachabilityFence(this);
  }

  @Override
  public void upload(Buffer source, long from, long to, long byteCount) {
    Objects.checkFromIndexSize(to, byteCount, byteSize);
    pool.transfers().upload(source, from, handle, to, byteCount);
    Reference.reachabilityFence(this);
  }

  /** Copies bytes to another block of the same device. */
  public void copy(long from, Block target, long to, long byteCount) {
    if (byteCount > 0) {
      pool.driver().copy(handle, from, target.handle, to, byteCount);
    }
    Reference.reachabilityFence(this);
    Reference.reachabilityFence(target);
  }

  @Override
  public boolean isMapped() {
    return !(holder instanceof Driver.Allocation foreign) || pool.driver().isMapped(foreign);
  }

  @Override
  public Block duplicate() {
    Block copy = pool.allocate(byteSize, false);
    copy(0, copy, 0, byteSize);
    return copy;
  }

  @Override
  public void release() {
    if (holder instanceof MemoryPool.Lease lease) {
      pool.end(lease);
    }
  }

  void heldBy(Object holder) {
    this.holder = holder;
  }
}
