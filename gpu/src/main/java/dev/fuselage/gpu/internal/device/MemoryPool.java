package dev.fuselage.gpu.internal.device;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.gpu.internal.driver.Dialect;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.internal.memory.ByteSizes;
import dev.fuselage.internal.memory.DeviceMemory;
import dev.fuselage.internal.memory.Settings;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The memory of one device. Asking a driver for memory is slow and often waits for the device, so
 * what is freed is kept for the next request of its size. That needs no waiting either: commands
 * run in order, and the new owner's come after the old one's.
 */
public final class MemoryPool implements DeviceMemory.Space {
  private static final long SMALLEST = 512;

  /** Each doubling of size has this many classes, so that at most an eighth is wasted. */
  private static final int CLASSES_PER_DOUBLING = 8;

  private final Driver driver;
  private final Transfers transfers;
  private final Map<Long, Deque<Long>> idleBySize = new HashMap<>();
  private final Set<Lease> leases = new HashSet<>();
  private final ReferenceQueue<Block> dead = new ReferenceQueue<>();
  private final Cache<Driver.Allocation, Block> adopted =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build();
  private final long limit;
  private long idleBytes;
  private long leasedBytes;

  /** An allocation that is in use until its block is released or unreachable. */
  static final class Lease extends PhantomReference<Block> {
    private final long handle;
    private final long capacity;

    private Lease(Block block, long capacity, ReferenceQueue<Block> queue) {
      super(block, queue);
      this.handle = block.handle();
      this.capacity = capacity;
    }
  }

  public MemoryPool(Driver driver) {
    this.driver = driver;
    this.transfers = new Transfers(driver);
    Capabilities device = driver.capabilities();
    // Dead arrays are noticed only when the limit is reached, and must not starve the host by then.
    this.limit =
        Settings.bytes("MAX_DEVICE_MEMORY")
            .orElse(device.memoryBytes() / (device.sharesHostMemory() ? 2 : 1));
  }

  public Transfers transfers() {
    return transfers;
  }

  @Override
  public Block allocate(long byteSize, boolean zeroed) {
    Block block = lease(byteSize);
    if (zeroed && byteSize > 0) {
      driver.zero(block.handle(), byteSize);
    }
    return block;
  }

  /** The block of another library's whole allocation: the same one for as long as it is in use. */
  public Block adopt(Driver.Allocation allocation) {
    return adopted.get(
        new Driver.Allocation(allocation.memory(), allocation.byteSize(), 0),
        _ -> {
          Block block = new Block(this, allocation.memory(), allocation.byteSize());
          block.heldBy(allocation);
          return block;
        });
  }

  /**
   * The adopted blocks that share chunks with one. A {@code cl_mem} is no address, and has none.
   */
  public List<Block> overlapping(Block block) {
    if (driver.dialect() != Dialect.CUDA) {
      return List.of();
    }
    return adopted.asMap().values().stream()
        .filter(
            other ->
                other != block
                    && other.handle() < block.handle() + block.byteSize()
                    && block.handle() < other.handle() + other.byteSize())
        .toList();
  }

  /** Gives the driver back all the memory that no array uses. */
  public synchronized void trim() {
    endDeadLeases();
    idleBySize.values().forEach(handles -> handles.forEach(driver::free));
    idleBySize.clear();
    idleBytes = 0;
  }

  Driver driver() {
    return driver;
  }

  synchronized void end(Lease lease) {
    if (leases.remove(lease)) {
      lease.clear();
      idleBySize.computeIfAbsent(lease.capacity, _ -> new ArrayDeque<>()).push(lease.handle);
      leasedBytes -= lease.capacity;
      idleBytes += lease.capacity;
    }
  }

  private synchronized Block lease(long byteSize) {
    long largest = driver.capabilities().maxAllocationBytes();
    if (byteSize > largest || byteSize > limit) {
      throw refusal(
          byteSize,
          byteSize > limit
              ? "that is over the limit"
              : "the device allows one allocation at most " + ByteSizes.format(largest));
    }
    long capacity =
        Math.min(
            sizeClass(byteSize),
            Math.max(Math.min(largest, limit), Math.ceilDiv(byteSize, SMALLEST) * SMALLEST));
    Block block = new Block(this, obtain(byteSize, capacity), byteSize);
    Lease lease = new Lease(block, capacity, dead);
    block.heldBy(lease);
    leases.add(lease);
    leasedBytes += capacity;
    return block;
  }

  /** Asks for a garbage collection only as the last step before refusing. */
  private long obtain(long byteSize, long capacity) {
    endDeadLeases();
    long handle = reuseOrAllocate(capacity);
    if (handle == 0) {
      System.gc();
      List.copyOf(leases).stream().filter(lease -> lease.refersTo(null)).forEach(this::end);
      handle = reuseOrAllocate(capacity);
    }
    if (handle == 0) {
      throw refusal(
          byteSize,
          "arrays are using "
              + ByteSizes.format(leasedBytes)
              + (leasedBytes + capacity > limit ? " of it" : ", yet the device has no more room"));
    }
    return handle;
  }

  private long reuseOrAllocate(long capacity) {
    Deque<Long> idle = idleBySize.get(capacity);
    if (idle != null && !idle.isEmpty()) {
      idleBytes -= capacity;
      return idle.pop();
    }
    long handle = allocateWithinLimit(capacity);
    if (handle == 0 && idleBytes > 0) {
      trim();
      handle = allocateWithinLimit(capacity);
    }
    return handle;
  }

  private long allocateWithinLimit(long capacity) {
    return leasedBytes + idleBytes + capacity > limit ? 0 : driver.allocate(capacity);
  }

  private void endDeadLeases() {
    for (Reference<?> lease = dead.poll(); lease != null; lease = dead.poll()) {
      end((Lease) lease);
    }
  }

  private static long sizeClass(long byteSize) {
    long step = Math.max(SMALLEST, Long.highestOneBit(byteSize) / CLASSES_PER_DOUBLING);
    return Math.max(1, Math.ceilDiv(byteSize, step)) * step;
  }

  private MemoryLimitException refusal(long byteSize, String reason) {
    return new MemoryLimitException(
        "cannot allocate %s (%d bytes) on %s: its memory is limited to %s (FUSELAGE_MAX_DEVICE_MEMORY), and %s"
            .formatted(
                ByteSizes.format(byteSize),
                byteSize,
                driver.capabilities().name(),
                ByteSizes.format(limit),
                reason));
  }
}
