package dev.fuselage.internal.runtime;

import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.DeviceMemory;
import dev.fuselage.internal.memory.Residence;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Schedule;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brings the existing memory of one run to where its back end works, the host or a device.
 *
 * <p>A buffer of our own moves there and stays. Memory that others can change cannot, so the range
 * that the run touches is copied in, and what it wrote is copied back. So is a small part of a
 * large buffer, and a host buffer that is only written, as its reader is on the host.
 */
final class Staging {
  /** A copied range starts at a multiple of this, so that it is aligned as the whole would be. */
  private static final long ALIGNMENT = 64;

  private static final long ALWAYS_MOVED_BYTES = Threshold.MOVED_WHOLE_BYTES.value();

  private final DeviceMemory.@Nullable Space space;
  private final @Nullable Binding[] bindings;
  private final Map<Buffer, Use> uses = new IdentityHashMap<>();

  /** What a run does with one buffer. */
  private static final class Use {
    final List<Integer> slots = new ArrayList<>();
    final Range touched = new Range();
    final Range written = new Range();
    boolean isRead;
    int writeCount;
    boolean writesLeaveGaps;
    @Nullable Buffer copy;

    long origin() {
      return touched.start & -ALIGNMENT;
    }
  }

  private static final class Range {
    long start = Long.MAX_VALUE;
    long end;

    void include(Access access, long origin) {
      if (access.layout().size() > 0) {
        start = Math.min(start, origin + access.start());
        end = Math.max(end, origin + access.end());
      }
    }

    long length() {
      return Math.max(end - start, 0);
    }
  }

  private Staging(DeviceMemory.@Nullable Space space, @Nullable Binding[] bindings) {
    this.space = space;
    this.bindings = bindings;
  }

  /**
   * Runs {@code kernels} with every bound slot rebound to memory in {@code space}, or on the host
   * if that is null. The caller holds the buffers' locks.
   *
   * @param targets the slots that the run may write to
   */
  static void run(
      Schedule schedule,
      @Nullable Binding[] bindings,
      BitSet targets,
      DeviceMemory.@Nullable Space space,
      Runnable kernels) {
    if (space == null && isAllOnHost(bindings)) {
      kernels.run();
      return;
    }
    Staging staging = new Staging(space, bindings);
    staging.survey(schedule, targets);
    try {
      staging.uses.forEach(staging::bringIn);
      kernels.run();
      staging.uses.forEach(Staging::writeBack);
    } finally {
      for (Use use : staging.uses.values()) {
        if (use.copy != null) {
          Allocator.release(use.copy);
        }
      }
    }
  }

  private static boolean isAllOnHost(@Nullable Binding[] bindings) {
    for (Binding binding : bindings) {
      if (binding != null && binding.buffer().residence() != null) {
        return false;
      }
    }
    return true;
  }

  private void survey(Schedule schedule, BitSet targets) {
    for (int slot = 0; slot < bindings.length; slot++) {
      if (bindings[slot] instanceof Binding binding) {
        uses.computeIfAbsent(binding.buffer(), _ -> new Use()).slots.add(slot);
      }
    }
    for (Kernel kernel : schedule.kernels()) {
      for (Access read : kernel.reads()) {
        if (note(read, targets.get(read.slot())) instanceof Use use) {
          use.isRead = true;
        }
      }
      for (Access write : kernel.writes()) {
        if (note(write, true) instanceof Use use) {
          use.writeCount++;
          use.writesLeaveGaps |=
              kernel instanceof Kernel.Scatter || !write.layout().isDense(write.type().byteSize());
        }
      }
    }
  }

  private @Nullable Use note(Access access, boolean writes) {
    if (!(bindings[access.slot()] instanceof Binding binding)) {
      return null;
    }
    Use use = Objects.requireNonNull(uses.get(binding.buffer()));
    use.touched.include(access, binding.origin());
    if (writes) {
      use.written.include(access, binding.origin());
    }
    return use;
  }

  private void bringIn(Buffer buffer, Use use) {
    boolean copies = use.touched.length() == 0 ? space != null : !canMove(buffer, use);
    Buffer local = copies ? copyIn(buffer, use) : move(buffer, use.written.length() > 0);
    long shift = copies && use.touched.length() > 0 ? use.origin() : 0;
    for (int slot : use.slots) {
      bindings[slot] = new Binding(local, Objects.requireNonNull(bindings[slot]).origin() - shift);
    }
  }

  private boolean canMove(Buffer buffer, Use use) {
    Residence residence = buffer.residence();
    DeviceMemory device = residence == null ? null : residence.device();
    if ((device == null ? null : device.space()) == space) {
      return true;
    }
    boolean touchesMuch =
        buffer.byteSize() <= Math.max(ALWAYS_MOVED_BYTES, 4 * use.touched.length());
    return !buffer.isForeign() && touchesMuch && (use.isRead || residence != null);
  }

  private Buffer move(Buffer buffer, boolean writes) {
    if (space != null) {
      Residence residence = buffer.takeUpResidence();
      return Buffer.onDevice(
          writes ? residence.writeOn(space) : residence.readOn(space), ScalarType.I64);
    }
    if (buffer.residence() instanceof Residence residence) {
      return writes ? residence.writeOnHost() : residence.readOnHost();
    }
    return buffer;
  }

  private Buffer copyIn(Buffer buffer, Use use) {
    long byteCount = use.touched.length() == 0 ? 0 : use.touched.end - use.origin();
    Buffer copy =
        space == null
            ? Allocator.allocate(ScalarType.I64, Math.ceilDiv(byteCount, Long.BYTES))
            : Buffer.onDevice(space.allocate(byteCount, false), ScalarType.I64);
    use.copy = copy;
    if (byteCount > 0 && (use.isRead || use.writeCount > 1 || use.writesLeaveGaps)) {
      transfer(
          buffer, use.touched.start, copy, use.touched.start - use.origin(), use.touched.length());
    }
    return copy;
  }

  private static void writeBack(Buffer buffer, Use use) {
    if (use.copy != null && use.written.length() > 0) {
      transfer(
          use.copy,
          use.written.start - use.origin(),
          buffer,
          use.written.start,
          use.written.length());
    }
  }

  private static void transfer(Buffer source, long from, Buffer target, long to, long byteCount) {
    if (target.residence() instanceof Residence residence) {
      residence.write(source, from, to, byteCount);
    } else {
      Copies.bytes(source, from, target, to, byteCount);
    }
  }
}
