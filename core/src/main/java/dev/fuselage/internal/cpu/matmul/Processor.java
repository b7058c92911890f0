package dev.fuselage.internal.cpu.matmul;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import jdk.incubator.vector.VectorShape;

/** What the JVM has found the processor able to do. */
public final class Processor {
  /** Without the instruction, {@link Math#fma} works in {@code BigDecimal}. */
  public static final boolean HAS_FMA = hasFma();

  private Processor() {}

  /** Asking the JVM takes tens of milliseconds, and every processor with wide vectors has it. */
  private static boolean hasFma() {
    if (vectorBits() > 128 || ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
      return true;
    }
    try {
      return Boolean.parseBoolean(
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
              .getVMOption("UseFMA")
              .getValue());
    } catch (IllegalArgumentException notHotSpot) {
      return true;
    }
  }

  static int vectorBits() {
    return ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()
        ? 0
        : Math.min(VectorShape.preferredShape().vectorBitSize(), 512);
  }
}
