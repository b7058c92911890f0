package dev.fuselage.internal.io.plot;

import dev.fuselage.NdArray;
import java.io.IOException;
import java.util.Arrays;

/** A matrix as coloured cells, with its first row at the top and no margin. */
public final class HeatMap {
  /** A shorter axis is stretched, by a whole factor, to come near this many pixels. */
  private static final int SMALL_SIDE = 512;

  /** On a longer axis, a pixel is the mean of several cells. */
  private static final int LARGE_SIDE = 2048;

  private static final int THINNEST = 64;

  /** Even steps along viridis (CC0), whose lightness rises steadily, also for the colour-blind. */
  private static final int[] COLOURS = {
    0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725
  };

  private final long rows;
  private final long columns;
  private final int height;
  private final int width;
  private final double[] means;
  private final long[] counts;
  private long row;
  private long column;

  private HeatMap(long rows, long columns) {
    this.rows = rows;
    this.columns = columns;
    this.height = (int) Math.min(rows, LARGE_SIDE);
    this.width = (int) Math.min(columns, LARGE_SIDE);
    this.means = new double[height * width];
    this.counts = new long[means.length];
    Arrays.fill(means, Double.NaN);
  }

  /** Draws a 2-d array that is not empty. NaN is white; infinities have the ends' colours. */
  public static Picture draw(NdArray matrix) throws IOException {
    HeatMap map = new HeatMap(matrix.shape()[0], matrix.shape()[1]);
    Samples.forEach(matrix, map::add);
    return map.paint();
  }

  private void add(double value) {
    int pixel = (int) (row * height / rows) * width + (int) (column * width / columns);
    if (Double.isFinite(value)) {
      long count = ++counts[pixel];
      means[pixel] = count == 1 ? value : means[pixel] + (value / count - means[pixel] / count);
    } else if (Double.isNaN(means[pixel])) {
      means[pixel] = value;
    }
    if (++column == columns) {
      column = 0;
      row++;
    }
  }

  private Picture paint() {
    Range range = new Range();
    Arrays.stream(means).forEach(range::include);
    int square = Math.max(1, SMALL_SIDE / Math.max(width, height));
    int across = Math.max(square, Math.ceilDiv(THINNEST, width));
    int down = Math.max(square, Math.ceilDiv(THINNEST, height));
    Picture picture = new Picture(width * across, height * down);
    for (int pixel = 0; pixel < means.length; pixel++) {
      double mean = means[pixel];
      if (!Double.isNaN(mean)) {
        double fraction = Double.isFinite(mean) ? range.fraction(mean) : mean > 0 ? 1 : 0;
        picture.fill(pixel % width * across, pixel / width * down, across, down, colour(fraction));
      }
    }
    return picture;
  }

  private static int colour(double fraction) {
    double position = fraction * (COLOURS.length - 1);
    int step = Math.min((int) position, COLOURS.length - 2);
    int colour = 0;
    for (int shift = 0; shift <= 2 * Byte.SIZE; shift += Byte.SIZE) {
      int from = (COLOURS[step] >> shift) & 0xFF;
      int to = (COLOURS[step + 1] >> shift) & 0xFF;
      colour |= (int) Math.round(from + (to - from) * (position - step)) << shift;
    }
    return colour;
  }
}
