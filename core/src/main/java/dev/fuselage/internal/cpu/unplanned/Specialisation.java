package dev.fuselage.internal.cpu.unplanned;

import static dev.fuselage.internal.cpu.code.LoopNest.DEPTH;

import dev.fuselage.internal.cpu.Grain;
import dev.fuselage.internal.cpu.code.LoopNest;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The code for all parts of one {@link Key}, in two forms that give the same bits: a scalar nest,
 * and rows on SIMD lanes. Each is made when a leg first suits it.
 */
final class Specialisation {
  /** A row of fewer lanes is all tail. */
  private static final int SHORTEST_ROW = 8;

  /** From this many lanes, vectors repay a call for each row. */
  private static final int LONG_ROW = 32;

  /** Vectors repay passing through tiles for more arithmetic than this, in additions. */
  private static final int COSTLY = 32;

  private final ScalarFunction function;
  private final int[] leaders;
  private final Tier tier;

  /** The counters that either form uses. */
  final int[] counters;

  /** The work for one step, in additions. */
  final int work;

  /** Whether its arithmetic outweighs its accesses. */
  final boolean isCostly;

  private volatile @Nullable LegCode nest;
  private volatile @Nullable RowCode rows;

  /** All that the code depends on. */
  static final class Key {
    private final BitSet outcomes;
    private final int[] leaders;
    private final int[] motions;

    Key(Part part) {
      this.outcomes = part.facts.outcomes();
      this.leaders = Streams.leaders(part);
      this.motions = new int[leaders.length + part.key.tableCount() + 1];
      for (int access = 0; access < leaders.length; access++) {
        motions[access] = part.pace(access).ordinal();
      }
      for (int table = 0; table < part.key.tableCount(); table++) {
        motions[leaders.length + table] = part.key.isChanging(table) ? 1 : 0;
      }
      motions[motions.length - 1] = part.laneAxis;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key that
          && outcomes.equals(that.outcomes)
          && Arrays.equals(leaders, that.leaders)
          && Arrays.equals(motions, that.motions);
    }

    @Override
    public int hashCode() {
      return 31 * outcomes.hashCode() + Arrays.hashCode(motions);
    }
  }

  Specialisation(Part part, Key key, Tier tier) {
    this.function = LegFunction.forNest(part);
    this.leaders = key.leaders;
    this.tier = tier;
    BitSet used = RowCode.usedParameters(function);
    int first = DEPTH + sharedCount(part);
    this.counters =
        IntStream.range(0, part.body.rank + leaders.length)
            .filter(
                counter ->
                    used.get(first + counter * Leg.PER_COUNTER)
                        || (counter >= part.body.rank
                            && leaders[counter - part.body.rank] != Streams.NONE))
            .toArray();
    int cost = costOfLane(function);
    this.work = Grain.work(cost, function.tableAccesses().size(), function.loops());
    this.isCostly = cost > COSTLY;
  }

  /** Whether its parts have nothing to do, as the edges of many a stencil have not. */
  boolean isEmpty() {
    return !function.hasEffect();
  }

  /** The better form for a leg of one of its parts. */
  LegCode codeFor(Part part, Leg leg) {
    int lanes = leg.extent(Leg.LANES);
    if (lanes >= SHORTEST_ROW && (isCostly || streamsAll(part))) {
      RowCode code = rows(part);
      if (isCostly || code.sharesCalls() || lanes >= LONG_ROW) {
        return code;
      }
    }
    return nest(part);
  }

  private boolean streamsAll(Part part) {
    for (int access = 0; access < leaders.length; access++) {
      if (leaders[access] == Streams.NONE && part.pace(access) != Pace.ABSENT) {
        return false;
      }
    }
    return true;
  }

  private RowCode rows(Part part) {
    RowCode known = rows;
    if (known == null) {
      known = new RowCode(part, LegFunction.forRows(part, leaders), tier);
      rows = known;
    }
    return known;
  }

  private LegCode nest(Part part) {
    LegCode known = nest;
    if (known == null) {
      known =
          LoopNest.of(function, sharedCount(part)) instanceof LoopNest code
              ? (leg, call) -> run(code, leg, call)
              : rows(part);
      nest = known;
    }
    return known;
  }

  private static void run(LoopNest code, Leg leg, Call call) {
    code.run(
        call.forNests(),
        call.numbers,
        leg.counters,
        leg.extent(Leg.PLANES),
        leg.extent(Leg.ROWS),
        leg.extent(Leg.LANES));
  }

  private static int sharedCount(Part part) {
    return part.body.scalarCount + part.key.tableCount();
  }

  /** The cost of the arithmetic that differs from lane to lane, but for that of array indices. */
  private static int costOfLane(ScalarFunction function) {
    BitSet varying = new BitSet();
    long cost = 0;
    for (int i = 0; i < function.instructions().size(); i++) {
      Instruction instruction = function.instruction(i);
      Operation operation = instruction.operation();
      if (operation instanceof Operation.Guarded
          || (operation instanceof Operation.Parameter(int index) && index == Leg.LANES)
          || instruction.inputs().stream().anyMatch(varying::get)) {
        varying.set(i);
        cost += operation instanceof Operation.TableAccess ? -1 : instruction.cost();
      }
    }
    return Math.clamp(cost, 0, function.cost());
  }
}
