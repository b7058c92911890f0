package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.gpu.internal.code.IndexBody;
import dev.fuselage.gpu.internal.code.KernelWriter;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses how to write to computed places, so that the result is as if in C order. */
final class Scatters {
  /** Up to this many values, one work-item is quicker than several launches. */
  private static final long MOST_IN_ORDER = 256;

  /** Values for each bin of a group's own copy, below which clearing and merging it do not pay. */
  private static final long VALUES_PER_BIN = 16;

  private static final long HISTOGRAM_BYTES = 16 << 10;
  private static final long GROUPS_PER_UNIT = 8;
  private static final long BATCH = 8;

  private Scatters() {}

  static void add(Recipe recipe, Kernel.Scatter scatter) {
    Producer producer = scatter.producer();
    long size = producer.space().size();
    Access target = scatter.writes().getFirst();
    if (size <= MOST_IN_ORDER) {
      IndexBody each = new IndexBody(scatter.storingInto(scatter.writes()), 0, List.of());
      recipe.add(
          recipe
              .newKernel(1, size)
              .pass("SIZE", size)
              .body("apply", each)
              .finish(Skeleton.IN_ORDER, 1));
    } else if (!(scatter.combiner() instanceof Combiner combiner
        && suitsAtomics(recipe, scatter, combiner))) {
      SortedScatter.add(recipe, scatter);
    } else if (updateOf(combiner) == AtomicUpdate.ADD
        && target.layout().isDense(target.type().byteSize())
        && target.end() - target.start() <= Math.min(HISTOGRAM_BYTES, recipe.localBytes())
        && size >= VALUES_PER_BIN * target.layout().size()) {
      addHistogram(recipe, producer, target);
    } else {
      List<Access> tables = Lists.concat(producer.tables(), scatter.writes());
      Maps.add(
          recipe,
          new Producer(producer.space(), updating(producer, combiner), producer.inputs(), tables),
          List.of());
    }
  }

  private static boolean suitsAtomics(Recipe recipe, Kernel.Scatter scatter, Combiner combiner) {
    Access target = scatter.writes().getFirst();
    int size = target.type().byteSize();
    return combiner.commutes()
        && scatter.writes().size() == 1
        && recipe.isAligned(target)
        && (size == Integer.BYTES || (size == Long.BYTES && recipe.device().hasInt64Atomics()));
  }

  private static void addHistogram(Recipe recipe, Producer producer, Access target) {
    ScalarType type = target.type();
    ScalarType word = type.isFloat() ? type : type.unsigned();
    ScalarFunction binning =
        ScalarFunction.of(
            producer.function().parameters(),
            (f, x) -> {
              List<Value> results = f.inline(producer.function(), x);
              Value offset = results.getFirst();
              return List.of(
                  offset.ge(0),
                  offset.to(ScalarType.U32).div(type.byteSize()),
                  results.get(1).to(word));
            });
    long size = producer.space().size();
    long bins = target.layout().size();
    int group = recipe.groupSize();
    long groups =
        Math.clamp(
            size / Math.max(group, VALUES_PER_BIN * bins),
            1,
            GROUPS_PER_UNIT * recipe.device().computeUnits());
    KernelWriter kernel = recipe.newKernel(group, size);
    recipe.add(
        kernel
            .define("Amount", kernel.typeName(word))
            .define("CAPACITY", Math.min(HISTOGRAM_BYTES, recipe.localBytes()) / type.byteSize())
            .batch(BATCH, binning)
            .define("add_to_local", "LOCAL_ADD_" + word)
            .define(
                "add_to_global",
                type.isFloat() ? "GLOBAL_ADD_" + type : "atomic" + type.bitSize() + "_ADD")
            .point("TARGET", target, word)
            .pass("SIZE", size)
            .pass("BINS", bins)
            .tuple(binning.resultTypes())
            .body(
                "produce",
                new IndexBody(
                    new Producer(producer.space(), binning, producer.inputs(), producer.tables()),
                    0,
                    List.of()))
            .finish(Skeleton.HISTOGRAM, groups));
  }

  /** Combines by the atomic operation that the combiner is, or else by compare-and-swap. */
  private static ScalarFunction updating(Producer producer, Combiner combiner) {
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> results =
        builder.inline(producer.function(), builder.parameters(producer.function().parameters()));
    Value offset = results.get(0);
    Value value = results.get(1);
    int table = producer.tables().size();
    if (updateOf(combiner) instanceof AtomicUpdate update) {
      builder.atomic(offset.ge(0), table, offset, update, value);
    } else {
      builder.loop(
          offset.ge(0),
          List.of(value.like(0)),
          (active, guess) -> {
            Value old = guess.getFirst();
            Value combined =
                builder
                    .inline(combiner.function(), List.of(old, value), active, own -> own)
                    .getFirst();
            Value seen =
                builder.atomic(active, table, offset, AtomicUpdate.COMPARE_AND_SWAP, old, combined);
            return new FunctionBuilder.Next(seen.bits().ne(old.bits()), List.of(seen));
          });
    }
    return builder.build(List.of());
  }

  private static @Nullable AtomicUpdate updateOf(Combiner combiner) {
    ScalarFunction function = combiner.function();
    Instruction result = function.instruction(function.results().getFirst());
    Set<Operation> operands =
        result.inputs().stream()
            .map(input -> function.instruction(input).operation())
            .collect(Collectors.toSet());
    if (function.hasEffect()
        || !operands.equals(Set.of(new Operation.Parameter(0), new Operation.Parameter(1)))) {
      return null;
    }
    return switch (result.operation()) {
      case Primitive.ADD -> AtomicUpdate.ADD;
      case Primitive.MIN -> AtomicUpdate.MIN;
      case Primitive.MAX -> AtomicUpdate.MAX;
      case Primitive.AND -> AtomicUpdate.AND;
      case Primitive.OR -> AtomicUpdate.OR;
      case Primitive.XOR -> AtomicUpdate.XOR;
      default -> null;
    };
  }
}
