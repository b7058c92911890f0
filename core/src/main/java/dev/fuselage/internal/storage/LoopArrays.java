package dev.fuselage.internal.storage;

import dev.fuselage.internal.graph.Undo;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Threshold;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The arrays of one parallel loop. Each field of each is one of the function's tables.
 *
 * <p>Nobody knows beforehand where the loop will store, yet older versions must stay as they are.
 * So the arrays that it may write are saved whole, unless they are far larger than the loop. Then
 * it keeps a {@link Journal} of what it overwrites.
 */
public final class LoopArrays {
  private static final long JOURNALED_BYTES = Threshold.JOURNALED_BYTES.value();
  private static final long BYTES_PER_ENTRY = Threshold.BYTES_PER_JOURNAL_ENTRY.value();

  private final Destination[] arrays;
  private final boolean[] written;
  private final List<Storage> targets = new ArrayList<>(2);

  /** The arrays in the order of their tables, and whether the function stores to each. */
  public LoopArrays(Destination[] arrays, boolean[] written) {
    this.arrays = arrays;
    this.written = written;
    for (int i = 0; i < arrays.length; i++) {
      if (written[i] && !targets.contains(arrays[i].storage())) {
        targets.add(arrays[i].storage());
      }
    }
  }

  int count() {
    return arrays.length;
  }

  Destination get(int number) {
    return arrays[number];
  }

  /** The storages that the loop writes to. */
  List<Storage> targets() {
    return targets;
  }

  /** The most entries for which a journal costs less than saving the arrays; it may be 0. */
  long mostJournalEntries() {
    long bytes = 0;
    for (Storage target : targets) {
      bytes += target.current().mayHaveReaders() ? writtenBytes(target) : 0;
    }
    return bytes < JOURNALED_BYTES ? 0 : Math.min(bytes / BYTES_PER_ENTRY, Journal.MOST_ENTRIES);
  }

  /** Preserves a target's version; the caller holds its monitor and the buffer's write lock. */
  void save(Storage target, Buffer buffer) {
    if (2 * writtenBytes(target) > buffer.byteSize()) {
      target.preserveAll(buffer);
      return;
    }
    for (int i = 0; i < arrays.length; i++) {
      if (written[i] && arrays[i].storage() == target) {
        arrays[i].preserve(buffer);
      }
    }
  }

  /**
   * As {@link #save}, by a journal that the loop has yet to fill; gives the target's part of it.
   */
  Undo saveIn(Journal journal, Storage target, Buffer buffer) {
    Map<Integer, Journal.TableOrigin> tables = new HashMap<>();
    int number = 0;
    for (Destination array : arrays) {
      for (Element.Field field : array.element().fields()) {
        if (array.storage() == target) {
          tables.put(
              number,
              new Journal.TableOrigin(field.type(), array.layout().offset() + field.offset()));
        }
        number++;
      }
    }
    Undo undo = journal.undoOf(tables);
    target.preserve(buffer, undo.byteSize(), () -> undo);
    return undo;
  }

  private long writtenBytes(Storage target) {
    long bytes = 0;
    for (int i = 0; i < arrays.length; i++) {
      bytes += written[i] && arrays[i].storage() == target ? arrays[i].byteCount() : 0;
    }
    return Math.min(bytes, target.current().byteSize());
  }
}
