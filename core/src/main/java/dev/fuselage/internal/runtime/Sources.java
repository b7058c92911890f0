package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Schedule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Holds the existing memory of one run steady: it locks what the run reads against writers, and
 * what it writes against everyone, and binds each source slot to the version that its node stands
 * for.
 */
final class Sources {
  private static final Comparator<Buffer.Guard> LOCK_ORDER =
      Comparator.comparingLong(Buffer.Guard::serial);

  private final Schedule schedule;
  private final @Nullable Binding[] bindings;
  private final @Nullable Node[] nodes;
  private final long[] origins;
  private final List<Buffer.Guard> written = new ArrayList<>(0);
  private final List<Buffer.Guard> held = new ArrayList<>();
  private final List<Buffer> restored = new ArrayList<>(0);
  private @Nullable Map<Integer, List<Access>> readsBySlot;

  Sources(Schedule schedule, @Nullable Binding[] bindings) {
    this.schedule = schedule;
    this.bindings = bindings;
    this.nodes = new Node[bindings.length];
    this.origins = new long[bindings.length];
    for (int slot = 0; slot < nodes.length; slot++) {
      Schedule.Slot described = schedule.slots().get(slot);
      nodes[slot] =
          described.role() == Schedule.Role.SOURCE && !described.node().isSymbolic()
              ? described.node()
              : null;
    }
  }

  void substitute(int slot, Node node, long origin) {
    nodes[slot] = node;
    origins[slot] = origin;
  }

  void willWrite(Buffer buffer) {
    written.add(buffer.guard());
  }

  void acquire() {
    @Nullable History[] histories = lockHistories();
    for (int slot = 0; slot < histories.length; slot++) {
      History history = histories[slot];
      if (history != null) {
        bindings[slot] = bind(slot, history);
      }
    }
  }

  void release() {
    unlock();
    restored.forEach(Allocator::release);
  }

  private Binding bind(int slot, History history) {
    if (history.isCurrent()) {
      return new Binding(history.buffer(), origins[slot]);
    }
    List<Region> regions = new ArrayList<>();
    Binding current = new Binding(history.buffer(), origins[slot]);
    for (Access read : readsOf(slot)) {
      regions.add(current.region(read));
    }
    Binding old = history.restore(regions);
    if (old.buffer() != history.buffer()) {
      restored.add(old.buffer());
    }
    return new Binding(old.buffer(), old.origin() + origins[slot]);
  }

  /** Indexed when first needed, as most runs read no old version and a few read thousands. */
  private List<Access> readsOf(int slot) {
    if (readsBySlot == null) {
      readsBySlot =
          schedule.kernels().stream()
              .flatMap(kernel -> kernel.reads().stream())
              .filter(read -> read.layout().size() > 0)
              .collect(Collectors.groupingBy(Access::slot));
    }
    return readsBySlot.getOrDefault(slot, List.of());
  }

  /** A write may move a node between finding its buffer and locking it, so check, and try again. */
  private @Nullable History[] lockHistories() {
    @Nullable History[] histories = new History[nodes.length];
    while (true) {
      List<Buffer.Guard> guards = new ArrayList<>(written);
      for (int slot = 0; slot < nodes.length; slot++) {
        Node node = nodes[slot];
        if (node != null) {
          History history = History.of(node);
          histories[slot] = history;
          guards.add(history.buffer().guard());
        }
      }
      lock(guards);
      boolean unchanged = true;
      for (History history : histories) {
        unchanged &= history == null || history.catchUp();
      }
      if (unchanged) {
        return histories;
      }
      unlock();
    }
  }

  private void lock(List<Buffer.Guard> guards) {
    guards.sort(LOCK_ORDER);
    for (Buffer.Guard guard : guards) {
      if (held.isEmpty() || held.getLast().serial() != guard.serial()) {
        lockOf(guard).lock();
        held.add(guard);
      }
    }
  }

  private void unlock() {
    for (Buffer.Guard guard : held) {
      lockOf(guard).unlock();
    }
    held.clear();
  }

  private Lock lockOf(Buffer.Guard guard) {
    return written.contains(guard) ? guard.lock().asWriteLock() : guard.lock().asReadLock();
  }
}
