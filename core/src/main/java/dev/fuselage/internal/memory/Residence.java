package dev.fuselage.internal.memory;

import dev.fuselage.internal.scalar.ScalarType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the bytes of a buffer are, once a device has had them: on the host, on one device, or on
 * both. They move only when someone needs them elsewhere, and stay until a write makes them stale.
 *
 * <p>Whoever calls {@link #writeOnHost} or {@link #writeOn} holds the buffer's write lock.
 */
public final class Residence {
  /** Any transfer takes about as long as this many bytes of a long one. */
  private static final long TRANSFER_OVERHEAD = 1 << 16;

  private final long byteSize;
  private final ScalarType carrier;
  private final boolean pinned;

  /** A buffer with no residence of its own. */
  private @Nullable Buffer host;

  private boolean hostIsCurrent;

  /** Current whenever it is there. */
  private @Nullable DeviceMemory device;

  /** What partial transfers have cost since the last kernel wrote. */
  private long spent;

  /** Of bytes that start on the host. */
  Residence(Buffer host) {
    this(host.byteSize(), ScalarType.I64, false);
    this.host = host;
    this.hostIsCurrent = true;
  }

  /** Of bytes that start on a device. */
  Residence(DeviceMemory device, ScalarType carrier, boolean pinned) {
    this(device.byteSize(), carrier, pinned);
    this.device = device;
  }

  private Residence(long byteSize, ScalarType carrier, boolean pinned) {
    this.byteSize = byteSize;
    this.carrier = carrier;
    this.pinned = pinned;
  }

  /** The bytes on a device, if they are on one. */
  public synchronized @Nullable DeviceMemory device() {
    return device;
  }

  /** The bytes on the host, downloaded if need be. */
  public synchronized Buffer readOnHost() {
    if (host == null) {
      host = Allocator.allocate(carrier, Math.ceilDiv(byteSize, carrier.byteSize()));
    }
    if (!hostIsCurrent) {
      Objects.requireNonNull(device).download(0, host, 0, byteSize);
      hostIsCurrent = !pinned;
    }
    return host;
  }

  /** The bytes on the host, for a write that leaves the device's copy behind. */
  public synchronized Buffer writeOnHost() {
    Buffer current = readOnHost();
    device = null;
    return current;
  }

  /** The bytes in {@code space}, uploaded if need be. */
  public synchronized DeviceMemory readOn(DeviceMemory.Space space) {
    if (device == null || device.space() != space) {
      DeviceMemory copy = space.allocate(byteSize, false);
      copy.upload(readOnHost(), 0, 0, byteSize);
      device = copy;
    }
    return device;
  }

  /** The bytes in {@code space}, for a write that leaves the host's copy behind. */
  public synchronized DeviceMemory writeOn(DeviceMemory.Space space) {
    DeviceMemory current = readOn(space);
    hostIsCurrent = false;
    spent = 0;
    return current;
  }

  /** Copies a range to host memory, and downloads no more than that unless it is asked often. */
  public synchronized void read(long from, Buffer target, long to, long byteCount) {
    if (device == null || hostIsCurrent || isCheaperToMove(byteCount)) {
      Copies.bytes(readOnHost(), from, target, to, byteCount);
    } else {
      device.download(from, target, to, byteCount);
    }
  }

  /** Writes a range, from host memory, wherever the bytes are. */
  public synchronized void write(Buffer source, long from, long to, long byteCount) {
    if (device == null || isCheaperToMove(byteCount)) {
      Copies.bytes(source, from, writeOnHost(), to, byteCount);
      return;
    }
    device.upload(source, from, to, byteCount);
    if (hostIsCurrent) {
      Copies.bytes(source, from, Objects.requireNonNull(host), to, byteCount);
    }
  }

  /** The same elements in host memory. */
  synchronized Region read(Region region) {
    Layout layout = region.layout();
    if (hostIsCurrent) {
      return new Region(readOnHost(), region.type(), layout);
    }
    long byteCount = layout.highest() + region.type().byteSize() - layout.lowest();
    Buffer range =
        Allocator.allocate(region.type(), Math.ceilDiv(byteCount, region.type().byteSize()));
    read(layout.lowest(), range, 0, byteCount);
    return new Region(range, region.type(), layout.shifted(-layout.lowest()));
  }

  long get(ScalarType type, long offset) {
    Buffer element = Allocator.allocate(type, 1);
    read(offset, element, 0, type.byteSize());
    return element.get(type, 0);
  }

  void set(ScalarType type, long offset, long bits) {
    Buffer element = Allocator.allocate(type, 1);
    element.set(type, 0, bits);
    write(element, 0, offset, type.byteSize());
  }

  synchronized void release() {
    if (device != null) {
      device.release();
      device = null;
    }
  }

  /**
   * Whether earlier partial transfers have cost as much as a whole one. A loop over elements then
   * pays at most twice what it had to.
   */
  private boolean isCheaperToMove(long byteCount) {
    boolean cheaper = !pinned && spent >= byteSize;
    spent += byteCount + TRANSFER_OVERHEAD;
    return cheaper;
  }
}
