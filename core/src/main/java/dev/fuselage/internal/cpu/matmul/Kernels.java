package dev.fuselage.internal.cpu.matmul;

import dev.fuselage.internal.cpu.jit.Contest;
import dev.fuselage.internal.cpu.jit.Promotion;
import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The scalar and the vector kernel of one tile, and the choice between them.
 *
 * <p>Vector code is far slower than scalar code until C2 has compiled it. So products start on the
 * scalar kernel, which gives the same bits, while the other is warmed.
 */
public final class Kernels {
  /** A multiply-add with its loads, in additions. */
  private static final int TERM_WORK = 2;

  private static final int WARMING_DEPTH = 24;

  private static final int SCALAR_COLUMNS = 8;
  private static final Map<RegisterTile, Kernels> KNOWN = new ConcurrentHashMap<>();

  private final RegisterTile tile;
  private final MicroKernel scalar;
  private final Promotion promotion = new Promotion();
  private volatile @Nullable MicroKernel vector;

  private Kernels(RegisterTile tile) {
    this.tile = tile;
    this.scalar = KernelWriter.compile(tile.scalar());
  }

  /** The widest tile that the registers hold, unless a result of so few columns would waste it. */
  public static Kernels of(ScalarType type, long columns, Tier tier) {
    int lanes = tier != Tier.NEVER ? Simd.bitSize() / type.bitSize() : 1;
    if (lanes < 2) {
      return KNOWN.computeIfAbsent(new RegisterTile(type, SCALAR_COLUMNS, 1, 2), Kernels::new);
    }
    int registers = lanes * type.bitSize() == 512 ? 4 : 2; // AVX-512 has twice the registers
    while (registers > 1 && columns <= (long) lanes * registers / 2) {
      registers /= 2;
    }
    return KNOWN.computeIfAbsent(
        new RegisterTile(type, lanes * registers, lanes, registers), Kernels::new);
  }

  public RegisterTile tile() {
    return tile;
  }

  public MicroKernel fastest(Tier tier) {
    return promotion.isWon() || (tier == Tier.ALWAYS && tile.lanes() > 1) ? vector() : scalar;
  }

  /** Announces some multiply-adds. */
  public void expect(double terms) {
    if (tile.lanes() > 1 && promotion.isDueAfter((long) (terms * TERM_WORK))) {
      promotion.start(new OnZeros());
    }
  }

  private MicroKernel vector() {
    MicroKernel known = vector;
    return known != null ? known : compileVector();
  }

  private synchronized MicroKernel compileVector() {
    if (vector == null) {
      vector = KernelWriter.compile(tile);
    }
    return vector;
  }

  private final class OnZeros implements Contest {
    private final Object zeros = JavaArrays.allocate(tile.type(), WARMING_DEPTH * tile.columns());

    @Override
    public void runScalar() {
      run(scalar, WARMING_DEPTH);
    }

    @Override
    public void runVector() {
      run(vector(), WARMING_DEPTH);
    }

    @Override
    public void callVector() {
      run(vector(), 0);
    }

    private void run(MicroKernel kernel, int depth) {
      kernel.pack(depth, zeros, 0, 0, zeros, 0);
      kernel.multiplyAdd(depth, zeros, 0, 0, zeros, 0, zeros, 0, 0, zeros, 0, 0);
    }
  }
}
