package dev.fuselage.gpu.internal.driver;

import java.util.List;

/**
 * The most that a launch may ask for, of a device or of one kernel on it.
 *
 * @param groupSize work-items in a group
 * @param groupShape work-items in a group along x, y and z
 * @param groupCounts groups along x, y and z
 * @param localBytes local memory; for a kernel, what its own use leaves, which may be negative
 */
public record LaunchLimits(
    long groupSize, List<Long> groupShape, List<Long> groupCounts, long localBytes) {

  /** The limits of a kernel, given what the driver says of its groups and its local memory. */
  public LaunchLimits ofKernel(long largestGroup, long usedLocalBytes) {
    return new LaunchLimits(
        Math.min(groupSize, largestGroup), groupShape, groupCounts, localBytes - usedLocalBytes);
  }

  /** The largest group that lies along x. */
  public long rowSize() {
    return Math.min(groupSize, groupShape.getFirst());
  }

  /**
   * Refuses a geometry that is past these limits.
   *
   * @param kernel how the message calls the kernel and its device
   */
  public void check(Geometry geometry, String kernel) {
    List<Long> group = geometry.group();
    if (group.stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b) > groupSize) {
      throw new IllegalArgumentException(
          "a group of %s has at most %d work-items, unlike %s".formatted(kernel, groupSize, group));
    }
    for (int axis = 0; axis < group.size(); axis++) {
      char name = "xyz".charAt(axis);
      if (group.get(axis) > groupShape.get(axis)) {
        throw new IllegalArgumentException(
            "a group of %s has at most %d work-items along %s, not %d"
                .formatted(kernel, groupShape.get(axis), name, group.get(axis)));
      }
      long count = geometry.items().get(axis) / group.get(axis);
      if (count > groupCounts.get(axis) && !geometry.isEmpty()) {
        throw new IllegalArgumentException(
            "a grid of %s has at most %d groups along %s, not %d groups of %d"
                .formatted(kernel, groupCounts.get(axis), name, count, group.get(axis)));
      }
    }
    if (localBytes < 0) {
      throw new IllegalArgumentException(
          "%s uses %d bytes more local memory than the device has".formatted(kernel, -localBytes));
    }
    if (geometry.localBytes() > localBytes) {
      throw new IllegalArgumentException(
          "%s has %d bytes of local memory left, not %d"
              .formatted(kernel, localBytes, geometry.localBytes()));
    }
  }
}
