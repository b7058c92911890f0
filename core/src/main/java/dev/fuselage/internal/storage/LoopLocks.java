package dev.fuselage.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Evaluator;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/**
 * Holds the memory of a {@link UnplannedWrite} steady. It never waits for a lock, so it takes them
 * in any order, and a loop that finds one taken is planned instead.
 */
final class LoopLocks implements AutoCloseable {
  private static final long CHEAP_TO_STORE = Threshold.KEPT_BYTES.value();
  private static final long STORED_IF_WANTED_AGAIN = Threshold.MODEST_BYTES.value();

  private final LoopArrays arrays;
  private final @Nullable Buffer[] buffers;

  /** 0 for an array that holds no lock of its own. */
  private final long[] stamps;

  LoopLocks(LoopArrays arrays) {
    this.arrays = arrays;
    this.buffers = new Buffer[arrays.count()];
    this.stamps = new long[buffers.length];
  }

  /**
   * Stores the lazy arrays that the loop only reads, and tells whether all are then in memory that
   * one lock guards. It is for the planner to decide on those that are costly or may fail.
   */
  static boolean prepare(LoopArrays arrays, Backend backend) {
    for (int i = 0; i < arrays.count(); i++) {
      Storage storage = arrays.get(i).storage();
      Node node = storage.current();
      if (storage.hasAliases() || node.isSymbolic()) {
        return false;
      }
      if (!node.isEvaluated() && !arrays.targets().contains(storage)) {
        long most = node.wasComputedBefore() ? STORED_IF_WANTED_AGAIN : CHEAP_TO_STORE;
        if (!node.isRepeatable() || node.byteSize() > most) {
          return false;
        }
        Evaluator.evaluate(List.of(node), backend);
      }
    }
    return true;
  }

  /**
   * Tells whether every array is on the host, and now locked. The caller holds the targets'
   * monitors.
   */
  boolean tryToLock(Backend backend) {
    // Evaluating a target may read the other arrays, so it comes before the first lock.
    for (Storage target : arrays.targets()) {
      target.buffer(backend);
    }
    for (int i = 0; i < buffers.length; i++) {
      int first = firstOfSameStorage(i);
      if (first < i) {
        buffers[i] = buffers[first];
      } else if (!tryToLock(i)) {
        return false;
      }
    }
    return true;
  }

  /** The function's tables, once they are locked. */
  List<Region> tables() {
    List<Region> tables = new ArrayList<>(buffers.length + 1);
    for (int i = 0; i < buffers.length; i++) {
      Destination array = arrays.get(i);
      List<Element.Field> fields = array.element().fields();
      for (int number = 0; number < fields.size(); number++) {
        Element.Field field = fields.get(number);
        tables.add(
            new Region(
                requireNonNull(buffers[i]), field.type(), array.layout().shifted(field.offset())));
      }
    }
    return tables;
  }

  @Override
  public void close() {
    for (int i = 0; i < stamps.length; i++) {
      if (stamps[i] != 0) {
        requireNonNull(buffers[i]).guard().lock().unlock(stamps[i]);
      }
    }
  }

  private boolean tryToLock(int array) {
    Storage storage = arrays.get(array).storage();
    Node node = storage.current();
    if (!(node.definition() instanceof Definition.Stored stored)) {
      return false;
    }
    StampedLock lock = stored.buffer().guard().lock();
    buffers[array] = stored.buffer();
    stamps[array] = arrays.targets().contains(storage) ? lock.tryWriteLock() : lock.tryReadLock();
    // A write may have moved the node before the lock was taken.
    return stamps[array] != 0 && node.definition() == stored && stored.buffer().residence() == null;
  }

  private int firstOfSameStorage(int array) {
    int first = 0;
    while (arrays.get(first).storage() != arrays.get(array).storage()) {
      first++;
    }
    return first;
  }
}
