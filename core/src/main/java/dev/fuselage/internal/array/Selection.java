package dev.fuselage.internal.array;

import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The values where a mask holds, not yet gathered. Element-wise work on a selection is done on all
 * the values and selected afterwards, and a reduction skips the others, so often none is ever
 * built.
 *
 * @param tally shared by the selections made from this one
 */
record Selection(View mask, List<View> values, Tally tally) {
  private static final ScalarFunction BOTH =
      ScalarFunction.of(
          List.of(ScalarType.BOOL, ScalarType.BOOL), (f, x) -> List.of(x.get(0).and(x.get(1))));

  static Selection of(View mask, List<View> values) {
    return new Selection(mask, values, new Tally(mask));
  }

  static Selection of(Definition.Filter filter, long count) {
    return new Selection(filter.mask(), filter.values(), new Tally(filter.mask(), count));
  }

  long[] shape() {
    return mask.layout().shape();
  }

  boolean isSymbolic() {
    boolean any = mask.node().isSymbolic();
    for (View value : values) {
      any |= value.node().isSymbolic();
    }
    return any;
  }

  /**
   * Whether both select alike. Traced selections cannot be counted and built, so there a mask that
   * is written out twice, as in {@code a[a > 0] = b[a > 0]}, counts as one.
   */
  boolean hasMaskOf(Selection other) {
    return mask.equals(other.mask) || (mask.node().isSymbolic() && areAlike(mask, other.mask));
  }

  /** Whether two views are the same element-wise expression of the same arrays. */
  private static boolean areAlike(View one, View other) {
    Set<List<Node>> met = new HashSet<>();
    Deque<List<View>> pairs = new ArrayDeque<>(List.of(List.of(one, other)));
    while (pairs.poll() instanceof List<View> pair) {
      View a = pair.getFirst();
      View b = pair.getLast();
      if (a.type() != b.type() || !a.layout().equals(b.layout())) {
        return false;
      }
      if (a.node().equals(b.node()) || !met.add(List.of(a.node(), b.node()))) {
        continue;
      }
      Definition left = a.node().definition();
      Definition right = b.node().definition();
      if (left instanceof Definition.Map x
          && right instanceof Definition.Map y
          && x.function().equals(y.function())
          && x.space().equals(y.space())
          && x.tables().equals(y.tables())) {
        for (int i = 0; i < x.operands().size(); i++) {
          pairs.add(List.of(x.operands().get(i), y.operands().get(i)));
        }
      } else if (!(left instanceof Definition.Constant && left.equals(right))) {
        return false;
      }
    }
    return true;
  }

  long count(Backend backend) {
    return tally.count(backend);
  }

  /** The selection of those values for which another selection by the same mask is true. */
  Selection narrow(Selection keep) {
    return of(apply(BOTH, List.of(mask, keep.values.getFirst()), List.of()).getFirst(), values);
  }

  /** The selection of {@code function} of operands that have the mask's shape. */
  Selection map(ScalarFunction function, List<View> operands, List<View> tables) {
    if (!function.hasEffect() && !function.usesTables() && !function.loops()) {
      return new Selection(mask, apply(function, operands, tables), tally);
    }
    // The values left out may be just those on which the function fails or never ends.
    ScalarFunction guarded =
        withMask(
            function.parameters(),
            (f, x) -> f.inline(function, x.subList(1, x.size()), x.getFirst(), table -> table));
    return new Selection(mask, apply(guarded, masked(operands), tables), tally);
  }

  /** Operands of the mask's shape, with the combiner's identity wherever the mask is false. */
  List<View> orIdentity(List<View> operands, Combiner combiner) {
    ScalarFunction function =
        withMask(
            combiner.types(),
            (f, x) -> {
              List<Value> results = new ArrayList<>();
              for (int i = 1; i < x.size(); i++) {
                results.add(
                    x.getFirst()
                        .select(
                            x.get(i), f.fromBits(x.get(i).type(), combiner.identity().get(i - 1))));
              }
              return results;
            });
    return apply(function, masked(operands), List.of());
  }

  private List<View> masked(List<View> operands) {
    return Stream.concat(Stream.of(mask), operands.stream()).toList();
  }

  private static ScalarFunction withMask(List<ScalarType> parameters, ScalarFunction.Body body) {
    return ScalarFunction.of(
        Stream.concat(Stream.of(ScalarType.BOOL), parameters.stream()).toList(), body);
  }

  static List<View> apply(ScalarFunction function, List<View> operands, List<View> tables) {
    Layout space = Layout.dense(operands.getFirst().layout().shape(), 1);
    Definition map = new Definition.Map(space, function, operands, tables);
    return new Node(Element.of(function.resultTypes()), space.size(), map).fields(space.shape());
  }
}
