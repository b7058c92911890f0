package dev.fuselage.internal.storage;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.runtime.Execution;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Consumer;

/** Runs kernels that write to several storages at once. */
public final class ExclusiveWrite {
  private ExclusiveWrite() {}

  /**
   * A node of the plan that stands for a storage's memory, from byte {@code origin}.
   *
   * @param preserve saves what the run may overwrite, and is called under the buffer's write lock
   */
  public record Target(Node node, Storage storage, long origin, Consumer<Buffer> preserve) {
    /** For kernels that write only inside the destination. */
    public static Target of(Node node, Destination destination) {
      return new Target(
          node, destination.storage(), destination.layout().offset(), destination::preserve);
    }

    /** For kernels that may write anywhere in the storage. */
    public static Target anywhereIn(Storage storage, Node standIn) {
      return new Target(standIn, storage, 0, storage::preserveAll);
    }
  }

  /** A node for a storage's bytes as they are while a run changes them. */
  public static Node standInFor(Storage storage) {
    return new Node(
        Element.of(ScalarType.U8), storage.current().byteSize(), new Definition.Argument(0));
  }

  /** Executes {@code run} with each of {@code targets} bound to its storage. */
  public static void run(Execution.Run run, List<Target> targets, Backend backend) {
    List<Storage> storages =
        targets.stream()
            .map(Target::storage)
            .distinct()
            .sorted(Comparator.comparingLong(Storage::serial))
            .toList();
    storages.forEach(Storage::preserveAliases);
    holding(
        storages,
        () -> {
          for (Target target : targets) {
            Buffer buffer = target.storage().buffer(backend);
            // Before the run binds its sources, so that it reads old versions as they were.
            underWriteLock(buffer, target.preserve());
            run.target(target.node(), new Binding(buffer, target.origin()));
          }
          run.execute();
        });
  }

  static void underWriteLock(Buffer buffer, Consumer<Buffer> action) {
    StampedLock lock = buffer.guard().lock();
    long stamp = lock.writeLock();
    try {
      action.accept(buffer);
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
