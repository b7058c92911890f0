package dev.fuselage.internal.io.picture;

import dev.fuselage.NdArray;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** An image that is ready to be encoded. */
public final class PictureWriter {
  private static final float JPEG_QUALITY = 0.9f;

  private final BufferedImage image;

  public PictureWriter(BufferedImage image) {
    this.image = image;
  }

  /** Computes uint8 or uint16 of shape (height, width, channels). */
  public static PictureWriter of(NdArray pixels) {
    return new PictureWriter(Rasters.toImage(pixels));
  }

  /** Leaves the stream open. */
  public void write(OutputStream out, boolean asJpeg) throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName(asJpeg ? "jpeg" : "png").next();
    ImageWriteParam options = writer.getDefaultWriteParam();
    if (asJpeg) {
      options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
      options.setCompressionQuality(JPEG_QUALITY);
    }
    try (ImageOutputStream encoded = new MemoryCacheImageOutputStream(out)) {
      writer.setOutput(encoded);
      writer.write(null, new IIOImage(image, null, null), options);
    } finally {
      writer.dispose();
    }
    out.flush();
  }
}
