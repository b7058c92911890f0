package dev.fuselage.internal.storage;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Undo;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.DeviceMemory;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Evaluator;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The memory that an array and its views share, as a series of versions.
 *
 * <p><b>Versions.</b> An expression holds the node that was current when it was built. Java has no
 * reference counts, so a write cannot tell a dead expression from a pending one, and it must
 * neither evaluate them all nor copy the whole buffer. Instead it saves the bytes that it
 * overwrites in a record that only the old node reaches, and makes a new node current. If nobody
 * holds the old node, the collector takes the record. Once the records outgrow the buffer, one
 * snapshot ends their chain, so a write costs O(bytes written) on average.
 *
 * <p>Writers hold this object's monitor, and the buffer's write lock while they touch memory.
 */
public final class Storage {
  private static final AtomicLong SERIALS = new AtomicLong();

  /** The objects of one version, in bytes. */
  private static final int VERSION_OVERHEAD = 256;

  /** For the constructor, where a volatile write would cost each small operation a fence. */
  private static final VarHandle CURRENT =
      ConstantBootstraps.fieldVarHandle(
          MethodHandles.lookup(), "current", VarHandle.class, Storage.class, Node.class);

  /** Counts the loop bodies that have been traced. It may wrap around. */
  private static final AtomicInteger ERAS = new AtomicInteger();

  private final boolean foreign;
  private final int birth;
  private volatile Node current;
  private long serial;
  private long savedBytes;
  private @Nullable Watch watch;

  /** Other storages whose memory overlaps this one's. */
  private volatile @Nullable List<WeakReference<Storage>> aliases;

  /** Tells whether a storage has been written since some moment, and keeps nothing alive. */
  public static final class Watch {
    private volatile boolean sawWrite;

    public boolean sawWrite() {
      return sawWrite;
    }
  }

  @SuppressWarnings("NullAway.Init")
  private Storage(Node node, boolean foreign, int birth) {
    this.birth = birth;
    CURRENT.set(this, node);
    this.foreign = foreign;
  }

  /** Memory of our own, whose elements start as those of {@code node}. */
  public static Storage of(Node node) {
    return of(node, era());
  }

  /** The same, for an array that was made in an earlier era. */
  public static Storage of(Node node, int birth) {
    return new Storage(node, false, birth);
  }

  /** The present era, as far as this thread needs to know it. */
  public static int era() {
    return ERAS.getPlain();
  }

  /** Starts an era, so that what is made from now on can be told from what was there. */
  public static int startEra() {
    return ERAS.incrementAndGet();
  }

  public boolean isOlderThan(int era) {
    return birth - era < 0;
  }

  /** Memory that others can reach too, so that writes must land in it. */
  static Storage foreign(Buffer buffer) {
    Storage storage =
        new Storage(Node.stored(Element.of(ScalarType.U8), buffer.byteSize(), buffer), true, era());
    buffer.keepAlive(storage);
    return storage;
  }

  /** The present version, for a use that ends before the caller returns. */
  public Node current() {
    return current;
  }

  /** The present version, which later writes will leave as it is. */
  public Node snapshot() {
    Node node = current;
    node.markRead();
    return node;
  }

  /** Watches for the next write. */
  public synchronized Watch watch() {
    current.markRead(); // so that any write makes a new version
    if (watch == null) {
      watch = new Watch();
    }
    return watch;
  }

  public boolean isForeign() {
    return foreign;
  }

  public boolean hasAliases() {
    return aliases != null;
  }

  /** Whether a write here may change what {@code other} holds. */
  public boolean sharesMemoryWith(Storage other) {
    return other == this
        || (hasAliases() && aliases().stream().anyMatch(alias -> alias.refersTo(other)));
  }

  /** Makes {@code node} the present version, in memory of its own; the caller holds the monitor. */
  void replace(Node node) {
    advanceTo(node);
    savedBytes = 0;
  }

  /** The buffer to write into; the caller holds the monitor. */
  Buffer buffer(Backend backend) {
    return Objects.requireNonNull(Evaluator.bufferOf(current, backend));
  }

  /** Whether a write has nothing to preserve, here or in an alias. */
  boolean isUnobserved() {
    return !current.mayHaveReaders() && !hasAliases();
  }

  /**
   * Preserves the present version before a write of {@code byteCount} bytes. The caller holds the
   * monitor and the buffer's write lock.
   */
  void preserve(Buffer buffer, long byteCount, Supplier<Undo> save) {
    if (!current.mayHaveReaders()) {
      return;
    }
    // Records are kept on the host, and a device copies much faster than it downloads.
    boolean isFarAway = byteCount > VERSION_OVERHEAD && buffer.deviceMemory() != null;
    if (isFarAway || savedBytes + byteCount >= buffer.byteSize()) {
      preserveAll(buffer);
      return;
    }
    Undo undo = save.get();
    Node old = current;
    Node next = Node.stored(old.element(), old.size(), buffer);
    next.markRead(); // by the old version
    savedBytes += undo.byteSize() + VERSION_OVERHEAD;
    advanceTo(next);
    old.relocate(new Definition.Overwritten(next, undo));
    VarHandle.storeStoreFence();
  }

  /** As {@link #preserve}, for a write to unknown places. */
  void preserveAll(Buffer buffer) {
    Node old = current;
    if (!old.mayHaveReaders()) {
      return;
    }
    Buffer copy = duplicate(buffer, old.element());
    replace(Node.stored(old.element(), old.size(), buffer));
    old.relocate(new Definition.Stored(copy));
    VarHandle.storeStoreFence();
  }

  /** Preserves what has been read of overlapping storages; the caller holds no lock. */
  void preserveAliases() {
    for (WeakReference<Storage> reference : aliases()) {
      Storage alias = reference.get();
      if (alias != null) {
        alias.preserveBeforeOutsideWrite();
      }
    }
  }

  synchronized void addAlias(Storage other) {
    List<WeakReference<Storage>> live = new ArrayList<>(aliases());
    live.removeIf(alias -> alias.refersTo(null));
    live.add(new WeakReference<>(other));
    aliases = live;
  }

  /** The order in which several storages' monitors are taken. */
  synchronized long serial() {
    if (serial == 0) {
      serial = SERIALS.incrementAndGet();
    }
    return serial;
  }

  private List<WeakReference<Storage>> aliases() {
    return Objects.requireNonNullElse(aliases, List.of());
  }

  private void advanceTo(Node next) {
    current = next;
    if (watch != null) {
      watch.sawWrite = true;
      watch = null;
    }
  }

  private static Buffer duplicate(Buffer buffer, Element element) {
    if (buffer.deviceMemory() instanceof DeviceMemory memory) {
      return Buffer.onDevice(memory.duplicate(), element.carrier());
    }
    Object array = buffer.array();
    ScalarType type = array == null ? ScalarType.I64 : JavaArrays.typeOf(array);
    Buffer copy = Allocator.allocate(type, Math.ceilDiv(buffer.byteSize(), type.byteSize()));
    Copies.bytes(buffer, 0, copy, 0, buffer.byteSize());
    Reference.reachabilityFence(buffer);
    return copy;
  }

  private synchronized void preserveBeforeOutsideWrite() {
    Buffer buffer = ((Definition.Stored) current.definition()).buffer();
    StampedLock lock = buffer.guard().lock();
    long stamp = lock.writeLock();
    try {
      if (buffer.deviceMemory() instanceof DeviceMemory memory
          ? memory.isMapped()
          : buffer.segment().scope().isAlive()) {
        preserveAll(buffer);
      }
    } finally {
      lock.unlockWrite(stamp);
    }
  }
}
