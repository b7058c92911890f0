package dev.fuselage.gpu.internal.backend;

import static java.util.Objects.requireNonNull;

import dev.fuselage.Device;
import dev.fuselage.gpu.internal.device.Block;
import dev.fuselage.internal.array.DeviceHandle;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call that a GPU leaves to the CPU: it downloads the operands, and uploads the results. */
final class HostExecutable implements Backend.Executable {
  private final Launcher launcher;
  private final Backend.Executable onCpu;
  private final Collection<Span> reads;
  private final Collection<Span> writes;

  /** The bytes of a slot that the call touches. */
  private record Span(int slot, ScalarType type, long start, long end) {
    Span with(Span other) {
      // An array of bools can hold nothing else.
      ScalarType common = type == ScalarType.BOOL ? other.type : type;
      return new Span(slot, common, Math.min(start, other.start), Math.max(end, other.end));
    }

    Binding allocate() {
      return new Binding(
          Allocator.allocate(type, Math.ceilDiv(end - start, type.byteSize())), -start);
    }
  }

  HostExecutable(Kernel.Call call, Launcher launcher) {
    this.launcher = launcher;
    onCpu = ((DeviceHandle) Device.cpu()).backend().prepare(call);
    reads = spans(call.reads());
    writes = spans(call.writes());
  }

  @Override
  public void run(@Nullable Binding[] slots) {
    launcher.throwAnyFailure(); // which would have left the operands unwritten
    @Nullable Binding[] onHost = slots.clone(); // an empty operand is never touched
    for (Span span : reads) {
      Binding source = requireNonNull(slots[span.slot]);
      Binding copy = span.allocate();
      Block.of(source.buffer())
          .download(source.origin() + span.start, copy.buffer(), 0, span.end - span.start);
      onHost[span.slot] = copy;
    }
    writes.forEach(span -> onHost[span.slot] = span.allocate());
    onCpu.run(onHost);
    for (Span span : writes) {
      Binding target = requireNonNull(slots[span.slot]);
      Block.of(target.buffer())
          .upload(
              requireNonNull(onHost[span.slot]).buffer(),
              0,
              target.origin() + span.start,
              span.end - span.start);
    }
  }

  @Override
  public String summary() {
    return "on the host: " + onCpu.summary();
  }

  @Override
  public String source() {
    return onCpu.source();
  }

  private static Collection<Span> spans(List<Access> accesses) {
    Map<Integer, Span> spans = new HashMap<>();
    for (Access access : accesses) {
      if (access.layout().size() > 0) {
        spans.merge(
            access.slot(),
            new Span(access.slot(), access.type(), access.start(), access.end()),
            Span::with);
      }
    }
    return spans.values();
  }
}
