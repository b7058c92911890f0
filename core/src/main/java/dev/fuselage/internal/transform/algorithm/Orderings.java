package dev.fuselage.internal.transform.algorithm;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.ops.order.Sorting;
import java.util.List;

/** Sorting moves each element's tangent with it. Equal elements keep their order. */
public final class Orderings {
  private Orderings() {}

  public static Derivative of(Algorithm.Ordering ordering, List<NdArray> operands, NdArray result) {
    NdArray rows = operands.getFirst();
    NdArray sources =
        switch (ordering) {
          case Algorithm.Sort _ -> Sorting.argsort(rows, -1);
          case Algorithm.Select _ ->
              Sorting.pick(Sorting.argsort(rows, -1), operands.getLast(), -1);
          case Algorithm.Partition _ -> positionsIn(rows, result);
          case Algorithm.Argsort _, Algorithm.ArgsortBy _ ->
              throw new IllegalArgumentException("positions are integers, and have no tangent");
        };
    return tangents -> Linear.listOf(Sorting.pick(Linear.only(tangents), sources, -1));
  }

  /** For each element of rows that were shuffled, where the one of its rank is in the originals. */
  static NdArray positionsIn(NdArray rows, NdArray shuffled) {
    NdArray ranks = Sorting.argsort(Sorting.argsort(shuffled, -1), -1);
    return Sorting.pick(Sorting.argsort(rows, -1), ranks, -1);
  }
}
