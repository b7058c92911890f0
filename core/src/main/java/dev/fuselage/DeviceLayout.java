package dev.fuselage;

import dev.fuselage.type.StructType;

/**
 * A struct as a device's own compiler lays it out; see {@link Device#layoutOf}.
 *
 * {@snippet :
 * record Sample(byte flag, double value) {}
 * DeviceLayout layout = Device.current().layoutOf(StructType.of(Sample.class).packed());
 * assert layout.type().offset("value") == 8 && layout.declaration().contains("Sample");
 * }
 *
 * @param type the same fields, at that compiler's offsets
 * @param declaration the typedefs of {@code type}, in the device's language
 */
public record DeviceLayout(StructType type, String declaration) {}
