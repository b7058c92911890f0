package dev.fuselage.type;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.blob.BlobFormat;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The items of an array blob, in place. Iteration gives those in use. Items can be chained into
 * linked lists through an int32 member that holds the next one's position, or {@link #NONE}.
 *
 * {@snippet :
 * record Node(int index, int next, double weight) {}
 * BlobArray nodes = BlobType.slots(BlobType.of(Node.class)).allocate(Arena.ofAuto(), 8).asArray();
 * int head = nodes.push(BlobArray.NONE, "next");
 * head = nodes.push(head, "next");
 * nodes.item(head).member("weight").set(0.5);
 * assert Arrays.equals(nodes.chain(head, "next"), new int[] {1, 0});
 * }
 */
public final class BlobArray implements Iterable<Blob> {
  /** The index of a free slot, the link of a list's last item, and the head of an empty list. */
  public static final int NONE = BlobFormat.NONE;

  private final BlobType.Array type;
  private final MemorySegment memory;
  private final int capacity;
  private final long itemSize;

  BlobArray(BlobType.Array type, MemorySegment memory) {
    this.type = type;
    this.memory = memory;
    this.capacity = memory.get(BlobFormat.INT, 0);
    this.itemSize =
        (BlobFormat.measure(type, memory, 0) - BlobFormat.HEADER_BYTES) / Math.max(capacity, 1);
  }

  /** How many items it has room for. */
  public int capacity() {
    return capacity;
  }

  /** How many items are in use. */
  public int count() {
    return BlobFormat.count(memory, 0);
  }

  /**
   * Puts the first {@code count} items in use, as they are. An array of slots keeps its own count.
   */
  public void setCount(int count) {
    if (type.hasSlots()) {
      throw new UnsupportedOperationException(
          "an array of slots counts them itself: take or free them");
    }
    if (count < 0 || count > capacity) {
      throw new IllegalArgumentException(
          "a count of " + count + " does not fit a capacity of " + capacity);
    }
    memory.set(BlobFormat.INT, BlobFormat.COUNT_OFFSET, count);
  }

  /** The item at a position under the capacity, whether in use or not. */
  public Blob item(int slot) {
    return new Blob(type.item(), memory.asSlice(start(slot), itemSize));
  }

  /** Whether the item at this position is not in use. */
  public boolean isFree(int slot) {
    long start = start(slot);
    return type.hasSlots() ? memory.get(BlobFormat.INT, start) == NONE : slot >= count();
  }

  /**
   * Clears an item that is not in use, puts it in use, and gives its position, which also becomes
   * the index of a slot. That is the first free position from {@link #count} on, or else from 0 on.
   *
   * @throws IllegalStateException if the array is full
   */
  public int take() {
    int count = count();
    for (long tried = 0; count < capacity && tried < capacity; tried++) {
      int slot = (int) ((count + tried) % capacity);
      if (isFree(slot)) {
        BlobFormat.clear(type.item(), memory.asSlice(start(slot), itemSize), 0);
        mark(slot, slot, count + 1);
        return slot;
      }
    }
    throw new IllegalStateException("all " + capacity + " items of the array are in use");
  }

  /** The item that {@link #take} takes. */
  public Blob add() {
    return item(take());
  }

  /**
   * Gives up an item: any slot, or the last item of another array.
   *
   * @throws IllegalArgumentException if it is not such an item, or is free already
   */
  public void free(int slot) {
    requireFreeable(slot);
    mark(slot, NONE, count() - 1);
  }

  /**
   * Takes an item, puts it in front of the list that starts at {@code head}, and gives the new
   * head.
   */
  public int push(int head, String link) {
    if (head != NONE) {
      requireInUse(head);
    }
    if (capacity > 0) {
      link(0, link);
    }
    int slot = take();
    link(slot, link).set(head);
    return slot;
  }

  /** Takes an item, puts it into a list after the one at {@code slot}, and gives its position. */
  public int insertAfter(int slot, String link) {
    requireInUse(slot);
    int inserted = push(next(slot, link), link);
    link(slot, link).set(inserted);
    return inserted;
  }

  /**
   * Takes an item out of the list that starts at {@code head}, frees it, and gives the new head.
   */
  public int remove(int head, int slot, String link) {
    requireFreeable(slot);
    int after = next(slot, link);
    if (slot != head) {
      int before =
          walk(head, link)
              .filter(at -> next(at, link) == slot)
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "item " + slot + " is not in the list that starts at " + head));
      link(before, link).set(after);
    }
    free(slot);
    return slot == head ? after : head;
  }

  /**
   * The positions of the items in the list that starts at {@code head}.
   *
   * @throws IllegalArgumentException if the list runs in a circle, or leads to a free item
   */
  public int[] chain(int head, String link) {
    return walk(head, link).toArray();
  }

  /** The positions of the items in use. */
  public IntStream positions() {
    return type.hasSlots()
        ? IntStream.range(0, capacity).filter(slot -> !isFree(slot))
        : IntStream.range(0, count());
  }

  @Override
  public Iterator<Blob> iterator() {
    return positions().mapToObj(this::item).iterator();
  }

  /**
   * The items as a 1-d array over the same memory: the first {@link #count}, or of slots, all.
   *
   * @throws DTypeException if the items are not plain
   */
  public NdArray asNdArray() {
    if (!(type.item() instanceof BlobType.Plain plain)) {
      throw new DTypeException("an NdArray holds numbers or structs, not " + type.item());
    }
    int length = type.hasSlots() ? capacity : count();
    return Blob.view(
        memory.asSlice(BlobFormat.HEADER_BYTES, length * itemSize), plain.dtype(), length);
  }

  private IntStream walk(int head, String link) {
    BitSet seen = new BitSet();
    return IntStream.iterate(head, slot -> slot != NONE, slot -> next(slot, link))
        .map(
            slot -> {
              requireInUse(slot);
              if (seen.get(slot)) {
                throw new IllegalArgumentException(
                    "the list that starts at " + head + " comes back to item " + slot);
              }
              seen.set(slot);
              return slot;
            });
  }

  private int next(int slot, String link) {
    return link(slot, link).get(Integer.class);
  }

  private Blob link(int slot, String name) {
    Blob link = item(slot).member(name);
    if (!link.type().equals(BlobType.of(DType.INT32))) {
      throw new DTypeException("the link '" + name + "' must be an int32, not " + link.type());
    }
    return link;
  }

  private void mark(int slot, int index, int count) {
    if (type.hasSlots()) {
      memory.set(BlobFormat.INT, start(slot), index);
    }
    memory.set(BlobFormat.INT, BlobFormat.COUNT_OFFSET, count);
  }

  private void requireInUse(int slot) {
    if (isFree(slot)) {
      throw new IllegalArgumentException("item " + slot + " is free");
    }
  }

  private void requireFreeable(int slot) {
    requireInUse(slot);
    if (!type.hasSlots() && slot != count() - 1) {
      throw new IllegalArgumentException(
          "item " + slot + " is not the last in use; BlobType.slots frees in any order");
    }
  }

  private long start(int slot) {
    return BlobFormat.HEADER_BYTES + Objects.checkIndex(slot, capacity) * itemSize;
  }
}
