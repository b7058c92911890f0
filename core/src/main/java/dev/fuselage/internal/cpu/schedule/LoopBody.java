package dev.fuselage.internal.cpu.schedule;

import dev.fuselage.internal.cpu.emit.VectorNeeds;
import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.loop.LoopNest;
import dev.fuselage.internal.loop.Stepping;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function, what scheduling knows of it, and its pipelines so far. They hang on the function
 * itself, because a look-up in a cache takes longer than a small loop. A lost race only repeats
 * that.
 */
public final class LoopBody {
  public final ScalarFunction function;

  /** How many of its last parameters and results are totals. */
  public final int totalCount;

  public final int inputCount;

  /** Of the inputs, then the outputs, then the totals. */
  public final ScalarType[] types;

  /** Whether each result is the parameter of the same number. */
  public final boolean isIdentity;

  /** For one element, in additions. */
  public final int work;

  final int choices;
  private final BitSet changingTables;
  private volatile @Nullable Vectorised vectorised;
  private volatile Variant[] variants = {};

  /**
   * The function for vectors.
   *
   * @param isLight whether it is one stage, which finishes every lane
   */
  private record Vectorised(ScalarFunction function, int lanes, boolean isLight) {}

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Variant(Stepping[] operands, int terms, Pipeline pipeline) {}

  /** With {@code changingTables} those that it writes, and all that share memory with them. */
  public LoopBody(ScalarFunction function, int totalCount, BitSet changingTables) {
    this.function = function;
    this.totalCount = totalCount;
    this.inputCount = function.parameters().size() - totalCount;
    this.types =
        Lists.concat(function.parameters().subList(0, inputCount), function.resultTypes())
            .toArray(new ScalarType[0]);
    this.isIdentity = function.isIdentity();
    this.changingTables = changingTables;
    int selects = 0;
    for (Instruction instruction : function.instructions()) {
      selects += instruction.operation() == Primitive.SELECT ? 1 : 0;
    }
    this.choices = selects;
    int total = 1 + function.cost();
    for (int i = 0; i < types.length - totalCount; i++) {
      total +=
          (i < inputCount ? Tuning.LOAD_WORK : Tuning.STORE_WORK)
              * types[i].byteSize()
              / Long.BYTES;
    }
    this.work = function.loops() ? Math.max(total, Tuning.LOOP_WORK) : total;
  }

  /** The body of a map whose tables do not share memory. */
  public static LoopBody of(ScalarFunction function) {
    if (function.attachment() instanceof LoopBody known) {
      return known;
    }
    LoopBody body =
        new LoopBody(function, 0, function.writes() ? function.writtenTables() : new BitSet(0));
    function.attach(body);
    return body;
  }

  /** The body that takes a term into some totals. */
  public static LoopBody ofStep(ScalarFunction function, int totalCount) {
    return new LoopBody(function, totalCount, new BitSet(0));
  }

  public int operandCount() {
    return types.length;
  }

  public int resultCount() {
    return types.length - inputCount;
  }

  /** Whether it is a short run of plain arithmetic, which is one stage that takes many rows. */
  public boolean isLight() {
    return vectorised().isLight;
  }

  /** The lanes in its vectors, or 1 if it will run as scalar code. */
  public int lanes(Tier tier) {
    return tier == Tier.NEVER ? 1 : vectorised().lanes;
  }

  /** Its code for operands that move so. The array is not changed afterwards. */
  public Pipeline pipeline(Stepping[] operands, int terms) {
    Variant[] known = variants;
    for (Variant variant : known) {
      if (variant.terms == terms && areEqual(variant.operands, operands)) {
        return variant.pipeline;
      }
    }
    LoopNest nest = new LoopNest(function, List.of(operands), totalCount, terms);
    boolean takesVectors = nest.hasVectorSteps(Simd::loadsStrided) && (nest.isMap() || isLight());
    LoopNest chosen = takesVectors ? nest.with(vectorised().function) : nest;
    Pipeline pipeline =
        takesVectors && !isLight()
            ? Pipeline.of(chosen, changingTables)
            : Pipeline.ofOneStage(chosen);
    Variant[] more = Arrays.copyOf(known, known.length + 1);
    more[known.length] = new Variant(operands, terms, pipeline);
    variants = more;
    return pipeline;
  }

  private Vectorised vectorised() {
    Vectorised known = vectorised;
    if (known == null) {
      ScalarFunction rewritten = Rewriting.forVectors(function);
      VectorNeeds needs = VectorNeeds.of(rewritten);
      boolean isLight =
          rewritten.isPlainArithmetic()
              && needs.weight() <= Tuning.STAGE_WEIGHT
              && (needs.lanes() > 1 || Simd.bitSize() == 0);
      // The stages of a heavy map choose their own lanes, of which doubles have the fewest.
      int heavyLanes = totalCount == 0 ? Math.max(Simd.bitSize() / Double.SIZE, 1) : 1;
      known = new Vectorised(rewritten, isLight ? needs.lanes() : heavyLanes, isLight);
      vectorised = known;
    }
    return known;
  }

  private static boolean areEqual(Stepping[] a, Stepping[] b) {
    for (int i = 0; i < a.length; i++) {
      if (!a[i].equals(b[i])) {
        return false;
      }
    }
    return true;
  }
}
