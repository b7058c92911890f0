package dev.fuselage.internal.cpu.jit;

import dev.fuselage.internal.cpu.emit.Code;
import dev.fuselage.internal.cpu.emit.GeneratedClass;
import dev.fuselage.internal.cpu.emit.VectorNeeds;
import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.loop.LoopNest;
import dev.fuselage.internal.loop.Ramps;
import dev.fuselage.internal.loop.Stepping;
import dev.fuselage.internal.loop.Unrolling;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A nest's vector code at one unrolling. */
final class VectorForm {
  /** A vector operation takes at least this long on boxes, and far less even on cold memory. */
  private static final int BOXED_NANOS = 5;

  private static final int SLOW_RUNS_IN_A_ROW = 3;

  final Unrolling unrolling;

  /** Whether it is only for many rows, each of a few vectors that run along many terms. */
  private final boolean isForStreams;

  final Promotion promotion = new Promotion();
  private final LoopNest nest;
  private final int weight;
  private volatile @Nullable Code code;

  /** A hint, so threads may lose each other's updates. */
  private int slowRuns;

  private VectorForm(LoopNest nest, Unrolling unrolling, int weight, boolean isForStreams) {
    this.isForStreams = isForStreams;
    this.nest = nest;
    this.unrolling = unrolling;
    this.weight = weight;
  }

  /** The forms of a nest, the widest first. Each takes the lanes that those before it leave. */
  static VectorForm[] allOf(LoopNest nest) {
    if (Simd.bitSize() == 0
        || !GeneratedClass.fitsVectors(nest)
        || !nest.hasVectorSteps(Simd::loadsStrided)) {
      return new VectorForm[0];
    }
    VectorNeeds needs = VectorNeeds.of(Ramps.lower(nest));
    int lanes = needs.lanes();
    if (lanes == 1 || (!nest.isMap() && !Stage.takesRows(nest))) {
      return new VectorForm[0];
    }
    int weight = needs.weight();
    for (Stepping stepping : nest.operands()) {
      weight +=
          stepping.isPosition() || stepping.perLane() == 0
              ? 0
              : Simd.weightOfLoad(stepping.perLane());
    }
    if (weight * Math.max(nest.terms(), 1) > Tuning.MOST_VECTOR_WEIGHT + nest.operands().size()) {
      return new VectorForm[0];
    }
    int copies = copies(nest, lanes, weight);
    List<VectorForm> forms = new ArrayList<>();
    if (nest.isMap()) {
      forms.add(new VectorForm(nest, new Unrolling(1, copies, lanes), weight, false));
      if (copies > Tuning.CHAINS) {
        forms.add(
            new VectorForm(nest, new Unrolling(1, copies / Tuning.CHAINS, lanes), weight, false));
      }
    }
    for (int vectors = copies; vectors >= 1 && !nest.isMap(); vectors /= 2) {
      int streams = streams(nest, vectors, weight);
      if (streams > copies / vectors) {
        forms.add(new VectorForm(nest, new Unrolling(streams, vectors, lanes), weight, true));
      }
      forms.add(
          new VectorForm(nest, new Unrolling(copies / vectors, vectors, lanes), weight, false));
    }
    return forms.toArray(new VectorForm[0]);
  }

  /** Whether it should take the first of these lanes. */
  boolean suits(long rows, long lanes, long terms) {
    return lanes >= unrolling.width()
        && (!isForStreams
            || (rows >= (long) Tuning.STREAMS * unrolling.rows()
                && lanes <= 2L * unrolling.width()
                && terms >= Tuning.SHORTEST_STREAM));
  }

  Code code() {
    Code known = code;
    return known != null ? known : compile();
  }

  /** Notes how long some lanes took, and tells whether the code has likely lost its compilation. */
  boolean seemsBoxed(long nanos, long laneCount) {
    if (nest.function().loops()) {
      return false; // its passes are unknown, and soon get it compiled again
    }
    slowRuns = nanos > laneCount / unrolling.lanes() * weight * BOXED_NANOS ? slowRuns + 1 : 0;
    return slowRuns >= SLOW_RUNS_IN_A_ROW && promotion.mayBeDoubted();
  }

  /** How many vectors go side by side. The JIT itself unrolls a plain map. */
  private static int copies(LoopNest nest, int lanes, int weight) {
    // A ring is best read in one pass. The more lanes a search has, the more loads wait together.
    boolean waitsForMemory =
        nest.totalCount() == 1 || (nest.function().loops() && nest.function().usesTables());
    int most = waitsForMemory ? Tuning.STREAM_WEIGHT : Tuning.STAGE_WEIGHT;
    int unrolled = Math.max(weight, 1) * Math.max(nest.terms(), 1);
    int affordable = Integer.highestOneBit(Math.clamp(most / unrolled, 1, Tuning.CHAINS));
    if (nest.terms() == Stepping.ANY || nest.terms() > 1) {
      return Math.min(
          affordable,
          Integer.highestOneBit(Math.max(Tuning.TOTAL_REGISTERS / nest.totalCount(), 1)));
    }
    if (nest.function().loops() && nest.function().usesTables()) {
      // The lanes of a pass share the checks of each index.
      int light = Integer.highestOneBit(Tuning.STAGE_WEIGHT / Math.max(weight, 1));
      return Math.clamp(
          light, affordable, Math.min(Tuning.TOTAL_REGISTERS, Unrolling.WIDEST / lanes));
    }
    // Eight flags are stored at once.
    boolean storesFewFlags =
        lanes < Byte.SIZE && nest.function().resultTypes().contains(ScalarType.BOOL);
    // Only one long chain makes a stage this heavy, and the processor cannot see past it to the
    // next.
    if (!nest.function().loops()
        && weight > Tuning.STAGE_WEIGHT + nest.operands().size()
        && 2 * (weight - nest.operands().size()) <= Tuning.MOST_VECTOR_WEIGHT) {
      return 2;
    }
    return nest.function().loops()
        ? affordable
        : storesFewFlags ? Math.min(affordable, Byte.SIZE / lanes) : 1;
  }

  /** How many rows a reduction should read side by side, if each of its inputs is a stream. */
  private static int streams(LoopNest nest, int vectors, int weight) {
    int perRow = 0;
    for (Stepping input : nest.operands().subList(0, nest.inputCount())) {
      if (input.perLane() == 0 && input.perTerm() != 0) {
        return 1;
      }
      perRow += input.isPosition() || input.repeats() || input.perTerm() == 0 ? 0 : 1;
    }
    if (nest.terms() != Stepping.ANY || nest.function().results().size() > 1 || perRow == 0) {
      return 1;
    }
    // What the rows share stays in registers too.
    boolean shares = nest.operands().stream().anyMatch(Stepping::repeats);
    int registers = shares ? Tuning.TOTAL_REGISTERS : Tuning.STREAM_REGISTERS;
    int chains = Math.min(registers, Tuning.STREAM_WEIGHT / weight);
    return Math.min(chains / vectors, Tuning.STREAMS / perRow);
  }

  private synchronized Code compile() {
    if (code == null) {
      code = GeneratedClass.compile(nest, unrolling);
    }
    return code;
  }
}
