package dev.fuselage.internal.cpu;

import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Slots that a kernel adds to its schedule's, for one run. */
final class Scratch implements AutoCloseable {
  private final @Nullable Binding[] slots;
  private final List<Buffer> buffers = new ArrayList<>();

  /** The schedule's slots before {@code firstSlot}, and then room for {@code count} more. */
  Scratch(@Nullable Binding[] scheduled, int firstSlot, int count) {
    this.slots = Arrays.copyOf(scheduled, firstSlot + count);
  }

  Buffer allocate(int slot, ScalarType type, long count) {
    buffers.add(Allocator.allocate(type, count));
    slots[slot] = new Binding(buffers.getLast(), 0);
    return buffers.getLast();
  }

  @Nullable Binding[] slots() {
    return slots;
  }

  @Override
  public void close() {
    buffers.forEach(Allocator::release);
  }
}
