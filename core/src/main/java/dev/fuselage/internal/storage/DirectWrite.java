package dev.fuselage.internal.storage;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.memory.Buffer;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.StampedLock;

/**
 * Lets code that the engine did not generate store anywhere in the Java arrays of some storages.
 */
public final class DirectWrite {
  private static final Comparator<Target> MONITOR_ORDER =
      Comparator.comparingLong(target -> target.storage().serial());
  private static final Comparator<Target> LOCK_ORDER =
      Comparator.comparingLong(target -> target.buffer().guard().serial());

  private DirectWrite() {}

  /** A storage, and the buffer that it was found to have. */
  public record Target(Storage storage, Buffer buffer) {}

  /** The bytes that {@link #run} would copy, to keep the present version for its readers. */
  public static long bytesToPreserve(Storage storage) {
    return storage.isUnobserved() ? 0 : storage.current().byteSize();
  }

  /**
   * Preserves the targets' versions, and runs {@code work} while no other write can happen to them.
   *
   * @param targets of different storages; the list is reordered
   * @return false, with no work done, if another thread has moved a storage's elements
   */
  public static boolean run(List<Target> targets, Runnable work) {
    if (targets.size() > 1) {
      targets.sort(MONITOR_ORDER);
    }
    return holdingMonitors(targets, 0, work);
  }

  private static boolean holdingMonitors(List<Target> targets, int held, Runnable work) {
    if (held < targets.size()) {
      synchronized (targets.get(held).storage()) {
        return holdingMonitors(targets, held + 1, work);
      }
    }
    if (targets.size() > 1) {
      targets.sort(LOCK_ORDER);
    }
    return holdingLocks(targets, 0, work);
  }

  private static boolean holdingLocks(List<Target> targets, int held, Runnable work) {
    if (held == targets.size()) {
      work.run();
      return true;
    }
    Storage storage = targets.get(held).storage();
    Buffer buffer = targets.get(held).buffer();
    StampedLock lock = buffer.guard().lock();
    long stamp = lock.writeLock();
    try {
      if (!(storage.current().definition() instanceof Definition.Stored(Buffer present))
          || present != buffer
          || buffer.residence() != null) {
        return false;
      }
      storage.preserveAll(buffer);
      return holdingLocks(targets, held + 1, work);
    } finally {
      lock.unlockWrite(stamp);
    }
  }
}
