package dev.fuselage.internal.math.special;

import static dev.fuselage.internal.math.Floats.atMost;
import static dev.fuselage.internal.math.Floats.epsilon;

import dev.fuselage.internal.scalar.FunctionBuilder.Next;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * The continued fraction F with {@code betainc(a, b, x) = x^a y^b / (beta(a, b) F)}, in the form of
 * DiDonato and Morris, whose terms take the lead as given and so do not cancel. Its denominator m
 * and the numerator before that are
 *
 * <pre>
 * m + m (b - m) x / (a + 2m - 1) + (a + m) (lead + 1 + m (1 + y)) / (a + 2m + 1)
 * (a + m - 1) (a + b + m - 1) m (b - m) x^2 / (a + 2m - 1)^2
 * </pre>
 *
 * With an infinite a it is Legendre's fraction for the upper incomplete gamma function.
 */
final class TailFraction {
  /** Where {@link Tails} uses it, it takes a hundred or so at worst. */
  private static final int MOST_TERMS = 400;

  private TailFraction() {}

  /** The fraction, except where it is {@code unwanted}. */
  static Value of(Position at, Value unwanted) {
    Value lead = unwanted.select(at.a().like(Double.NaN), at.lead());
    return Routines.call(
        "tail_fraction",
        x -> evaluate(x.get(0), x.get(1), x.get(2), x.get(3), x.get(4)),
        at.a(),
        at.x(),
        at.y(),
        at.bx(),
        lead);
  }

  /** Steed's method, which sums the changes from each convergent to the next. NaN stops it. */
  private static Value evaluate(Value a, Value x, Value y, Value bx, Value lead) {
    // Each a + k is scaled to whole + k * unit, so that a may be infinite.
    Value one = a.like(1);
    Value whole = atMost(a, 1);
    Value unit = atMost(one.div(a), 1);
    Value firstShare = one.div(whole.add(unit));
    Value first = whole.mul(firstShare).mul(lead.add(1));
    return a.builder()
        .loop(
            first.isNaN().not(),
            List.of(first, one.neg(), a.like(0), firstShare, one),
            (_, state) -> {
              Value share = state.get(3);
              Value m = state.get(4);
              Value nextShare = one.div(m.add(m).add(1).fma(unit, whole));
              Value ratio = m.sub(1).fma(unit, whole).mul(share);
              Value reciprocal = unit.mul(share);
              Value spread = m.neg().fma(x, bx).mul(m);
              Value numerator = ratio.mul(spread).mul(ratio.fma(x, bx.mul(reciprocal)));
              Value denominator =
                  m.fma(unit, whole)
                      .mul(nextShare)
                      .fma(m.fma(y.add(1), lead.add(1)), spread.fma(reciprocal, m));

              Value quotient = one.div(numerator.fma(state.get(2), denominator));
              Value change = state.get(1).mul(numerator.mul(quotient)).neg();
              Value sum = state.get(0).add(change);
              Value again = change.abs().gt(sum.mul(epsilon(a) / 8)).and(m.lt(MOST_TERMS));
              return new Next(
                  again, List.of(sum, change.mul(quotient), quotient, nextShare, m.add(1)));
            })
        .getFirst();
  }
}
