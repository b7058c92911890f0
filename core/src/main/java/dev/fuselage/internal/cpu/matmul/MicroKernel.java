package dev.fuselage.internal.cpu.matmul;

/** The innermost loop of a product: a tile of the result that stays in registers. */
interface MicroKernel {
  /** The rows of a tile. */
  int ROWS = 6;

  /** The most terms in one call, and the distance between packed rows of the left operand. */
  int DEPTH = 256;

  /** The columns of a tile. */
  int columns();

  /**
   * Adds a product to a tile. All three arrays are of the kernel's type, and in row-major order.
   *
   * @param left {@code ROWS} by {@code DEPTH}, of which {@code depth} columns count
   * @param right {@code depth} by {@code columns()}
   * @param tile {@code ROWS} by {@code columns()}
   */
  void addProduct(
      int depth, Object left, int leftAt, Object right, int rightAt, Object tile, int tileAt);
}
