package dev.fuselage.internal.storage;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.runtime.Execution;
import dev.fuselage.internal.runtime.Replay;
import java.util.concurrent.locks.StampedLock;

/** Runs a {@link Replay} into existing memory, whose storage's monitor the caller holds. */
public final class ReplayedWrite {
  private ReplayedWrite() {}

  /** Stores a slot in {@code result} and tells so, unless the case is not plain. */
  public static boolean tryToRun(Replay replay, Execution execution, int slot, Destination result) {
    Storage storage = result.storage();
    if (!replay.isPlain()
        || storage.hasAliases()
        || !(storage.current().definition() instanceof Definition.Stored(Buffer buffer))) {
      return false;
    }
    // This fails if the result is also a source. Waiting, with other locks held, could deadlock.
    StampedLock lock = buffer.guard().lock();
    long stamp = lock.tryWriteLock();
    if (stamp == 0) {
      return false;
    }
    try {
      if (buffer.residence() != null) {
        return false;
      }
      result.preserve(buffer);
      replay.runInto(execution, slot, new Binding(buffer, result.layout().offset()));
      return true;
    } finally {
      lock.unlockWrite(stamp);
    }
  }
}
