package dev.fuselage.cli;

import java.nio.file.Path;
import java.util.Locale;

/** File name extensions, which choose the formats. */
final class Extensions {
  private Extensions() {}

  /** What follows the last dot, in lower case; the whole name if it has none. */
  static String of(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }
}
