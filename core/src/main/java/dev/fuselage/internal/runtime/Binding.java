package dev.fuselage.internal.runtime;

import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.plan.Access;

/** The memory of a slot: byte {@code n} of the slot is byte {@code origin + n} of the buffer. */
public record Binding(Buffer buffer, long origin) {

  public Region region(Access access) {
    return new Region(buffer, access.type(), access.layout().shifted(origin));
  }
}
