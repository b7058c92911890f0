package dev.fuselage.internal.cpu.matmul;

/**
 * Scalar loops over floats.
 *
 * @param columns a multiple of 4
 */
record ScalarFloatKernel(int columns) implements ScalarKernel {

  /** Works in blocks of 2 by 4, whose eight chains are enough to hide the latency of an FMA. */
  @Override
  public void addProduct(
      int depth, Object left, int leftAt, Object right, int rightAt, Object tile, int tileAt) {
    float[] a = (float[]) left;
    float[] b = (float[]) right;
    float[] c = (float[]) tile;
    for (int column = 0; column < columns; column += 4) {
      for (int row = 0; row < ROWS; row += 2) {
        addBlock(
            depth,
            a,
            leftAt + row * DEPTH,
            b,
            rightAt + column,
            c,
            tileAt + row * columns + column);
      }
    }
  }

  private void addBlock(
      int depth, float[] a, int leftAt, float[] b, int rightAt, float[] c, int tileAt) {
    float c00 = 0;
    float c01 = 0;
    float c02 = 0;
    float c03 = 0;
    float c10 = 0;
    float c11 = 0;
    float c12 = 0;
    float c13 = 0;
    for (int k = 0; k < depth; k++) {
      int at = rightAt + k * columns;
      float a0 = a[leftAt + k];
      float a1 = a[leftAt + k + DEPTH];
      c00 = Math.fma(a0, b[at], c00);
      c10 = Math.fma(a1, b[at], c10);
      c01 = Math.fma(a0, b[at + 1], c01);
      c11 = Math.fma(a1, b[at + 1], c11);
      c02 = Math.fma(a0, b[at + 2], c02);
      c12 = Math.fma(a1, b[at + 2], c12);
      c03 = Math.fma(a0, b[at + 3], c03);
      c13 = Math.fma(a1, b[at + 3], c13);
    }
    c[tileAt] += c00;
    c[tileAt + 1] += c01;
    c[tileAt + 2] += c02;
    c[tileAt + 3] += c03;
    c[tileAt + columns] += c10;
    c[tileAt + columns + 1] += c11;
    c[tileAt + columns + 2] += c12;
    c[tileAt + columns + 3] += c13;
  }

  @Override
  public void multiplyUnpacked(Matrix a, Matrix b, Matrix product) {
    float[] left = (float[]) a.array();
    float[] right = (float[]) b.array();
    float[] result = (float[]) product.array();
    int depth = (int) a.columns();
    int leftStep = (int) (a.columnStep() / Float.BYTES);
    int rightStep = (int) (b.rowStep() / Float.BYTES);
    int at = (int) (product.offset() / Float.BYTES);
    for (int row = 0; row < a.rows(); row++) {
      int leftAt = (int) (a.offsetOf(row, 0) / Float.BYTES);
      for (int column = 0; column < b.columns(); column++) {
        int rightAt = (int) (b.offsetOf(0, column) / Float.BYTES);
        float sum = 0;
        for (int k = 0; k < depth; k++) {
          sum = Math.fma(left[leftAt + k * leftStep], right[rightAt + k * rightStep], sum);
        }
        result[at++] = sum + 0; // as if added to a cleared tile, which turns -0.0 into 0.0
      }
    }
  }

  @Override
  public void add(Object terms, Object sums, int count) {
    float[] from = (float[]) terms;
    float[] to = (float[]) sums;
    for (int i = 0; i < count; i++) {
      to[i] += from[i];
    }
  }
}
