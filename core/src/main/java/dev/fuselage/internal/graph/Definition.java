package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How a node's elements come about. Results are in C order, and each field has one view. */
public sealed interface Definition {

  /** What it reads. */
  default List<View> reads() {
    return List.of();
  }

  /** Those of its reads in which it computes byte offsets, so that their strides are fixed. */
  default List<View> tables() {
    return List.of();
  }

  /** Whether computing it may fail, or runs code that could not be compiled. */
  default boolean hasEffect() {
    return false;
  }

  /** The same work on other views, each of the type and shape of the one that it replaces. */
  default Definition redirected(UnaryOperator<View> to) {
    UnaryOperator<List<View>> each = views -> views.stream().map(to).toList();
    return switch (this) {
      case Source _ -> this;
      case Map it -> new Map(it.space, it.function, each.apply(it.operands), each.apply(it.tables));
      case Reduce it ->
          new Reduce(each.apply(it.operands), it.axes, it.fold, each.apply(it.tables));
      case Scan it -> new Scan(each.apply(it.operands), it.axis, it.fold, each.apply(it.tables));
      case Filter it -> new Filter(to.apply(it.mask), each.apply(it.values));
      case Scatter it ->
          new Scatter(
              each.apply(it.initial), to.apply(it.offsets), each.apply(it.values), it.combiner);
      case AddAt it ->
          new AddAt(
              it.space,
              it.function,
              it.transpose,
              each.apply(it.operands),
              each.apply(it.tables),
              to.apply(it.zeros));
      case Assemble it ->
          new Assemble(
              it.pieces.stream()
                  .map(piece -> new Piece(each.apply(piece.values), piece.places))
                  .toList());
      case Call it -> new Call(it.algorithm, each.apply(it.reads), it.outputs);
    };
  }

  /** Elements that need no other node to be computed. */
  sealed interface Source extends Definition {}

  /** They are in memory. */
  record Stored(Buffer buffer) implements Source {}

  /**
   * They were in memory, and a write has changed some since: they are those of {@code next}, with
   * the saved ones put back.
   */
  record Overwritten(Node next, Undo undo) implements Source {}

  /** Every element is the same scalar. */
  record Constant(long bits) implements Source {}

  /** Every element is its own position, as an I64. */
  record Positions() implements Source {}

  /** They will be an argument of a traced function. */
  record Argument(int index) implements Source {}

  /**
   * Each element is a function of the operands' elements at the same index.
   *
   * @param operands each of this shape
   * @param tables read at offsets that the function computes, from the view's first element
   */
  record Map(Layout space, ScalarFunction function, List<View> operands, List<View> tables)
      implements Definition {
    @Override
    public List<View> reads() {
      return joined(operands, tables);
    }

    @Override
    public boolean hasEffect() {
      return function.hasEffect();
    }
  }

  /**
   * Combines the tuples along some axes.
   *
   * @param axes a bit for each; a combiner that does not commute takes one axis, which is not empty
   * @param tables what a combiner that does not commute loads from
   */
  record Reduce(List<View> operands, long axes, Fold fold, List<View> tables)
      implements Definition {
    public Reduce(List<View> operands, long axes, Fold fold) {
      this(operands, axes, fold, List.of());
    }

    @Override
    public List<View> reads() {
      return joined(operands, tables);
    }

    @Override
    public boolean hasEffect() {
      return fold.hasEffect();
    }
  }

  /** Combines each tuple with all those before it along an axis. */
  record Scan(List<View> operands, int axis, Fold fold, List<View> tables) implements Definition {
    @Override
    public List<View> reads() {
      return joined(operands, tables);
    }

    @Override
    public boolean hasEffect() {
      return fold.hasEffect();
    }
  }

  /** The values where a mask holds. The node's size is their count, which was computed before. */
  record Filter(View mask, List<View> values) implements Definition {
    @Override
    public List<View> reads() {
      return joined(List.of(mask), values);
    }
  }

  /**
   * The initial elements, then values written over or combined with them in C order.
   *
   * @param offsets I64 byte offsets of elements, all in range; a negative one is skipped
   */
  record Scatter(List<View> initial, View offsets, List<View> values, @Nullable Combiner combiner)
      implements Definition {
    @Override
    public List<View> reads() {
      return joined(initial, joined(List.of(offsets), values));
    }

    @Override
    public boolean hasEffect() {
      return combiner != null && combiner.function().hasEffect();
    }
  }

  /**
   * Zeros, to which a function with no results adds at each index of a space: a scatter with any
   * number of values for an index. It is the transpose of a map that loads from a table.
   *
   * @param function loads as a map's does. The table after the last is the node, which it only adds
   *     to, by atomic operations
   * @param transpose is for derivatives, and never runs here. It loads from that last table, and
   *     returns the sum of the amounts times the elements that they would be added to. Unlike the
   *     function, it has no loops that run backwards, which would be very slow to reverse again
   * @param zeros a 1-d constant as long as the node, of float32 or float64
   */
  record AddAt(
      Layout space,
      ScalarFunction function,
      ScalarFunction transpose,
      List<View> operands,
      List<View> tables,
      View zeros)
      implements Definition {
    @Override
    public List<View> reads() {
      return joined(joined(operands, tables), List.of(zeros));
    }

    @Override
    public boolean hasEffect() {
      return true;
    }
  }

  /** Pieces that together cover the node. Where they overlap, the later one wins. */
  record Assemble(List<Piece> pieces) implements Definition {
    @Override
    public List<View> reads() {
      List<View> reads = new ArrayList<>();
      for (Piece piece : pieces) {
        reads.addAll(piece.values());
      }
      return reads;
    }
  }

  /** Values of one shape, and for each of them its place in the node being made. */
  record Piece(List<View> values, List<Layout> places) {}

  /** Where a call leaves one field of one of its results, in its node. */
  record Output(ScalarType type, Layout place) {}

  /** The results of an algorithm on stored operands. Together they cover the node. */
  record Call(Algorithm algorithm, List<View> reads, List<Output> outputs) implements Definition {
    @Override
    public boolean hasEffect() {
      return algorithm.mayFail();
    }

    /** Whether a back end's short loops have the algorithm, for a result that is not too large. */
    public boolean isShort() {
      if (algorithm instanceof Iteration) {
        return false;
      }
      Layout first = reads.getFirst().layout();
      return algorithm instanceof Algorithm.Matmul
          ? Algorithm.Matmul.isShort(
              outputs.getFirst().place().size(), first.extent(first.rank() - 1))
          : !(algorithm instanceof Algorithm.ArgsortBy)
              && first.size() < Threshold.MIDDLING.value();
    }
  }

  private static List<View> joined(List<View> first, List<View> second) {
    if (second.isEmpty()) {
      return first;
    }
    List<View> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
