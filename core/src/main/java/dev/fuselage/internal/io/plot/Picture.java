package dev.fuselage.internal.io.plot;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Pixels in rows from the top, each {@code 0xRRGGBB}. */
public final class Picture {
  static final int WHITE = 0xFFFFFF;

  private final BufferedImage image;

  /** A white picture. It is drawn without Java 2D, which would want a display and fonts. */
  Picture(int width, int height) {
    image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    fill(0, 0, width, height, WHITE);
  }

  void fill(int left, int top, int width, int height, int colour) {
    for (int y = top; y < top + height; y++) {
      for (int x = left; x < left + width; x++) {
        image.setRGB(x, y, colour);
      }
    }
  }

  /** Encodes it as a PNG, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    try (ImageOutputStream encoded = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(image, "png", encoded);
    }
    out.flush();
  }
}
