package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Buffer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Consumer;

/** Runs kernels that write to several storages at once. */
public final class ExclusiveWrite {
  private ExclusiveWrite() {}

  /**
   * Runs {@code execution} with each of {@code targets} bound to its destination's storage.
   *
   * @param anywhere whether the kernels may write outside the destinations' layouts
   * @param bind supplies the run's other memory
   */
  public static void run(
      Execution execution,
      Map<Node, Destination> targets,
      boolean anywhere,
      Consumer<Execution.Run> bind,
      Backend backend) {
    List<Storage> storages =
        targets.values().stream()
            .map(Destination::storage)
            .distinct()
            .sorted(Comparator.comparingLong(Storage::serial))
            .toList();
    storages.forEach(Storage::preserveAliases);
    holding(
        storages,
        () -> {
          Execution.Run run = execution.newRun();
          for (Map.Entry<Node, Destination> target : targets.entrySet()) {
            Destination destination = target.getValue();
            Buffer buffer = destination.storage().buffer(backend);
            // Before the run binds its sources, so that old versions among them are read from the
            // copy.
            preserve(destination, buffer, anywhere);
            run.target(target.getKey(), new Binding(buffer, destination.layout().offset()));
          }
          bind.accept(run);
          run.execute();
        });
  }

  private static void preserve(Destination destination, Buffer buffer, boolean anywhere) {
    StampedLock lock = buffer.guard().lock();
    long stamp = lock.writeLock();
    try {
      if (anywhere) {
        destination.storage().preserveAll(buffer);
      } else if (destination.layout().size() > 0) {
        destination.preserve(buffer);
      }
    } finally {
      lock.unlockWrite(stamp);
    }
  }

  private static void holding(List<Storage> storages, Runnable action) {
    if (storages.isEmpty()) {
      action.run();
      return;
    }
    synchronized (storages.getFirst()) {
      holding(storages.subList(1, storages.size()), action);
    }
  }
}
