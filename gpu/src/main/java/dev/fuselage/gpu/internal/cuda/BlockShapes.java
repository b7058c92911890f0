package dev.fuselage.gpu.internal.cuda;

import dev.fuselage.gpu.internal.driver.LaunchLimits;
import java.util.Arrays;
import java.util.List;

/** Chooses a block that divides a grid's threads exactly, as an OpenCL driver does by itself. */
final class BlockShapes {
  private static final long USUAL_SIZE = 256;

  private BlockShapes() {}

  /** Where no block is within the limits, this gives one that their check will refuse. */
  static List<Long> choose(List<Long> threads, LaunchLimits limits) {
    long[] block = new long[threads.size()];
    // An axis too long for the grid is served first, and the room that is left goes to x, y and z.
    Arrays.setAll(block, axis -> smallestThatFits(threads.get(axis), axis, limits));
    for (int axis = 0; axis < block.length; axis++) {
      long others = Arrays.stream(block).reduce(1, (a, b) -> a * b) / block[axis];
      long room = Math.min(USUAL_SIZE, limits.groupSize()) / others;
      for (long size = Math.min(room, limits.groupShape().get(axis)); size > block[axis]; size--) {
        if (threads.get(axis) % size == 0) {
          block[axis] = size;
        }
      }
    }
    return Arrays.stream(block).boxed().toList();
  }

  private static long smallestThatFits(long threads, int axis, LaunchLimits limits) {
    long least = Math.max(1, Math.ceilDiv(threads, limits.groupCounts().get(axis)));
    for (long size = least; size <= limits.groupShape().get(axis); size++) {
      if (threads % size == 0) {
        return size;
      }
    }
    return 1;
  }
}
