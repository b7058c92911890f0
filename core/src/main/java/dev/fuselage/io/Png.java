package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.io.OutputFiles;
import dev.fuselage.internal.io.picture.Desktop;
import dev.fuselage.internal.io.picture.PictureWriter;
import dev.fuselage.internal.io.plot.HeatMap;
import dev.fuselage.internal.io.plot.LinePlot;
import dev.fuselage.internal.memory.Shapes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;

/**
 * A quick look at an array: two axes give a heat map, from violet for the least value to yellow for
 * the greatest, and one axis gives a line. The picture's size is bounded, whatever the array's.
 * Three axes are saved pixel for pixel, as {@link Pictures} does.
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

  /** Draws an array of real numbers, and saves the picture atomically. */
  public static void save(Path file, NdArray array) throws IOException {
    PictureWriter picture = draw(array);
    OutputFiles.write(
        file, out -> picture.write(Channels.newOutputStream(out), /* asJpeg= */ false));
  }

  /** Draws an array of real numbers, and leaves the stream open. */
  public static void save(OutputStream out, NdArray array) throws IOException {
    draw(array).write(out, /* asJpeg= */ false);
  }

  private static PictureWriter draw(NdArray array) throws IOException {
    Desktop.require();
    if (array.ndim() == 3) {
      return Pictures.prepare(array, /* asJpeg= */ false);
    }
    if (!array.dtype().isScalar()) {
      throw new DTypeException(
          "cannot draw " + array.dtype() + "; take a field, the real part or the absolute value");
    }
    if (array.size() == 0 || array.ndim() < 1 || array.ndim() > 2) {
      throw new IllegalArgumentException(
          "cannot draw shape %s: a picture needs 1 to 3 axes, none of them empty"
              .formatted(Shapes.format(array.shape())));
    }
    return (array.ndim() == 1 ? LinePlot.draw(array) : HeatMap.draw(array)).writer();
  }
}
