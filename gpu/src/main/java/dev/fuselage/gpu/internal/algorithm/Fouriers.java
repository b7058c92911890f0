package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.plan.Kernel;

/** The launches of a Fourier transform. */
final class Fouriers {
  private Fouriers() {}

  static void add(Recipe recipe, Kernel.Call call, Fourier fourier) {
    throw new UnsupportedOperationException(fourier.title());
  }
}
