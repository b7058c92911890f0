package dev.fuselage.internal.cpu.matmul;

import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Settings;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * The kernels for one type, and the choice between them.
 *
 * <p>Vector code is far slower than scalar code until C2 has compiled it. So products start on the
 * scalar kernel, which has the same tiles and the same bits, while a thread warms the other.
 */
final class Kernels {
  /** A product with fewer multiply-adds, together with all before it, starts no warm-up. */
  private static final long WORTH_WARMING = 1 << 22;

  private static final int WARMING_DEPTH = 64;
  private static final long LONGEST_WARMING_NANOS = 20_000_000_000L;

  private static final Kernels SCALAR_F32 = new Kernels(ScalarType.F32, new ScalarFloatKernel(16));
  private static final Kernels SCALAR_F64 = new Kernels(ScalarType.F64, new ScalarDoubleKernel(16));

  private final ScalarType type;
  private final ScalarKernel scalar;
  private final MicroKernel vector;
  private final AtomicBoolean isWarming = new AtomicBoolean();
  private volatile MicroKernel fastest;

  /** Only a hint, so a lost update does no harm. */
  private double workSoFar;

  /** Loaded only where the incubator module is present. */
  private static final class Simd {
    static final Kernels F32 = of(ScalarType.F32, new VectorFloatKernel());
    static final Kernels F64 = of(ScalarType.F64, new VectorDoubleKernel());

    private static Kernels of(ScalarType type, MicroKernel vector) {
      int columns = vector.columns();
      return new Kernels(
          type,
          type == ScalarType.F32 ? new ScalarFloatKernel(columns) : new ScalarDoubleKernel(columns),
          vector);
    }
  }

  private Kernels(ScalarType type, ScalarKernel scalar) {
    this(type, scalar, scalar);
    isWarming.set(true);
  }

  private Kernels(ScalarType type, ScalarKernel scalar, MicroKernel vector) {
    this.type = type;
    this.scalar = scalar;
    this.vector = vector;
    fastest = "always".equalsIgnoreCase(Settings.get("SIMD")) ? vector : scalar;
  }

  static Kernels of(ScalarType type, boolean simd) {
    if (simd) {
      return type == ScalarType.F32 ? Simd.F32 : Simd.F64;
    }
    return type == ScalarType.F32 ? SCALAR_F32 : SCALAR_F64;
  }

  ScalarKernel scalar() {
    return scalar;
  }

  MicroKernel fastest() {
    return fastest;
  }

  /** Announces some multiply-adds. */
  void expect(double work) {
    workSoFar += work;
    if (workSoFar >= WORTH_WARMING && !isWarming.getAndSet(true)) {
      Thread.ofPlatform()
          .name("fuselage-matmul-warm-up")
          .daemon()
          .inheritInheritableThreadLocals(false)
          .start(this::warmUp);
    }
  }

  /** Only a clock can tell when C2 is done. Where it never is, the scalar kernel stays. */
  private void warmUp() {
    Object zeros =
        JavaArrays.allocate(
            type, Math.max(MicroKernel.ROWS * MicroKernel.DEPTH, WARMING_DEPTH * vector.columns()));
    long start = System.nanoTime();
    for (int round = 0; System.nanoTime() - start < LONGEST_WARMING_NANOS; round++) {
      if (leastNanos(vector, zeros) < leastNanos(scalar, zeros)) {
        fastest = vector;
        return;
      }
      if (round > 100) {
        LockSupport.parkNanos(round * 50_000L); // by now the compiler needs the core more
      }
    }
  }

  private static long leastNanos(MicroKernel kernel, Object zeros) {
    long least = Long.MAX_VALUE;
    for (int call = 0; call < 8; call++) {
      long start = System.nanoTime();
      kernel.addProduct(WARMING_DEPTH, zeros, 0, zeros, 0, zeros, 0);
      least = Math.min(least, System.nanoTime() - start);
    }
    return least;
  }
}
