package dev.fuselage.internal.cpu.machine;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** What the JVM has found the processor able to do. */
public final class Processor {
  /** Without the instruction, {@link Math#fma} works in {@code BigDecimal}. */
  public static final boolean HAS_FMA = hasFma();

  private Processor() {}

  /** Asking the JVM takes tens of milliseconds, and every processor with wide vectors has it. */
  private static boolean hasFma() {
    if (Simd.bitSize() > 128 || ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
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
}
