package dev.fuselage.internal.cpu;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.run.Description;
import dev.fuselage.internal.cpu.run.Scheduler;
import dev.fuselage.internal.cpu.schedule.Bands;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.cpu.threads.Workers;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.runtime.Binding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Runs several loops on one band of rows after another, so that the band stays in cache. */
final class BandedLoops implements CpuKernel {
  private final Kernel.Banded kernel;
  private final Bands bands;
  private final CpuContext context;
  private final List<Member> members = new ArrayList<>();
  private final Set<Integer> touched;

  /**
   * For each local slot, the first whose memory it shares. The steps of a stencil take turns with
   * two.
   */
  private final Map<Integer, Integer> homes = new HashMap<>();

  /** One of the loops, prepared for each number of rows that a band gives it. */
  private record Member(Kernel.Loop loop, boolean followsRows, Map<Long, BoundKernel> byRows) {
    long rows() {
      return followsRows ? loop.producer().shape()[0] : 1;
    }
  }

  BandedLoops(Kernel.Banded kernel, CpuContext context) {
    this.kernel = kernel;
    this.bands = requireNonNull(Bands.of(kernel));
    this.context = context;
    this.touched = kernel.slots();
    Map<Integer, Integer> lastUses = new HashMap<>();
    for (Kernel.Loop loop : kernel.loops()) {
      loop.slots().forEach(slot -> lastUses.put(slot, members.size()));
      members.add(new Member(loop, bands.followsRows(loop), new ConcurrentHashMap<>()));
    }
    List<Integer> free = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      for (int slot : kernel.loops().get(i).slots()) {
        if (kernel.local().containsKey(slot) && !homes.containsKey(slot)) {
          Integer home =
              free.stream().filter(other -> areAlike(slot, other)).findFirst().orElse(slot);
          free.remove(/* element */ home);
          homes.put(slot, home);
        }
      }
      for (int slot : kernel.loops().get(i).slots()) {
        if (homes.get(slot) instanceof Integer home && lastUses.getOrDefault(slot, 0) == i) {
          free.add(home);
        }
      }
    }
  }

  @Override
  public void run(@Nullable Binding[] slots) {
    Queue<Buffer> borrowed = new ConcurrentLinkedQueue<>();
    Workers.run(
        touched.stream()
                .anyMatch(
                    slot -> slots[slot] instanceof Binding binding && binding.buffer().isConfined())
            ? 1
            : context.threads(),
        Math.ceilDiv(bands.rows(), bands.height()),
        () -> {
          Map<Integer, Buffer> windows = new HashMap<>();
          homes.values().forEach(home -> windows.computeIfAbsent(home, this::newWindow));
          borrowed.addAll(windows.values());
          @Nullable Binding[] own = slots.clone();
          return band -> runBand(band * bands.height(), own, windows);
        });
    borrowed.forEach(Allocator::release);
  }

  @Override
  public void describe(Description description) {
    long halo = bands.window().halo();
    description.add(
        "bands of " + bands.height() + " rows" + (halo == 0 ? "" : " and a halo of " + halo));
    for (Member member : members) {
      loopOf(member, Math.min(bands.height(), member.rows())).describe(description);
    }
  }

  private void runBand(long first, @Nullable Binding[] slots, Map<Integer, Buffer> windows) {
    homes.forEach(
        (slot, home) ->
            slots[slot] =
                new Binding(
                    requireNonNull(windows.get(home)),
                    -(first + bands.window().before()) * bands.pitchOf(slot)));
    long end = Math.min(first + bands.height(), bands.rows());
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      long from = Math.max(first + bands.reachOf(i).before(), 0);
      long to = Math.min(end + bands.reachOf(i).after(), member.rows());
      if (from < to) {
        loopOf(member, to - from).run(slots, from);
      }
    }
  }

  private BoundKernel loopOf(Member member, long rows) {
    return member.byRows.computeIfAbsent(
        rows,
        _ ->
            BoundKernel.of(
                member.followsRows
                    ? member.loop.relaid(layout -> layout.slice(0, 0, rows, 1))
                    : member.loop,
                new Scheduler(context.onOneThread())));
  }

  private Buffer newWindow(int slot) {
    Element element = requireNonNull(kernel.local().get(slot));
    return Allocator.allocate(
        element,
        Math.ceilDiv(
            (bands.height() + bands.window().halo()) * bands.pitchOf(slot), element.byteSize()));
  }

  private boolean areAlike(int slot, int other) {
    return bands.pitchOf(slot) == bands.pitchOf(other)
        && Objects.equals(kernel.local().get(slot), kernel.local().get(other));
  }
}
