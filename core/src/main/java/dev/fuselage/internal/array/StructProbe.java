package dev.fuselage.internal.array;

import dev.fuselage.DeviceLayout;
import dev.fuselage.type.StructType;

/** A back end with a C compiler, which can be asked how it lays out a struct. */
public interface StructProbe {
  DeviceLayout layoutOf(StructType type);
}
