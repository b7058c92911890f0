package dev.fuselage.gpu;

import dev.fuselage.gpu.internal.driver.Geometry;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The work-items, or CUDA threads, of one launch. It is immutable.
 *
 * {@snippet :
 * Grid image = Grid.of(1920, 1080).inGroups(16, 16); // rounded up to 1920 x 1088
 * }
 */
public final class Grid {
  private final Geometry geometry;

  private Grid(Geometry geometry) {
    this.geometry = geometry;
  }

  /** Exactly this many work-items along each of one to three dimensions, in groups of any size. */
  public static Grid of(long... items) {
    if (items.length < 1 || items.length > 3) {
      throw new IllegalArgumentException("a grid has 1 to 3 dimensions, not " + items.length);
    }
    return new Grid(new Geometry(atLeast(0, items), List.of(), 0));
  }

  /** In groups, or CUDA blocks, of this size. The grid is rounded up to whole groups. */
  public Grid inGroups(long... size) {
    if (size.length != geometry.items().size()) {
      throw new IllegalArgumentException(
          "the grid has %d dimensions, and the group %d"
              .formatted(geometry.items().size(), size.length));
    }
    List<Long> group = atLeast(1, size);
    List<Long> items =
        IntStream.range(0, size.length)
            .mapToObj(i -> Math.ceilDiv(geometry.items().get(i), size[i]) * size[i])
            .toList();
    return new Grid(new Geometry(items, group, geometry.localBytes()));
  }

  /** With local memory for each group: OpenCL's last parameter, or CUDA's dynamic shared memory. */
  public Grid withLocalBytes(long bytes) {
    return new Grid(new Geometry(geometry.items(), geometry.group(), atLeast(0, bytes).getFirst()));
  }

  Geometry geometry() {
    return geometry;
  }

  private static List<Long> atLeast(long least, long... sizes) {
    if (Arrays.stream(sizes).anyMatch(size -> size < least)) {
      throw new IllegalArgumentException(
          "sizes start at " + least + ", unlike " + Arrays.toString(sizes));
    }
    return Arrays.stream(sizes).boxed().toList();
  }
}
