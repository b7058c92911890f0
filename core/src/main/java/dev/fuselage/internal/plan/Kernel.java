package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One pass over memory: the unit that a back end compiles and runs. */
public sealed interface Kernel {

  List<Access> reads();

  List<Access> writes();

  /** A number above those of all the slots that it reads and writes. */
  default int firstFreeSlot() {
    return slots().stream().mapToInt(slot -> slot + 1).max().orElse(0);
  }

  /** The slots that it touches, which may be very few of the schedule's. */
  default Set<Integer> slots() {
    Set<Integer> slots = new HashSet<>();
    for (Access access : Lists.concat(reads(), writes())) {
      slots.add(access.slot());
    }
    return slots;
  }

  /** A kernel that loops over a producer's shape. */
  sealed interface Fused extends Kernel {
    Producer producer();

    @Override
    default List<Access> reads() {
      return producer().reads();
    }
  }

  /**
   * Stores the function's first results in {@code outputs}, and reduces the rest. Indices are
   * visited in any order.
   */
  record Loop(Producer producer, List<Access> outputs, @Nullable Reduction reduction)
      implements Fused {
    /** A part or a rearrangement of this loop, which leaves any reduced axes as they are. */
    public Loop relaid(UnaryOperator<Layout> change) {
      return new Loop(
          producer.relaid(change),
          Access.relaid(outputs, change),
          reduction == null
              ? null
              : new Reduction(
                  reduction.axes(), reduction.fold(), Access.relaid(reduction.outputs(), change)));
    }

    @Override
    public List<Access> writes() {
      List<Access> writes = new ArrayList<>(outputs);
      if (reduction != null) {
        writes.addAll(reduction.outputs());
      }
      return writes;
    }
  }

  /**
   * A fold with a commutative combiner along some axes of a loop.
   *
   * @param outputs have the loop's shape, with an extent of 1 on each of the axes
   */
  record Reduction(long axes, Fold fold, List<Access> outputs) {
    /** The loop that stores the totals of no elements: the finished identity. */
    public Loop ofNothing() {
      List<Input> inputs = new ArrayList<>();
      for (long bits : Lists.concat(fold.combiner().identity(), fold.counts())) {
        inputs.add(new Input.Scalar(fold.finish().parameters().get(inputs.size()), bits));
      }
      Layout space = Layout.dense(outputs.getFirst().layout().shape(), 1);
      return new Loop(new Producer(space, fold.finish(), inputs, List.of()), outputs, null);
    }
  }

  /**
   * Folds the function's results in order along an axis.
   *
   * @param lastOnly whether only the last of each line is stored, with an extent of 1 on the axis
   */
  record Scan(Producer producer, int axis, Fold fold, boolean lastOnly, List<Access> writes)
      implements Fused {}

  /** Where the function's first result holds, appends the others to the 1-d outputs, in C order. */
  record Filter(Producer producer, List<Access> writes) implements Fused {
    /** For when the outputs' length turns out wrong. */
    public static IllegalStateException maskChanged() {
      return new IllegalStateException(
          "a mask selects another number of elements than when it was counted: wrapped memory that"
              + " it reads was changed from outside; call eval() on the selection before changing"
              + " it");
    }
  }

  /**
   * The function's first result is a byte offset from the start of each 1-d output, or negative to
   * skip. The others are written there, or combined with what is there, as if in C order.
   */
  record Scatter(Producer producer, @Nullable Combiner combiner, List<Access> writes)
      implements Fused {
    /**
     * The loop that does this to {@code targets} with plain loads and stores, if it runs in order.
     */
    public Producer storingInto(List<Access> targets) {
      return new Producer(
          producer.space(),
          storing(producer.function(), combiner, producer.tables().size()),
          producer.inputs(),
          Lists.concat(producer.tables(), targets));
    }

    /** The function of that loop, whose targets are the tables from {@code firstTable}. */
    public static ScalarFunction storing(
        ScalarFunction function, @Nullable Combiner combiner, int firstTable) {
      FunctionBuilder builder = new FunctionBuilder();
      List<Value> results = builder.inline(function, builder.parameters(function.parameters()));
      Value offset = results.getFirst();
      Value wanted = offset.ge(0);
      List<Value> values = results.subList(1, results.size());

      if (combiner != null) {
        List<Value> old = new ArrayList<>();
        for (Value value : values) {
          old.add(builder.load(wanted, firstTable + old.size(), value.type(), offset));
        }
        values =
            builder.inline(combiner.function(), Lists.concat(old, values), wanted, table -> table);
      }
      for (int i = 0; i < values.size(); i++) {
        builder.store(wanted, firstTable + i, offset, values.get(i));
      }
      return builder.build(List.of());
    }
  }

  /**
   * The function has no results, and adds atomically to the one of its tables that is the target.
   */
  record AddAt(Producer producer, Access target) implements Fused {
    @Override
    public List<Access> writes() {
      return List.of(target);
    }
  }

  /** An algorithm, with an output for each field of each of its results, which are dense. */
  record Call(Algorithm algorithm, List<Access> reads, List<Access> writes) implements Kernel {
    public Call(Algorithm algorithm, List<Access> reads, Access output) {
      this(algorithm, reads, List.of(output));
    }

    /** The first output, which for most algorithms is the only one. */
    public Access output() {
      return writes.getFirst();
    }

    public boolean storesNothing() {
      return writes.stream().allMatch(write -> write.layout().size() == 0);
    }
  }

  /**
   * Loops that a back end runs together, a few rows at a time, so that those rows stay in its
   * cache. The planner itself makes none.
   *
   * @param writtenBytes the size of each slot that they write
   * @param local the element of each slot that only these loops use, and that the schedule does not
   *     allocate
   */
  record Banded(List<Loop> loops, Map<Integer, Long> writtenBytes, Map<Integer, Element> local)
      implements Kernel {
    @Override
    public List<Access> reads() {
      List<Access> reads = new ArrayList<>();
      Set<Integer> written = new HashSet<>();
      for (Loop loop : loops) {
        for (Access read : loop.reads()) {
          if (!written.contains(read.slot())) {
            reads.add(read);
          }
        }
        loop.writes().forEach(write -> written.add(write.slot()));
      }
      return reads;
    }

    @Override
    public List<Access> writes() {
      List<Access> writes = new ArrayList<>();
      loops.forEach(loop -> writes.addAll(loop.writes()));
      writes.removeIf(write -> local.containsKey(write.slot()));
      return writes;
    }
  }
}
