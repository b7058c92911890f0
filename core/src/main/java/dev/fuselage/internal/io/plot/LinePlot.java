package dev.fuselage.internal.io.plot;

import dev.fuselage.NdArray;
import dev.fuselage.internal.print.Printf;
import dev.fuselage.internal.scalar.ScalarType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** A 1-d array as a line over its indices, in a frame that is labelled with the extremes. */
public final class LinePlot {
  private static final int WIDTH = 800;
  private static final int HEIGHT = 400;
  private static final int MARGIN = 16;
  private static final int INSET = 6;
  private static final int PEN = 2;
  private static final int LINE_COLOUR = 0x1F5FA8;
  private static final int FRAME_COLOUR = 0x999999;

  private final long size;

  /** The values that the line passes in each column of pixels, so that no spike is lost. */
  private final Range[] spans = new Range[WIDTH];

  private final Range range = new Range();
  private long index;
  private double previous = Double.NaN;

  private LinePlot(long size) {
    this.size = size;
    Arrays.setAll(spans, _ -> new Range());
  }

  /** Draws an array that is not empty. A value that is not finite leaves a gap. */
  public static Picture draw(NdArray values) throws IOException {
    LinePlot plot = new LinePlot(values.size());
    Samples.forEach(values, plot::add);
    return plot.paint();
  }

  private void add(double value) {
    int x = columnOf(index);
    if (Double.isFinite(previous) && Double.isFinite(value)) {
      int start = columnOf(index - 1);
      for (int step = 0; step < x - start; step++) {
        double part = (step + 0.5) / (x - start);
        double crossing = previous == value ? value : previous * (1 - part) + value * part;
        spans[start + step].include(crossing);
        spans[start + step + 1].include(crossing);
      }
    }
    spans[x].include(value);
    range.include(value);
    previous = value;
    index++;
  }

  private int columnOf(long position) {
    return size == 1 ? WIDTH / 2 : (int) Math.round((double) position / (size - 1) * (WIDTH - 1));
  }

  private int rowOf(double value) {
    return MARGIN + INSET + (int) Math.round((1 - range.fraction(value)) * (HEIGHT - 1));
  }

  private Picture paint() {
    List<Double> marks = range.isEmpty() ? List.of() : List.of(range.low(), range.high());
    int labelWidth = marks.stream().mapToInt(mark -> Labels.width(label(mark))).max().orElse(0);
    int left = MARGIN + labelWidth + INSET;
    int right = left + WIDTH + 2 * INSET;
    int bottom = MARGIN + HEIGHT + 2 * INSET;
    Picture picture = new Picture(right + MARGIN, bottom + INSET + Labels.HEIGHT + MARGIN);
    picture.fill(left, MARGIN, right - left + 1, bottom - MARGIN + 1, FRAME_COLOUR);
    picture.fill(left + 1, MARGIN + 1, right - left - 1, bottom - MARGIN - 1, Picture.WHITE);
    for (double mark : marks) {
      String text = label(mark);
      Labels.draw(
          picture, text, left - INSET - Labels.width(text), rowOf(mark) - Labels.HEIGHT / 2);
    }
    String last = Long.toString(size - 1);
    Labels.draw(picture, "0", left, bottom + INSET);
    Labels.draw(picture, last, right - Labels.width(last), bottom + INSET);
    for (int x = 0; x < WIDTH; x++) {
      if (!spans[x].isEmpty()) {
        int top = rowOf(spans[x].high());
        picture.fill(left + INSET + x, top, PEN, rowOf(spans[x].low()) - top + PEN, LINE_COLOUR);
      }
    }
    return picture;
  }

  private static String label(double value) {
    return Printf.parse("%g").getFirst().format(ScalarType.F64, ScalarType.F64.bitsOf(value), '.');
  }
}
