package dev.fuselage.internal.transform.algorithm;

import static java.util.Objects.requireNonNull;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.ops.ComplexParts;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Arithmetic on derivatives, where null stands for zeros. */
public final class Linear {
  private Linear() {}

  static List<@Nullable NdArray> listOf(@Nullable NdArray... terms) {
    return Arrays.<@Nullable NdArray>asList(terms);
  }

  /** The first of a list in which no other can be given. */
  static NdArray only(List<? extends @Nullable NdArray> terms) {
    return requireNonNull(terms.getFirst());
  }

  static @Nullable NdArray map(@Nullable NdArray term, UnaryOperator<NdArray> linear) {
    return term == null ? null : linear.apply(term);
  }

  /** The sum of terms of which at least one is given. */
  static NdArray sum(@Nullable NdArray... terms) {
    NdArray sum = null;
    for (NdArray term : terms) {
      if (term != null) {
        sum = sum == null ? term : sum.add(term);
      }
    }
    return requireNonNull(sum);
  }

  static NdArray orZeros(@Nullable NdArray term, NdArray like) {
    return term != null ? term : zerosLike(like);
  }

  static NdArray zerosLike(NdArray like) {
    return Nd.zeros(like.dtype()).broadcastTo(like.shape());
  }

  /** Clears NaN where a term is known to be zero. Other values stay, for second derivatives. */
  public static NdArray zeroForNaN(NdArray term, NdArray isZero) {
    return Nd.where(term.isnan().logicalAnd(isZero), 0, term);
  }

  public static NdArray conjugate(NdArray numbers) {
    return numbers.dtype().isComplex() ? numbers.conj() : numbers;
  }

  static NdArray real(NdArray numbers) {
    return numbers.dtype().isComplex() ? numbers.real() : numbers;
  }

  /** The complex numbers with these imaginary parts. */
  static NdArray timesI(NdArray reals) {
    return ComplexParts.join(reals.dtype().promote(DType.COMPLEX64), zerosLike(reals), reals);
  }
}
