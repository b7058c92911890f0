package dev.fuselage.internal.cpu.fft;

import dev.fuselage.internal.cpu.jit.Contest;
import dev.fuselage.internal.cpu.jit.Promotion;
import dev.fuselage.internal.cpu.machine.Tier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Vector code that is generated when first wanted, and used once it has beaten scalar code. */
final class VectorCode {
  /** Less than a point costs, so that scalar code is compiled before a trial floods the JIT. */
  private static final int POINT_WORK = 4;

  private final Supplier<RunCode> writer;
  private final Supplier<Contest> contest;
  private final Promotion promotion = new Promotion();
  private volatile @Nullable RunCode code;

  VectorCode(Supplier<RunCode> writer, Supplier<Contest> contest) {
    this.writer = writer;
    this.contest = contest;
  }

  /** Announces work on some points, and tells whether this should do it. */
  boolean isReady(Tier tier, long points) {
    if (tier == Tier.NEVER) {
      return false;
    }
    if (tier == Tier.ALWAYS || promotion.isWon()) {
      return true;
    }
    if (promotion.isDueAfter(points * POINT_WORK)) {
      promotion.start(contest.get());
    }
    return false;
  }

  RunCode get() {
    RunCode known = code;
    return known != null ? known : compile();
  }

  private synchronized RunCode compile() {
    if (code == null) {
      code = writer.get();
    }
    return code;
  }
}
