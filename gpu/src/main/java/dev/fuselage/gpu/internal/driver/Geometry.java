package dev.fuselage.gpu.internal.driver;

import java.util.List;

/**
 * The work-items of one launch.
 *
 * @param items how many along each of one to three dimensions, a multiple of the group's size
 * @param group how many of them work together; empty to leave that to the driver
 * @param localBytes local memory besides what the kernel declares
 */
public record Geometry(List<Long> items, List<Long> group, long localBytes) {

  public static Geometry ofGroups(long groupCount, long groupSize) {
    return new Geometry(List.of(groupCount * groupSize), List.of(groupSize), 0);
  }

  public boolean isEmpty() {
    return items.contains(0L);
  }
}
