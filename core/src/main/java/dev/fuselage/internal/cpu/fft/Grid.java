package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.fourier.Lines;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.scalar.ScalarType;
import org.jspecify.annotations.Nullable;

/**
 * Evenly spaced lines in a buffer. Offsets and steps are in bytes.
 *
 * @param re the offset of the first point's real part
 */
record Grid(Buffer buffer, long re, long im, long pointStep, long lineStep) implements Lines<Grid> {
  /** So many lines side by side, with all the real parts before the imaginary ones. */
  static Grid panel(Buffer buffer, ScalarType type, long re, long im, long width) {
    return new Grid(buffer, re, im, width * type.byteSize(), type.byteSize());
  }

  @Override
  public Grid from(long point) {
    return shifted(point * pointStep);
  }

  @Override
  public Grid every(long step) {
    return withSteps(step * pointStep, lineStep);
  }

  @Override
  public Grid swapped() {
    return new Grid(buffer, im, re, pointStep, lineStep);
  }

  @Override
  public Grid paired() {
    return new Grid(buffer, re, re + pointStep, 2 * pointStep, lineStep);
  }

  Grid fromLine(long line) {
    return shifted(line * lineStep);
  }

  Grid shifted(long bytes) {
    return new Grid(buffer, re + bytes, im + bytes, pointStep, lineStep);
  }

  Grid withSteps(long perPoint, long perLine) {
    return new Grid(buffer, re, im, perPoint, perLine);
  }

  /** With its points as the lines. */
  Grid transposed() {
    return withSteps(lineStep, pointStep);
  }

  /** So many lines, from the last to the first. */
  Grid mirrored(long lines) {
    return fromLine(lines - 1).withSteps(pointStep, -lineStep);
  }

  /** Its first line, as every line. */
  Grid repeated() {
    return withSteps(pointStep, 0);
  }

  /** The Java array that holds the parts, if each of them is one of its elements. */
  @Nullable Object array(ScalarType type) {
    return ((re | im | pointStep | lineStep) & (type.byteSize() - 1)) == 0
        ? buffer.array(type)
        : null;
  }

  /** Whether so many of its lines are a {@link #panel} in a Java array. */
  boolean isPanel(ScalarType type, int width) {
    return pointStep == (long) width * type.byteSize()
        && (width == 1 || lineStep == type.byteSize())
        && array(type) != null;
  }
}
