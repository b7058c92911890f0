package dev.fuselage.internal.plan;

import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Groups consecutive loops into {@link Kernel.Banded} kernels. A softmax finds each row's maximum,
 * sums its exponentials and divides: in one band it reads the input and writes the result once.
 */
final class Banding {
  private static final long MAX_ROW_SIZE = Threshold.BANDED_ROW.value();

  private static final long MIDDLING = Threshold.MIDDLING.value();

  /** Fewer rows than this, unless they are small, would leave cores idle. */
  private static final long MIN_ROWS = 16;

  private static final int MAX_LOOPS = 16;

  private final Schedule schedule;
  private final Map<Integer, Integer> touches;
  private final List<Kernel> kernels = new ArrayList<>();
  private final List<Kernel.Loop> band = new ArrayList<>();

  /** For each slot that the band writes, the bytes from one of its rows to the next. */
  private final Map<Integer, Long> rowBytes = new LinkedHashMap<>();

  private Banding(Schedule schedule) {
    this.schedule = schedule;
    this.touches = countTouches(schedule.kernels());
  }

  static Schedule group(Schedule schedule) {
    if (schedule.kernels().size() < 2) {
      return schedule;
    }
    Banding banding = new Banding(schedule);
    for (Kernel kernel : schedule.kernels()) {
      banding.add(kernel);
    }
    banding.endBand();
    return new Schedule(schedule.slots(), banding.kernels);
  }

  private void add(Kernel kernel) {
    if (!(kernel instanceof Kernel.Loop loop) || !splitsIntoRows(loop)) {
      endBand();
      kernels.add(kernel);
      return;
    }
    if (!continuesBand(loop)) {
      endBand();
    }
    band.add(loop);
    for (Access write : loop.writes()) {
      rowBytes.put(write.slot(), write.layout().stride(0));
    }
  }

  private static boolean splitsIntoRows(Kernel.Loop loop) {
    Layout space = loop.producer().space();
    if (space.rank() == 0
        || space.extent(0) < 2
        || space.size() == 0
        || loop.producer().function().writes()) {
      return false;
    }
    // A middling reduction has an order of its own, which bands would change.
    boolean keepsRows =
        loop.reduction() == null
            || (!Shapes.has(loop.reduction().axes(), 0) && space.size() >= MIDDLING);
    boolean enoughRows = space.extent(0) >= MIN_ROWS || space.size() <= MAX_ROW_SIZE;
    return keepsRows
        && enoughRows
        && space.size() / space.extent(0) <= MAX_ROW_SIZE
        && loop.writes().stream().allMatch(write -> staysInRow(write, write.layout().stride(0)));
  }

  /** Whether the loop reads what the band wrote, and only ever from the row that it is at. */
  private boolean continuesBand(Kernel.Loop loop) {
    if (band.isEmpty()
        || band.size() == MAX_LOOPS
        || band.getFirst().producer().shape()[0] != loop.producer().shape()[0]) {
      return false;
    }
    for (Access table : loop.producer().tables()) {
      if (rowBytes.containsKey(table.slot())) {
        return false;
      }
    }
    List<Access> handedOver =
        touched(loop).stream().filter(access -> rowBytes.containsKey(access.slot())).toList();
    return loop.reads().stream().anyMatch(handedOver::contains)
        && handedOver.stream()
            .allMatch(access -> staysInRow(access, rowBytes.getOrDefault(access.slot(), 0L)));
  }

  private static boolean staysInRow(Access access, long bytes) {
    Access firstRow = access.with(access.layout().slice(0, 0, 1, 1));
    return access.layout().stride(0) == bytes && firstRow.start() >= 0 && firstRow.end() <= bytes;
  }

  private void endBand() {
    if (band.size() < 2
        || band.stream().allMatch(loop -> loop.producer().space().size() < MIDDLING)) {
      kernels.addAll(band);
    } else {
      kernels.add(new Kernel.Banded(List.copyOf(band), localSlots()));
    }
    band.clear();
    rowBytes.clear();
  }

  private List<Kernel.Local> localSlots() {
    Map<Integer, Integer> touchesHere = countTouches(band);
    List<Kernel.Local> local = new ArrayList<>();
    rowBytes.forEach(
        (number, bytes) -> {
          Schedule.Slot slot = schedule.slots().get(number);
          if (slot.role() == Schedule.Role.TEMPORARY
              && Objects.equals(touchesHere.get(number), touches.get(number))) {
            Element element = slot.node().element();
            local.add(new Kernel.Local(number, element, Math.ceilDiv(bytes, element.byteSize())));
          }
        });
    return local;
  }

  private static Map<Integer, Integer> countTouches(List<? extends Kernel> among) {
    Map<Integer, Integer> counts = new HashMap<>();
    for (Kernel kernel : among) {
      for (Access access : touched(kernel)) {
        counts.merge(access.slot(), 1, Integer::sum);
      }
    }
    return counts;
  }

  private static List<Access> touched(Kernel kernel) {
    List<Access> accesses = new ArrayList<>(kernel.reads());
    accesses.addAll(kernel.writes());
    return accesses;
  }
}
