package dev.fuselage.internal.cpu.machine;

import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.incubator.vector.VectorShape;

/** What this machine's vector unit can do. Loading the Vector API is put off until it is needed. */
public final class Simd {
  private static final boolean AVAILABLE =
      ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
  private static final AtomicBoolean ABSENCE_LOGGED = new AtomicBoolean();

  /** The Vector API has no shorter species. */
  private static final int SHORTEST = 64;

  private Simd() {}

  private static final class Machine {
    static final int BITS = Math.min(VectorShape.preferredShape().vectorBitSize(), 512);

    /** Before AVX-512, x86 cannot convert between longs and floats. */
    static final boolean CONVERTS_LONGS =
        BITS == 512 || "aarch64".equals(System.getProperty("os.arch"));
  }

  /** {@code wanted}, or scalar code if the JVM was started without the Vector API. */
  public static Tier permitted(Tier wanted) {
    if (!AVAILABLE && wanted != Tier.NEVER && !ABSENCE_LOGGED.getAndSet(true)) {
      System.getLogger("dev.fuselage")
          .log(
              System.Logger.Level.INFO,
              "Fuselage runs without SIMD; for full speed, start Java with --add-modules"
                  + " jdk.incubator.vector");
    }
    return AVAILABLE ? wanted : Tier.NEVER;
  }

  /** The width of a vector, or 0 without the Vector API. */
  public static int bitSize() {
    return AVAILABLE ? Machine.BITS : 0;
  }

  /** The lanes in a vector of each of these types, or 1 if the narrowest would have no species. */
  public static int lanesOf(Set<ScalarType> types) {
    int widest = Byte.SIZE;
    int narrowest = Long.SIZE;
    for (ScalarType type : types) {
      if (type != ScalarType.BOOL) {
        widest = Math.max(widest, type.bitSize());
        narrowest = Math.min(narrowest, type.bitSize());
      }
    }
    int lanes = bitSize() / widest;
    return lanes * narrowest >= SHORTEST ? lanes : 1;
  }

  /** Whether a primitive has a vector form, from operands of one type to a result of another. */
  public static boolean has(Primitive primitive, ScalarType operand, ScalarType result) {
    return switch (primitive) {
      case CONVERT -> converts(operand, result);
      case REM, MUL_HIGH -> false;
      case DIV -> result.isFloat();
      default -> true;
    };
  }

  /** Whether shuffles take every so-many-th element sooner than a copy to a tile does. */
  public static boolean loadsStrided(ScalarType type, long step) {
    // Wider elements are too few in a vector to repay a shuffle of each of several.
    return type != ScalarType.BOOL
        && (step == -1
            || (step > 1
                && step <= Tuning.LONGEST_CONSTANT_STEP
                && type.byteSize() * step <= Long.BYTES));
  }

  /** The vector operations of a load at such a step: for each run a load, a shuffle and a blend. */
  public static int weightOfLoad(int step) {
    return step == 0 || step == 1 ? 1 : 3 * Math.abs(step) - 1;
  }

  public static boolean converts(ScalarType from, ScalarType to) {
    if (from == ScalarType.F16 || to == ScalarType.F16) {
      return false;
    }
    if (from.isFloat() != to.isFloat() && (from == ScalarType.I64 || to == ScalarType.I64)) {
      return AVAILABLE && Machine.CONVERTS_LONGS;
    }
    int ratio = Math.max(from.byteSize(), to.byteSize()) / Math.min(from.byteSize(), to.byteSize());
    return ratio <= 2 || bitSize() / ratio >= SHORTEST;
  }
}
