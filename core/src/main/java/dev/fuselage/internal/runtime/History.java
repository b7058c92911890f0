package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Undo;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;

/** The way from an evaluated node to memory: the writes made since, and the buffer they went to. */
public final class History {
  /** Oldest first. */
  private final List<Undo> undos = new ArrayList<>(0);

  private Node newest;
  private Buffer buffer;

  private History(Node node) {
    this.newest = node;
    this.buffer = follow();
  }

  public static History of(Node node) {
    return new History(node);
  }

  public Buffer buffer() {
    return buffer;
  }

  /** Whether the buffer holds the node's elements as they are. */
  boolean isCurrent() {
    return undos.isEmpty();
  }

  /** Takes in the writes made meanwhile, and tells whether they still end in the same buffer. */
  boolean catchUp() {
    Buffer before = buffer;
    buffer = follow();
    return buffer == before;
  }

  /**
   * Memory in which {@code regions} of the buffer have the node's elements. It is the buffer itself
   * if no write came near them, and otherwise scratch, of which only those regions are filled in.
   */
  Binding restore(List<Region> regions) {
    long start = Long.MAX_VALUE;
    long end = 0;
    for (Region region : regions) {
      start = Math.min(start, region.layout().lowest());
      end = Math.max(end, region.layout().highest() + region.type().byteSize());
    }
    List<Undo> relevant = new ArrayList<>();
    for (Undo undo : undos) {
      if (undo.start() < end && start < undo.end()) {
        relevant.add(undo);
      }
    }
    if (relevant.isEmpty()) {
      return new Binding(buffer, 0);
    }
    for (Undo undo : relevant) {
      start = Math.min(start, undo.start());
      end = Math.max(end, undo.end());
    }
    long origin = start & -Long.BYTES;
    Buffer scratch = scratch(end - origin);
    for (Region region : regions) {
      Layout distinct = region.layout().withoutRepeats();
      Copies.copy(
          region.with(distinct), new Region(scratch, region.type(), distinct.shifted(-origin)));
    }
    for (Undo undo : relevant.reversed()) {
      undo.apply(scratch, origin);
    }
    return new Binding(scratch, -origin);
  }

  /** Sizes are rounded up so that a loop over shrinking regions gets the same array again. */
  private Buffer scratch(long bytes) {
    Object array = buffer.array();
    ScalarType type = array == null ? ScalarType.I64 : JavaArrays.typeOf(array);
    long rounded = Math.min(Long.highestOneBit(bytes) * 2, buffer.byteSize());
    return Allocator.allocate(type, Math.ceilDiv(rounded, type.byteSize()));
  }

  private Buffer follow() {
    while (true) {
      Definition definition = newest.definition();
      if (!(definition instanceof Definition.Overwritten(Node next, Undo undo))) {
        return ((Definition.Stored) definition).buffer();
      }
      undos.add(undo);
      newest = next;
    }
  }
}
