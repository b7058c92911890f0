package dev.fuselage.internal.ops.linalg;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.LinalgException;
import dev.fuselage.internal.memory.Shapes;
import java.util.List;

/** Products of many matrices, in the order that takes the fewest multiplications. */
public final class Chains {
  private Chains() {}

  /** By repeated squaring. */
  public static NdArray power(NdArray a, long exponent) {
    long order = MatrixCall.square(a).shape(-1);
    if (exponent == 0) {
      return Nd.eye(a.dtype(), order, order, 0).on(a.device()).broadcastTo(a.shape()).copy();
    }
    NdArray square = exponent < 0 ? Systems.inverse(a) : a.copy();
    long rest = Math.abs(exponent);
    for (; (rest & 1) == 0; rest >>>= 1) {
      square = square.matmul(square);
    }
    NdArray product = square;
    for (rest >>>= 1; rest != 0; rest >>>= 1) {
      square = square.matmul(square);
      product = (rest & 1) == 0 ? product : product.matmul(square);
    }
    return product;
  }

  /** The first and the last may be vectors. */
  public static NdArray product(List<NdArray> factors) {
    int count = factors.size();
    if (count < 2) {
      throw new IllegalArgumentException("a product needs at least 2 arrays, not " + count);
    }
    double[] sides = new double[count + 1];
    for (int i = 0; i < count && count > 2; i++) {
      NdArray factor = factors.get(i);
      boolean isVector = factor.ndim() == 1 && (i == 0 || i == count - 1);
      if (factor.ndim() != 2 && !isVector) {
        throw new LinalgException(
            "factor %d must have 2 axes, but its shape is %s"
                .formatted(i, Shapes.format(factor.shape())));
      }
      sides[i] = isVector && i == 0 ? 1 : (double) factor.shape(0);
      sides[i + 1] = isVector && i > 0 ? 1 : (double) factor.shape(-1);
    }
    return product(factors, cheapestCuts(sides), 0, count - 1);
  }

  /** For each run of factors, the last of its left part. */
  private static int[][] cheapestCuts(double[] sides) {
    int count = sides.length - 1;
    double[][] costs = new double[count][count];
    int[][] cuts = new int[count][count];
    for (int first = count - 2; first >= 0; first--) {
      for (int last = first + 1; last < count; last++) {
        costs[first][last] = Double.POSITIVE_INFINITY;
        for (int cut = first; cut < last; cut++) {
          double cost =
              costs[first][cut]
                  + costs[cut + 1][last]
                  + sides[first] * sides[cut + 1] * sides[last + 1];
          if (cost < costs[first][last]) {
            costs[first][last] = cost;
            cuts[first][last] = cut;
          }
        }
      }
    }
    return cuts;
  }

  private static NdArray product(List<NdArray> factors, int[][] cuts, int first, int last) {
    if (first == last) {
      return factors.get(first);
    }
    int cut = cuts[first][last];
    return product(factors, cuts, first, cut).dot(product(factors, cuts, cut + 1, last));
  }
}
