package dev.fuselage.internal.io.picture;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.type.DType;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.stream.IntStream;

/** Copies samples between arrays and images. No colour model converts them, as getRGB would. */
final class Rasters {
  private Rasters() {}

  /** The first channels of an image, whose palette is looked up. One channel needs no axis. */
  static NdArray toArray(BufferedImage image, int channels) {
    Raster raster = image.getRaster();
    int width = image.getWidth();
    int height = image.getHeight();
    boolean isDeep = raster.getTransferType() == DataBuffer.TYPE_USHORT;
    Object samples;
    if (image.getColorModel() instanceof IndexColorModel palette) {
      samples = lookUp(raster, palette, channels);
    } else {
      // ImageIO adds alpha for a colour that is marked as transparent.
      int[] bands = IntStream.range(0, channels).toArray();
      samples =
          raster
              .createChild(0, 0, width, height, 0, 0, bands)
              .getDataElements(0, 0, width, height, null);
    }
    long[] shape =
        channels == 1 ? new long[] {height, width} : new long[] {height, width, channels};
    return ArrayHandle.owning(isDeep ? DType.UINT16 : DType.UINT8, shape, Buffer.ofArray(samples));
  }

  /** From uint8 or uint16 of shape (height, width, channels). */
  static BufferedImage toImage(NdArray pixels) {
    long[] shape = pixels.shape();
    boolean hasAlpha = shape[2] % 2 == 0;
    ColorModel colours =
        new ComponentColorModel(
            ColorSpace.getInstance(shape[2] < 3 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB),
            hasAlpha,
            /* isAlphaPremultiplied= */ false,
            hasAlpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
            pixels.dtype().equals(DType.UINT16) ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE);
    int width = (int) shape[1];
    int height = (int) shape[0];
    Object samples = Reads.toJavaArray(pixels);
    WritableRaster raster = colours.createCompatibleWritableRaster(width, height);
    raster.setDataElements(0, 0, width, height, samples);
    return new BufferedImage(colours, raster, /* isRasterPremultiplied= */ false, null);
  }

  /** Grey of under 8 bits has a palette too, which runs from 0 to 255. */
  private static byte[] lookUp(Raster raster, IndexColorModel palette, int channels) {
    byte[][] entries = new byte[4][256];
    palette.getReds(entries[0]);
    palette.getGreens(entries[1]);
    palette.getBlues(entries[2]);
    palette.getAlphas(entries[3]);
    byte[] samples = new byte[raster.getWidth() * raster.getHeight() * channels];
    int[] row = new int[raster.getWidth()];
    int at = 0;
    for (int y = 0; y < raster.getHeight(); y++) {
      for (int index : raster.getSamples(0, y, row.length, 1, 0, row)) {
        for (int channel = 0; channel < channels; channel++) {
          samples[at++] = entries[channel][index];
        }
      }
    }
    return samples;
  }
}
