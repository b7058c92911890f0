package dev.fuselage;

import dev.fuselage.internal.ops.Polynomials;
import java.util.List;

/**
 * What dividing one polynomial by another gives.
 *
 * {@snippet :
 * PolynomialDivision result = Nd.polydiv(Nd.array(new int[] {1, 3, 5}), Nd.array(new int[] {1, 1}));
 * assert result.quotient().format().equals("[1. 2.]") && result.remainder().toDouble() == 3;
 * }
 */
public final class PolynomialDivision {
  private final List<NdArray> parts;

  PolynomialDivision(NdArray dividend, NdArray divisor) {
    this.parts = Polynomials.divide(dividend, divisor);
  }

  /** The quotient's coefficients. */
  public NdArray quotient() {
    return parts.getFirst();
  }

  /**
   * The remainder's coefficients. Outside a {@link Program}, leading ones within 1e-8 of zero are
   * dropped.
   */
  public NdArray remainder() {
    return parts.getLast();
  }
}
