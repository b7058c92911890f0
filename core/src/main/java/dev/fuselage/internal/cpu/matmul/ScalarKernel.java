package dev.fuselage.internal.cpu.matmul;

/** The kernel that needs no Vector API, with the plain loops that go with it. */
interface ScalarKernel extends MicroKernel {
  /** Multiplies matrices in Java arrays where they lie, which is quickest for very small ones. */
  void multiplyUnpacked(Matrix a, Matrix b, Matrix product);

  /** Adds the first {@code count} elements of one array to those of another. */
  void add(Object terms, Object sums, int count);
}
