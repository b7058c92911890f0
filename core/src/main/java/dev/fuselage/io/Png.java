package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.io.OutputFiles;
import dev.fuselage.internal.io.plot.HeatMap;
import dev.fuselage.internal.io.plot.LinePlot;
import dev.fuselage.internal.io.plot.Picture;
import dev.fuselage.internal.memory.Shapes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;

/**
 * A quick look at an array: two axes give a heat map, from violet for the least value to yellow for
 * the greatest, and one axis gives a line. The picture's size is bounded, whatever the array's.
 *
 * {@snippet :
 * Path file = Files.createTempFile("ripples", ".png");
 * NdArray x = linspace(-6, 6, 200);
 * Png.save(file, sin(x.reshape(200, 1).mul(x)));
 * assert Files.size(file) > 0;
 * }
 */
public final class Png {
  private Png() {}

  /** Draws a 1-d or 2-d array of real numbers, and saves the picture atomically. */
  public static void save(Path file, NdArray array) throws IOException {
    Picture picture = draw(array);
    OutputFiles.write(file, out -> picture.writeTo(Channels.newOutputStream(out)));
  }

  /** Draws a 1-d or 2-d array of real numbers, and leaves the stream open. */
  public static void save(OutputStream out, NdArray array) throws IOException {
    draw(array).writeTo(out);
  }

  private static Picture draw(NdArray array) throws IOException {
    if (!array.dtype().isScalar()) {
      throw new DTypeException(
          "cannot draw " + array.dtype() + "; take a field, the real part or the absolute value");
    }
    if (array.size() == 0 || array.ndim() < 1 || array.ndim() > 2) {
      throw new IllegalArgumentException(
          "cannot draw shape %s: a picture needs a 1-d or 2-d array that is not empty"
              .formatted(Shapes.format(array.shape())));
    }
    return array.ndim() == 1 ? LinePlot.draw(array) : HeatMap.draw(array);
  }
}
