package dev.fuselage.internal.transform.algorithm;

import static dev.fuselage.internal.ops.linalg.MatrixCall.adjoint;
import static dev.fuselage.internal.transform.algorithm.Matrices.transposed;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.ops.linalg.Conditioning;
import dev.fuselage.internal.ops.linalg.MatrixCall;
import dev.fuselage.type.DType;
import java.util.OptionalLong;

/** The pseudoinverse P and least squares, while no singular value crosses the cutoff. */
final class Pseudoinverses {
  /** A singular value may be this many roundings for each row, and still stand for zero. */
  private static final double ROUNDINGS = 10;

  private Pseudoinverses() {}

  static Derivative pseudoinverse(NdArray a, NdArray cutoff, NdArray p) {
    return tangents ->
        Linear.listOf(Linear.map(tangents.getFirst(), da -> tangent(a, cutoff, p, da)));
  }

  /** The tangents of X = PB, of the squared residuals, of the rank and of the singular values. */
  static Derivative leastSquares(NdArray a, NdArray b, NdArray cutoff, NdArray x) {
    return tangents -> {
      NdArray da = tangents.get(0);
      NdArray db = tangents.get(1);
      if (da == null && db == null) {
        return Linear.listOf(null, null, null, null);
      }
      NdArray p = Conditioning.pseudoinverse(a, cutoff.squeeze(-2, -1));
      NdArray dx =
          Linear.sum(
              Linear.map(da, d -> tangent(a, cutoff, p, d).matmul(b)), Linear.map(db, p::matmul));
      // At the minimum, moving X changes the residuals' length no further.
      NdArray shift = Linear.sum(db, Linear.map(da, d -> d.matmul(x).neg()));
      NdArray ofSquares =
          Linear.real(Matrices.diagonalOfProduct(adjoint(b.sub(a.matmul(x))), shift)).mul(2);
      return Linear.listOf(dx, ofSquares, null, Linear.map(da, d -> ofSingularValues(a, d)));
    };
  }

  private static NdArray ofSingularValues(NdArray a, NdArray da) {
    SingularFactors svd = SingularFactors.of(a);
    return SingularFactors.ofValues(svd.u(), da.matmul(svd.v()));
  }

  /** Products are ordered for a tall matrix, so that none is larger than it. */
  private static NdArray tangent(NdArray a, NdArray cutoff, NdArray p, NdArray da) {
    if (a.shape(-2) < a.shape(-1)) {
      return adjoint(tangent(adjoint(a), cutoff, adjoint(p), adjoint(da)));
    }
    return dropsOnlyZeros(a, cutoff) ? atExactRank(a, p, da) : truncated(a, cutoff, da);
  }

  private static boolean dropsOnlyZeros(NdArray a, NdArray cutoff) {
    OptionalLong bits = ArrayHandle.of(cutoff).constantBits();
    return bits.isPresent()
        && (cutoff.dtype() == DType.FLOAT32
                ? Float.intBitsToFloat((int) bits.getAsLong())
                : Double.longBitsToDouble(bits.getAsLong()))
            <= ROUNDINGS * (double) a.shape(-2) * MatrixCall.epsilon(a.dtype());
  }

  /** Golub and Pereyra, 1973. It needs no singular vectors, so it can be differentiated again. */
  private static NdArray atExactRank(NdArray a, NdArray p, NdArray da) {
    NdArray within = p.matmul(da);
    NdArray outside = adjoint(da).sub(adjoint(da).matmul(a).matmul(p));
    NdArray ofNullSpace = adjoint(within).sub(p.matmul(a).matmul(adjoint(within)));
    return ofNullSpace.sub(within).matmul(p).add(p.matmul(adjoint(p)).matmul(outside));
  }

  /** Values that are dropped but not zero still turn the vectors of those that are kept. */
  private static NdArray truncated(NdArray a, NdArray cutoff, NdArray da) {
    SingularFactors svd = SingularFactors.of(a);
    NdArray values = svd.values();
    NdArray isKept = values.greater(Matrices.rows(values, 0, 1).mul(cutoff));
    NdArray inverses = Nd.where(isKept, values.reciprocal(), 0);
    NdArray isSplit = isKept.notEqual(transposed(isKept));
    NdArray products = inverses.mul(transposed(inverses));
    NdArray byGaps = transposed(inverses).sub(inverses).div(transposed(values).sub(values));
    NdArray bySums = transposed(inverses).add(inverses).div(transposed(values).add(values));
    NdArray moved = da.matmul(svd.v());
    NdArray between = adjoint(svd.u()).matmul(moved);
    NdArray within =
        between
            .add(adjoint(between))
            .mul(Nd.where(isSplit, byGaps, products.neg()))
            .sub(between.sub(adjoint(between)).mul(Nd.where(isSplit, bySums, products)))
            .mul(0.5);
    NdArray outside = adjoint(moved.sub(svd.u().matmul(between))).mul(inverses.square());
    return svd.v().matmul(within.matmul(adjoint(svd.u())).add(outside));
  }
}
