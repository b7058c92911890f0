package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.cpu.machine.Processor;
import dev.fuselage.internal.cpu.schedule.LoopBody;
import dev.fuselage.internal.cpu.schedule.SumOrder;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Memo;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A producer and a fold, with the steps that take their terms in. Each is made when first needed.
 */
public final class Accumulation {
  private static final Memo<List<Object>, Accumulation> KNOWN = new Memo<>(1024);

  /** Gives some outputs, and then the fields of a term. */
  final LoopBody producer;

  final Combiner combiner;
  final int fields;

  /** The producer's inputs and outputs, which are a loop's first operands. */
  final int given;

  /** Whether the order of the terms shows in the bits of a total. */
  final boolean rounds;

  /** Whether its order is that of a matrix product. */
  private final boolean isProduct;

  /** The bits that no further term changes, for {@code any} and {@code all}; or -1. */
  final int absorbing;

  // A lost race only builds one again.
  private volatile @Nullable LoopBody step;
  private volatile @Nullable LoopBody ringStep;
  private volatile @Nullable LoopBody scanStep;
  private volatile @Nullable LoopBody firstStep;
  private volatile @Nullable Accumulation ofTerms;

  private Accumulation(ScalarFunction producer, Combiner combiner, boolean isProduct) {
    this.producer = LoopBody.of(producer);
    this.combiner = combiner;
    this.fields = combiner.types().size();
    this.given = this.producer.operandCount() - fields;
    this.isProduct = isProduct;
    boolean anyRounds = false;
    for (Instruction instruction : combiner.function().instructions()) {
      Operation operation = instruction.operation();
      anyRounds |=
          instruction.type().isFloat()
              && !instruction.isLeaf()
              && !(operation == Primitive.MIN
                  || operation == Primitive.MAX
                  || operation == Primitive.SELECT);
    }
    this.rounds = anyRounds;
    Operation only =
        combiner.function().cost() == 1
            ? combiner.function().instructions().getLast().operation()
            : null;
    boolean isLogic = combiner.types().equals(List.of(ScalarType.BOOL));
    this.absorbing =
        isLogic && only == Primitive.OR ? 1 : isLogic && only == Primitive.AND ? 0 : -1;
  }

  public static Accumulation of(ScalarFunction producer, Combiner combiner) {
    // Plain Java has a new function each time, which the memo would only keep alive.
    return producer.hasEffect() || combiner.function().hasEffect()
        ? new Accumulation(producer, combiner, false)
        : KNOWN.get(
            List.of(producer, combiner.function(), combiner.identity(), combiner.associative()),
            () -> new Accumulation(producer, combiner, false));
  }

  /** Sums of the products of two inputs, as a matrix product has them or else as any sum does. */
  public static Accumulation ofProducts(ScalarType type, boolean asMatrixProduct) {
    List<ScalarType> pair = List.of(type, type);
    Combiner sum =
        new Combiner(
            ScalarFunction.of(pair, (_, x) -> List.of(x.get(0).add(x.get(1)))), List.of(0L));
    Accumulation products =
        new Accumulation(
            ScalarFunction.of(pair, (_, x) -> List.of(x.get(0).mul(x.get(1)))),
            sum,
            asMatrixProduct);
    if (asMatrixProduct && Processor.HAS_FMA) {
      products.step =
          LoopBody.ofStep(
              ScalarFunction.of(
                  List.of(type, type, type), (_, x) -> List.of(x.get(0).fma(x.get(1), x.get(2)))),
              1);
    }
    return products;
  }

  /** The fold whose results are the totals themselves. */
  public Fold plainFold() {
    return Fold.of(combiner);
  }

  /** The order to keep for so many terms, if it rounds. */
  SumOrder orderFor(long terms) {
    return isProduct
        ? SumOrder.OF_PRODUCTS
        : SumOrder.ofFloats(
            terms,
            !combiner.types().contains(ScalarType.F32)
                && !combiner.types().contains(ScalarType.F16));
  }

  /** Whether the producer is worth running inside the loop over the terms. */
  boolean fuses() {
    return isProduct
        || producer.isIdentity
        || (producer.function.isPlainArithmetic() && step().isLight());
  }

  /** The same fold of terms that are stored. */
  Accumulation ofStoredTerms() {
    Accumulation known = producer.isIdentity && given == fields ? this : ofTerms;
    if (known == null) {
      ScalarFunction identity = ScalarFunction.identity(combiner.types());
      known = isProduct ? new Accumulation(identity, combiner, true) : of(identity, combiner);
      ofTerms = known;
    }
    return known;
  }

  /** Takes the producer's inputs and the totals, and gives its outputs and the next totals. */
  LoopBody step() {
    LoopBody known = step;
    if (known == null) {
      known = LoopBody.ofStep(build(true, 1), fields);
      step = known;
    }
    return known;
  }

  /** Takes four slots of a ring and the totals, and adds the slots to those in pairs. */
  LoopBody ringStep() {
    LoopBody known = ringStep;
    if (known == null) {
      FunctionBuilder builder = new FunctionBuilder();
      BinaryOperator<List<Value>> combine =
          (a, b) -> builder.inline(combiner.function(), Lists.concat(a, b));
      Supplier<List<Value>> next = () -> builder.parameters(combiner.types());
      List<Value> slots =
          combine.apply(
              combine.apply(next.get(), next.get()), combine.apply(next.get(), next.get()));
      known = LoopBody.ofStep(builder.build(combine.apply(next.get(), slots)), fields);
      ringStep = known;
    }
    return known;
  }

  /** As {@link #step}, with the next totals as outputs too. */
  LoopBody scanStep() {
    LoopBody known = scanStep;
    if (known == null) {
      known = LoopBody.ofStep(build(true, 2), fields);
      scanStep = known;
    }
    return known;
  }

  /** The map that does for a line's first term what {@link #scanStep} does for the others. */
  LoopBody firstScanStep() {
    LoopBody known = firstStep;
    if (known == null) {
      known = LoopBody.of(build(false, 2));
      firstStep = known;
    }
    return known;
  }

  private ScalarFunction build(boolean hasTotals, int copies) {
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> results =
        new ArrayList<>(
            builder.inline(producer.function, builder.parameters(producer.function.parameters())));
    List<Value> term = results.subList(results.size() - fields, results.size());
    List<Value> next =
        hasTotals
            ? builder.inline(
                combiner.function(), Lists.concat(builder.parameters(combiner.types()), term))
            : List.copyOf(term);
    term.clear();
    for (int copy = 0; copy < copies; copy++) {
      results.addAll(next);
    }
    return builder.build(results);
  }
}
