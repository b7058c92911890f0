package dev.fuselage.gpu.internal.code;

import static java.util.Objects.requireNonNull;

import dev.fuselage.gpu.internal.driver.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** The kernels' hand-written parts, each a resource that calls the functions generated for it. */
public enum Skeleton {
  MAP,
  TRANSPOSE,
  REDUCE,
  FOLD_LINES,
  SCAN,
  IN_ORDER,
  HISTOGRAM,
  RADIX_COUNT,
  RADIX_MOVE,
  MATMUL;

  private final String text = resource(this + ".c");

  /** What goes before every kernel, on a device that has float64. */
  public static String prelude(Dialect dialect) {
    return prelude(dialect, "float64.h");
  }

  /** What goes before every kernel, on a device that has none. */
  public static String emulatingPrelude(Dialect dialect) {
    return prelude(dialect, "emulated_float64.h");
  }

  public String text() {
    return text;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static String prelude(Dialect dialect, String float64) {
    return resource(dialect + ".h")
        + resource("common.h")
        + resource(float64)
        + resource("loops.h");
  }

  private static String resource(String name) {
    try (InputStream stream = Skeleton.class.getResourceAsStream(name)) {
      return new String(requireNonNull(stream, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
