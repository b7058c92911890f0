package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.memory.Region;
import java.util.List;

/** Runs a {@link Fourier} transform. */
public final class Transforms {
  private Transforms() {}

  public static String describe(Fourier fourier) {
    return fourier.title();
  }

  public static void run(
      Fourier fourier, List<Region> operands, List<Region> outputs, CpuContext context) {
    throw new UnsupportedOperationException(fourier.title());
  }
}
