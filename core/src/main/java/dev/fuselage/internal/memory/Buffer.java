package dev.fuselage.internal.memory;

import dev.fuselage.internal.loader.Threads;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/**
 * A run of bytes: a primitive array, or any memory segment.
 *
 * <p>Kernels work on primitive arrays alone, because those are fast in every tier of the JIT and
 * cannot be closed or unmapped under them. Where {@link #array} has none to offer, elements pass
 * through a tile.
 *
 * <p>The memory of an allocated buffer is reused once the buffer is unreachable. Whoever takes its
 * array or segment must keep the buffer reachable meanwhile.
 *
 * <p>A buffer that a device has used has a {@link Residence}. Its array and segment are then
 * downloaded when asked for, and are for reading only; {@link #get} and {@link #set} work anywhere.
 */
public final class Buffer {
  private static final AtomicLong SERIALS = new AtomicLong();
  private static final Thread STRANGER = Threads.idle();

  private final @Nullable Object array;
  private final @Nullable ScalarType carrier;
  private final long byteSize;
  private @Nullable MemorySegment segment;
  private volatile @Nullable Guard guard;

  /**
   * Not volatile, so that loops on the CPU can hoist its test. It is set under the buffer's lock.
   */
  private @Nullable Residence residence;

  private @Nullable Object owner;
  private boolean isSealed;

  /** Guarded by the {@link ArrayRecycler} that lent the array. */
  private boolean isOnLoan;

  /** Orders readers and writers of one buffer. Several are taken in the order of their serials. */
  public record Guard(long serial, StampedLock lock) {}

  private Buffer(@Nullable Object array, @Nullable MemorySegment segment, long byteSize) {
    this.array = array;
    this.carrier = array == null ? null : JavaArrays.typeOf(array);
    this.segment = segment;
    this.byteSize = byteSize;
  }

  private Buffer(ScalarType carrier, int length) {
    this.array = JavaArrays.allocate(carrier, length);
    this.carrier = carrier;
    this.byteSize = (long) length << carrier.sizeShift();
  }

  /** A new array of zeros, of a type that is its own carrier. */
  static Buffer allocate(ScalarType carrier, int length) {
    return new Buffer(carrier, length);
  }

  /** A buffer whose array may be reused after it. */
  static Buffer recyclable(Object array) {
    Buffer buffer = ofArray(array);
    buffer.isOnLoan = true;
    return buffer;
  }

  /** Shares a primitive array. */
  public static Buffer ofArray(Object array) {
    if (array instanceof char[]) {
      return ofSegment(JavaArrays.segmentOf(array));
    }
    return new Buffer(
        array, null, (long) Array.getLength(array) * JavaArrays.typeOf(array).byteSize());
  }

  /** Shares a segment. */
  public static Buffer ofSegment(MemorySegment segment) {
    return new Buffer(null, segment, segment.byteSize());
  }

  /** Takes over device memory. On the host it would be an array of {@code carrier}. */
  public static Buffer onDevice(DeviceMemory memory, ScalarType carrier) {
    return residing(new Residence(memory, carrier, false), memory.byteSize());
  }

  /** Shares device memory that another library owns. */
  public static Buffer pinnedOnDevice(DeviceMemory memory) {
    return residing(new Residence(memory, ScalarType.I64, true), memory.byteSize());
  }

  public long byteSize() {
    return byteSize;
  }

  /** The heap that it keeps alive. */
  public long heapBytes() {
    return array == null ? 0 : byteSize;
  }

  /** The Java array that is this buffer, if it is one whose elements can hold {@code type}. */
  public @Nullable Object array(ScalarType type) {
    if (residence != null) {
      return residence.readOnHost().array(type);
    }
    return carrier == type.carrier() ? array : null;
  }

  /** As {@link #array(ScalarType)}, but null once a device has had the buffer. */
  public @Nullable Object arrayOnHost(ScalarType type) {
    return residence == null && carrier == type.carrier() ? array : null;
  }

  /** The Java array that is this buffer, of whatever type. */
  public @Nullable Object array() {
    return residence != null ? residence.readOnHost().array : array;
  }

  /** Whether {@link #segment} can give one: all but a {@code boolean[]} can. */
  public boolean hasSegment() {
    return (residence != null ? residence.readOnHost().carrier : carrier) != ScalarType.BOOL;
  }

  public MemorySegment segment() {
    if (residence != null) {
      return residence.readOnHost().segment();
    }
    MemorySegment known = segment;
    if (known == null) {
      known = JavaArrays.segmentOf(Objects.requireNonNull(array));
      segment = known; // a benign race: segments are immutable
    }
    return known;
  }

  /** Whether only one thread may touch it. */
  public boolean isConfined() {
    return array == null && segment != null && !segment.isAccessibleBy(STRANGER);
  }

  /** Keeps {@code owner} alive for as long as this buffer is, and makes the buffer foreign. */
  public void keepAlive(Object owner) {
    this.owner = owner;
  }

  /** Promises that nothing will write to it again. */
  public void seal() {
    isSealed = true;
  }

  public boolean isSealed() {
    return isSealed;
  }

  /** Whether others can reach its memory, so that no copy of it stays valid. */
  public boolean isForeign() {
    return owner != null;
  }

  /**
   * Whether two wraps share bytes. A read-only heap segment does not say which array it is over, so
   * only this finds it out.
   */
  public boolean overlaps(Buffer other) {
    return isForeignSegment()
        && other.isForeignSegment()
        && segment().asOverlappingSlice(other.segment()).isPresent();
  }

  /** Where its bytes are, or null if no device has had them. */
  public @Nullable Residence residence() {
    return residence;
  }

  /** Its bytes on a device, if they are on one. */
  public @Nullable DeviceMemory deviceMemory() {
    return residence == null ? null : residence.device();
  }

  /** Its residence, which starts on the host if it had none. The caller holds one of its locks. */
  public synchronized Residence takeUpResidence() {
    if (residence == null) {
      Residence first = new Residence(new Buffer(array, segment, byteSize));
      VarHandle.storeStoreFence();
      residence = first;
    }
    return residence;
  }

  public Guard guard() {
    Guard known = guard;
    return known != null ? known : firstGuard();
  }

  /** The canonical bits of the element at any byte offset. */
  public long get(ScalarType type, long offset) {
    if (residence != null) {
      return residence.get(type, offset);
    }
    Object direct = array(type);
    if (direct != null && (offset & (type.byteSize() - 1)) == 0) {
      return type.canonical(JavaArrays.get(direct, index(type, offset)));
    }
    if (array instanceof boolean[] booleans) {
      long bits = 0;
      for (int i = 0; i < type.byteSize(); i++) {
        bits |= booleans[Math.toIntExact(offset + i)] ? 1L << (Byte.SIZE * i) : 0;
      }
      return bits;
    }
    try {
      return type.canonical(
          switch (type.byteSize()) {
            case 1 -> segment().get(ValueLayout.JAVA_BYTE, offset);
            case 2 -> segment().get(ValueLayout.JAVA_SHORT_UNALIGNED, offset);
            case 4 -> segment().get(ValueLayout.JAVA_INT_UNALIGNED, offset);
            default -> segment().get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
          });
    } catch (InternalError fault) {
      throw MemoryFaults.explain(fault);
    }
  }

  public void set(ScalarType type, long offset, long bits) {
    if (residence != null) {
      residence.set(type, offset, bits);
      return;
    }
    Object direct = array(type);
    if (direct != null && (offset & (type.byteSize() - 1)) == 0) {
      JavaArrays.set(direct, index(type, offset), bits);
    } else if (array instanceof boolean[] booleans) {
      for (int i = 0; i < type.byteSize(); i++) {
        booleans[Math.toIntExact(offset + i)] = (byte) (bits >>> (Byte.SIZE * i)) != 0;
      }
    } else {
      setInSegment(type, offset, bits);
    }
  }

  /** The array of a {@link #recyclable} buffer, the first time that it is asked for; or null. */
  @Nullable Object surrenderArray() {
    Object surrendered = isOnLoan ? array : null;
    isOnLoan = false;
    return surrendered;
  }

  private boolean isForeignSegment() {
    return isForeign() && residence == null && hasSegment();
  }

  private void setInSegment(ScalarType type, long offset, long bits) {
    try {
      switch (type.byteSize()) {
        case 1 -> segment().set(ValueLayout.JAVA_BYTE, offset, (byte) bits);
        case 2 -> segment().set(ValueLayout.JAVA_SHORT_UNALIGNED, offset, (short) bits);
        case 4 -> segment().set(ValueLayout.JAVA_INT_UNALIGNED, offset, (int) bits);
        default -> segment().set(ValueLayout.JAVA_LONG_UNALIGNED, offset, bits);
      }
    } catch (InternalError fault) {
      throw MemoryFaults.explain(fault);
    }
  }

  private static Buffer residing(Residence residence, long byteSize) {
    Buffer buffer = new Buffer(null, null, byteSize);
    buffer.residence = residence;
    return buffer;
  }

  private static int index(ScalarType type, long offset) {
    return Math.toIntExact(offset >> Integer.numberOfTrailingZeros(type.byteSize()));
  }

  private synchronized Guard firstGuard() {
    Guard known = guard;
    if (known == null) {
      known = new Guard(SERIALS.incrementAndGet(), new BufferLock());
      guard = known;
    }
    return known;
  }
}
