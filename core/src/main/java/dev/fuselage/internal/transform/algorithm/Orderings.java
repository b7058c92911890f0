package dev.fuselage.internal.transform.algorithm;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.ops.order.Sorting;
import java.util.List;

/** Sorting moves each element's tangent with it. Equal elements keep their order. */
public final class Orderings {
  private Orderings() {}

  public static Derivative of(Algorithm.Ordering ordering, List<NdArray> operands, NdArray result) {
    NdArray order = Sorting.argsort(operands.getFirst(), -1);
    NdArray sources =
        switch (ordering) {
          case Algorithm.Sort _ -> order;
          case Algorithm.Select _ -> Sorting.pick(order, operands.getLast(), -1);
          // The order between the chosen ranks is any, so each element is found by its own rank.
          case Algorithm.Partition _ ->
              Sorting.pick(order, Sorting.argsort(Sorting.argsort(result, -1), -1), -1);
          case Algorithm.Argsort _, Algorithm.ArgsortBy _ ->
              throw new IllegalArgumentException("positions are integers, and have no tangent");
        };
    return tangents -> Linear.listOf(Sorting.pick(Linear.only(tangents), sources, -1));
  }
}
