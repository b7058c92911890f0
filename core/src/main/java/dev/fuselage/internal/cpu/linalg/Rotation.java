package dev.fuselage.internal.cpu.linalg;

import org.jspecify.annotations.Nullable;

/** The plane rotation that takes (x, y) to (length, 0). */
record Rotation(double cos, double sin, double length) {
  static Rotation of(double x, double y) {
    double squares = x * x + y * y;
    if (!Scalar.isSafe(squares)) {
      return ofExtremes(x, y);
    }
    double length = Math.sqrt(squares);
    return new Rotation(x / length, y / length, length);
  }

  /** Rotates two real contiguous columns in the same way, if there are any. */
  void apply(@Nullable Matrix basis, int first, int second) {
    if (basis != null) {
      rotate(basis.data(), basis.index(0, first), basis.index(0, second), basis.rows(), cos, sin);
    }
  }

  private static void rotate(double[] data, int x, int y, int count, double cos, double sin) {
    for (int i = 0; i < count; i++) {
      double kept = data[x + i];
      data[x + i] = cos * kept + sin * data[y + i];
      data[y + i] = cos * data[y + i] - sin * kept;
    }
  }

  private static Rotation ofExtremes(double x, double y) {
    if (y == 0) {
      return new Rotation(1, 0, x);
    }
    double scale = Math.scalb(1.0, -Math.getExponent(Math.max(Math.abs(x), Math.abs(y))));
    double length = Scalar.hypot(x * scale, y * scale);
    return new Rotation(x * scale / length, y * scale / length, length / scale);
  }
}
