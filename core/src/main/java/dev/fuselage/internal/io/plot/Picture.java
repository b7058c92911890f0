package dev.fuselage.internal.io.plot;

import dev.fuselage.internal.io.picture.PictureWriter;
import java.awt.image.BufferedImage;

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

  public PictureWriter writer() {
    return new PictureWriter(image);
  }
}
