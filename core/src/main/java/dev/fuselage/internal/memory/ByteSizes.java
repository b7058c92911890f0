package dev.fuselage.internal.memory;

import java.util.Locale;

/** Sizes for people to read. */
public final class ByteSizes {
  private ByteSizes() {}

  /** For example {@code 96 bytes} or {@code 1.5 GiB}. */
  public static String format(long bytes) {
    if (bytes < 1024) {
      return bytes + " bytes";
    }
    int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
    return String.format(
        Locale.ROOT,
        "%.1f %ciB",
        Math.scalb((double) bytes, -10 * power),
        "KMGTPE".charAt(power - 1));
  }
}
