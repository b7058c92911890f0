package dev.fuselage.gpu.internal.driver;

import java.util.List;

/**
 * What a device is and what it can do.
 *
 * @param version of the driver and the compiler, on which compiled code depends
 * @param sharesHostMemory whether its memory is taken from the host's
 * @param exactOptions compiler options that give IEEE arithmetic, as far as the device has it
 * @param caveats how its arithmetic falls short of that
 */
public record Capabilities(
    String name,
    String version,
    int computeUnits,
    long memoryBytes,
    long maxAllocationBytes,
    boolean sharesHostMemory,
    LaunchLimits limits,
    long maxArgumentBytes,
    boolean hasFloat64,
    boolean hasInt64Atomics,
    List<String> exactOptions,
    List<String> caveats) {}
