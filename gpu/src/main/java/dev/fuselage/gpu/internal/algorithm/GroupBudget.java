package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.gpu.internal.driver.LaunchLimits;

/**
 * What a group of our kernels may take. It starts from the device's limits, and shrinks where a
 * compiled kernel turns out to allow less.
 */
public record GroupBudget(long workItems, long localBytes) {
  static final int USUAL_GROUP = 256;

  /**
   * CUDA's bound on a kernel's declared local memory, which also leaves room for several groups.
   */
  private static final long MOST_LOCAL_BYTES = 48 << 10;

  /** Drivers add local memory of their own, and some will not even compile what then overflows. */
  private static final long DRIVERS_BYTES = 1 << 10;

  public static GroupBudget of(LaunchLimits device) {
    long spared = Math.min(DRIVERS_BYTES, device.localBytes() / 4);
    return new GroupBudget(
        Math.min(USUAL_GROUP, device.rowSize()),
        Math.min(MOST_LOCAL_BYTES, device.localBytes()) - spared);
  }

  /** This budget, or a smaller one if a kernel with these limits cannot run in such groups. */
  public GroupBudget fitting(LaunchLimits kernel, long groupSize) {
    // A kernel's use falls in steps, so cutting a few bytes might change nothing.
    long cut = kernel.localBytes() >= 0 ? 0 : Math.max(-kernel.localBytes(), localBytes / 8);
    return new GroupBudget(
        groupSize <= kernel.rowSize() ? workItems : Math.min(workItems, kernel.rowSize()),
        Math.max(localBytes - cut, 0));
  }
}
