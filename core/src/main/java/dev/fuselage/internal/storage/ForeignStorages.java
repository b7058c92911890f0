package dev.fuselage.internal.storage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.DeviceMemory;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Finds the one storage of memory that is wrapped more than once. */
public final class ForeignStorages {
  /** Weak keys compare by identity. */
  private static final Cache<Object, Storage> ARRAYS =
      Caffeine.newBuilder().weakKeys().weakValues().executor(Runnable::run).build();

  /**
   * Native wraps by start address, apart for each power of two in size so that searches are short.
   */
  private static final Map<Integer, NavigableMap<Long, List<Wrap>>> SEGMENTS = new HashMap<>();

  private static final ReferenceQueue<Storage> DEAD = new ReferenceQueue<>();

  private ForeignStorages() {}

  /** Memory that starts {@code offset} bytes into a storage. */
  public record Found(Storage storage, long offset) {}

  private static final class Wrap extends WeakReference<Storage> {
    final long address;
    final long byteSize;

    Wrap(Storage storage, MemorySegment segment) {
      super(storage, DEAD);
      this.address = segment.address();
      this.byteSize = segment.byteSize();
    }
  }

  public static Storage ofArray(Object array) {
    return ARRAYS.get(array, same -> Storage.foreign(Buffer.ofArray(array)));
  }

  /**
   * The storage of device memory, of which its back end makes one object however often it is
   * wrapped.
   *
   * @param overlapping other wrapped memory that has some of the same bytes
   */
  public static synchronized Storage ofDevice(
      DeviceMemory memory, List<? extends DeviceMemory> overlapping) {
    Storage storage = ARRAYS.get(memory, same -> Storage.foreign(Buffer.pinnedOnDevice(memory)));
    for (DeviceMemory other : overlapping) {
      if (ARRAYS.getIfPresent(other) instanceof Storage known && !storage.sharesMemoryWith(known)) {
        known.addAlias(storage);
        storage.addAlias(known);
      }
    }
    return storage;
  }

  public static Found ofSegment(MemorySegment segment) {
    if (segment.isNative()) {
      return ofNative(segment);
    }
    // A read-only heap segment does not say which array it is over.
    return segment
        .heapBase()
        .map(array -> new Found(ofArray(array), segment.address()))
        .orElseGet(() -> new Found(Storage.foreign(Buffer.ofSegment(segment)), 0));
  }

  private static synchronized Found ofNative(MemorySegment segment) {
    forgetDead();
    List<Storage> overlapping = overlapping(segment);
    for (Storage known : overlapping) {
      MemorySegment whole = segmentOf(known);
      long offset = segment.address() - whole.address();
      boolean contains = offset >= 0 && offset + segment.byteSize() <= whole.byteSize();
      if (contains
          && whole.scope().equals(segment.scope())
          && (segment.isReadOnly() || !whole.isReadOnly())) {
        return new Found(known, offset);
      }
    }
    Storage storage = Storage.foreign(Buffer.ofSegment(segment));
    for (Storage known : overlapping) {
      known.addAlias(storage);
      storage.addAlias(known);
    }
    Wrap wrap = new Wrap(storage, segment);
    bucketOf(wrap).computeIfAbsent(wrap.address, start -> new ArrayList<>()).add(wrap);
    return new Found(storage, 0);
  }

  private static List<Storage> overlapping(MemorySegment segment) {
    List<Storage> found = new ArrayList<>();
    long start = segment.address();
    long end = start + Math.min(segment.byteSize(), Long.MAX_VALUE - start);
    SEGMENTS.forEach(
        (zeros, bucket) -> {
          long longest = Long.MAX_VALUE >>> (zeros - 1);
          for (List<Wrap> wraps : bucket.subMap(start - longest, end).values()) {
            for (Wrap wrap : wraps) {
              Storage storage = wrap.get();
              if (storage != null
                  && start - wrap.address < wrap.byteSize
                  && segmentOf(storage).scope().isAlive()) {
                found.add(storage);
              }
            }
          }
        });
    return found;
  }

  private static void forgetDead() {
    for (Reference<?> dead = DEAD.poll(); dead instanceof Wrap wrap; dead = DEAD.poll()) {
      bucketOf(wrap)
          .computeIfPresent(
              wrap.address, (start, wraps) -> wraps.remove(wrap) && wraps.isEmpty() ? null : wraps);
    }
  }

  private static NavigableMap<Long, List<Wrap>> bucketOf(Wrap wrap) {
    return SEGMENTS.computeIfAbsent(
        Long.numberOfLeadingZeros(wrap.byteSize), zeros -> new TreeMap<>());
  }

  private static MemorySegment segmentOf(Storage storage) {
    synchronized (storage) {
      return ((Definition.Stored) storage.current().definition()).buffer().segment();
    }
  }
}
