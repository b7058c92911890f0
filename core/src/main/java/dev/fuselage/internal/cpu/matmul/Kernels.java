package dev.fuselage.internal.cpu.matmul;

import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Settings;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * The scalar and the vector kernel of one tile, and the choice between them.
 *
 * <p>Vector code is far slower than scalar code until C2 has compiled it. So products start on the
 * scalar kernel, which gives the same bits, while a thread warms the other.
 */
final class Kernels {
  /** A product with fewer multiply-adds, together with all before it, starts no warm-up. */
  private static final long WORTH_WARMING = 1 << 22;

  private static final int WARMING_DEPTH = 24;

  /** A busy JIT takes the methods that are called most often first. */
  private static final int EMPTY_CALLS = 400;

  private static final long LONGEST_WARMING_NANOS = 20_000_000_000L;
  private static final int SCALAR_COLUMNS = 8;
  private static final Map<Tile, Kernels> KNOWN = new ConcurrentHashMap<>();

  private final Tile tile;
  private final AtomicBoolean isWarming;
  private volatile MicroKernel fastest;

  /** Only a hint, so a lost update does no harm. */
  private double workSoFar;

  private Kernels(Tile tile) {
    this.tile = tile;
    boolean isSettled = tile.lanes() == 1 || "always".equalsIgnoreCase(Settings.get("SIMD"));
    isWarming = new AtomicBoolean(isSettled);
    fastest = KernelWriter.compile(isSettled ? tile : tile.scalar());
  }

  /** The widest tile that the registers hold, unless a result of so few columns would waste it. */
  static Kernels of(ScalarType type, long columns, boolean simd) {
    int lanes = simd ? Processor.vectorBits() / type.bitSize() : 1;
    if (lanes < 2) {
      return KNOWN.computeIfAbsent(new Tile(type, SCALAR_COLUMNS, 1, 2), Kernels::new);
    }
    int registers = lanes * type.bitSize() == 512 ? 4 : 2; // AVX-512 has twice the registers
    while (registers > 1 && columns <= (long) lanes * registers / 2) {
      registers /= 2;
    }
    return KNOWN.computeIfAbsent(new Tile(type, lanes * registers, lanes, registers), Kernels::new);
  }

  Tile tile() {
    return tile;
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
    MicroKernel scalar = fastest;
    MicroKernel vector = KernelWriter.compile(tile);
    Object zeros = JavaArrays.allocate(tile.type(), WARMING_DEPTH * tile.columns());
    long start = System.nanoTime();
    for (int round = 0; System.nanoTime() - start < LONGEST_WARMING_NANOS; round++) {
      if (leastNanos(vector, zeros) < leastNanos(scalar, zeros)) {
        fastest = vector;
        return;
      }
      if (round > 100) {
        LockSupport.parkNanos(round * 20_000L); // by now the compiler needs the core more
      }
    }
  }

  private static long leastNanos(MicroKernel kernel, Object zeros) {
    long least = Long.MAX_VALUE;
    for (int call = 0; call < 8; call++) {
      long start = System.nanoTime();
      kernel.pack(WARMING_DEPTH, zeros, 0, 0, zeros, 0);
      kernel.multiplyAdd(WARMING_DEPTH, zeros, 0, 0, zeros, 0, 0, zeros, 0, 0);
      least = Math.min(least, System.nanoTime() - start);
      for (int empty = 0; empty < EMPTY_CALLS; empty++) {
        kernel.pack(0, zeros, 0, 0, zeros, 0);
        kernel.multiplyAdd(0, zeros, 0, 0, zeros, 0, 0, zeros, 0, 0);
      }
    }
    return least;
  }
}
