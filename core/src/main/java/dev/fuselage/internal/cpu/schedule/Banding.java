package dev.fuselage.internal.cpu.schedule;

import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Schedule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Groups consecutive loops into {@link Kernel.Banded} kernels. A softmax finds each row's maximum,
 * sums its exponentials and divides: in one band it reads the input and writes the result once. So
 * do many steps of a stencil.
 */
public final class Banding {
  private static final int MOST_LOOPS = 64;

  private final Schedule schedule;
  private final boolean inPlace;
  private final Map<Integer, Integer> touches;

  private Banding(Schedule schedule, boolean inPlace) {
    this.schedule = schedule;
    this.inPlace = inPlace;
    this.touches = countTouches(schedule.kernels());
  }

  /** With {@code inPlace}, the result may be written over memory that the loops read. */
  public static Schedule group(Schedule schedule, boolean inPlace) {
    List<Kernel> given = schedule.kernels();
    if (given.size() < 2) {
      return schedule;
    }
    Banding banding = new Banding(schedule, inPlace);
    List<Kernel> kernels = new ArrayList<>();
    for (int first = 0; first < given.size(); ) {
      List<Kernel> next = given.subList(first, Math.min(first + MOST_LOOPS, given.size()));
      Kernel.Banded banded = haveTwoLarge(next) ? banding.longestOf(connectedLoops(next)) : null;
      kernels.add(banded != null ? banded : given.get(first));
      first += banded != null ? banded.loops().size() : 1;
    }
    return new Schedule(schedule.slots(), kernels);
  }

  /**
   * The first loops, for as long as each touches what those before it wrote, but not as a table.
   */
  private static List<Kernel.Loop> connectedLoops(List<Kernel> kernels) {
    List<Kernel.Loop> loops = new ArrayList<>();
    Set<Integer> written = new HashSet<>();
    for (Kernel kernel : kernels) {
      if (!(kernel instanceof Kernel.Loop loop)
          || loop.producer().space().size() == 0
          || loop.producer().function().writes()
          || loop.writes().isEmpty()
          || (!loops.isEmpty() && Collections.disjoint(written, loop.slots()))
          || loop.producer().tables().stream().anyMatch(table -> written.contains(table.slot()))) {
        break;
      }
      loops.add(loop);
      loop.writes().forEach(write -> written.add(write.slot()));
    }
    return loops;
  }

  private Kernel.@Nullable Banded longestOf(List<Kernel.Loop> loops) {
    for (int count = loops.size(); count > 1; count--) {
      List<Kernel.Loop> group = List.copyOf(loops.subList(0, count));
      if (!haveTwoLarge(group)) {
        return null;
      }
      Kernel.Banded banded = asOneKernel(group);
      if (banded != null
          && Bands.of(banded) instanceof Bands bands
          && (!inPlace || bands.window().halo() == 0)) {
        return banded;
      }
    }
    return null;
  }

  /**
   * Null if the loops write some result's elements twice, so that their order must hold throughout.
   */
  private Kernel.@Nullable Banded asOneKernel(List<Kernel.Loop> loops) {
    Map<Integer, Integer> touchesHere = countTouches(loops);
    Map<Integer, Long> sizes = new HashMap<>();
    Map<Integer, Long> stored = new HashMap<>();
    Map<Integer, Element> local = new HashMap<>();
    for (Kernel.Loop loop : loops) {
      for (Access write : loop.writes()) {
        Schedule.Slot slot = schedule.slots().get(write.slot());
        sizes.put(write.slot(), slot.node().byteSize());
        if (slot.role() == Schedule.Role.TEMPORARY
            && Objects.equals(touchesHere.get(write.slot()), touches.get(write.slot()))) {
          local.put(write.slot(), slot.node().element());
        } else if (stored.merge(
                write.slot(), write.layout().size() * write.type().byteSize(), Long::sum)
            > slot.node().byteSize()) {
          return null;
        }
      }
    }
    return new Kernel.Banded(loops, sizes, local);
  }

  /** What a small loop shares with the others is in cache anyway. */
  private static boolean haveTwoLarge(List<? extends Kernel> kernels) {
    int large = 0;
    for (Kernel kernel : kernels) {
      if (kernel instanceof Kernel.Loop loop
          && loop.producer().space().size() >= Threshold.MIDDLING.value()) {
        large++;
      }
    }
    return large >= 2;
  }

  private static Map<Integer, Integer> countTouches(List<? extends Kernel> among) {
    Map<Integer, Integer> counts = new HashMap<>();
    for (Kernel kernel : among) {
      for (Access access : Lists.concat(kernel.reads(), kernel.writes())) {
        counts.merge(access.slot(), 1, Integer::sum);
      }
    }
    return counts;
  }
}
