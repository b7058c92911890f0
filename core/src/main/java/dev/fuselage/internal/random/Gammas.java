package dev.fuselage.internal.random;

import static dev.fuselage.internal.math.MathFunction.EXP;
import static dev.fuselage.internal.math.MathFunction.LOG;

import dev.fuselage.internal.math.special.GammaDraw;
import dev.fuselage.internal.math.special.SpecialFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/** The gamma distribution, and those that are made from it. */
final class Gammas {
  /** Scales an exponent down, so that it is finite for the least positive shape. */
  static final double EXPONENT_SCALE = 0x1p-100;

  private static final Rejection FROM_ONE = new Rejection("gamma", 2, Gammas::attempt);

  private Gammas() {}

  /**
   * The draw {@code base * exp(scaledExponent / EXPONENT_SCALE)}. A shape under 1 gives draws that
   * may underflow, though their ratios do not.
   *
   * @param log the draw's logarithm, which alone has a derivative, and is computed only for that
   */
  private record Factored(Value base, Value scaledExponent, Value isSmall, Value log) {

    /** A draw for a small shape is one for the next shape, times a uniform to its inverse power. */
    static Factored of(Substream stream, Value given) {
      Value shape = given.detached();
      Value isSmall = stream.regime(shape.lt(1));
      Value d = isSmall.select(shape.add(1), shape).sub(1.0 / 3);
      Value base = FROM_ONE.draw(stream, d, Numerals.reciprocal(d.sqrt().mul(3)));
      Value exponent =
          Numerals.log(stream.part(1).uniform()).mul(shape.like(EXPONENT_SCALE).div(shape));
      Value scaled = isSmall.select(exponent, shape.like(0));
      Value log = LOG.apply(base).add(scaled.mul(1 / EXPONENT_SCALE));
      // A shape of 0 always draws 0.
      Value smooth =
          log.gt(Double.NEGATIVE_INFINITY).select(GammaDraw.LOGARITHM.apply(log, given), log);
      return new Factored(base, scaled, isSmall, smooth);
    }
  }

  /** Two independent draws, both divided by one number, and the logarithm of their ratio. */
  private record Pair(Value first, Value second, Value logRatio) {

    static Pair of(Substream stream, Value firstShape, Value secondShape) {
      Factored x = Factored.of(stream.part(1), firstShape);
      Factored y = Factored.of(stream.part(2), secondShape);
      Value lead = x.scaledExponent().sub(y.scaledExponent());
      Value anySmall = x.isSmall().or(y.isSmall());
      Value factor = unscaledExp(lead.abs().neg());
      return new Pair(
          anySmall.and(lead.lt(0)).select(x.base().mul(factor), x.base()),
          anySmall.and(lead.gt(0)).select(y.base().mul(factor), y.base()),
          x.log().sub(y.log()));
    }
  }

  static Value standard(Substream stream, Value shape) {
    Factored draw = Factored.of(stream, shape);
    return draw.isSmall()
        .select(draw.base().mul(unscaledExp(draw.scaledExponent())), draw.base())
        .following(EXP.apply(draw.log()));
  }

  /** The logarithm of a standard draw, times {@link #EXPONENT_SCALE}. */
  static Value scaledLog(Substream stream, Value shape) {
    Factored draw = Factored.of(stream, shape);
    return LOG.apply(draw.base())
        .mul(EXPONENT_SCALE)
        .add(draw.scaledExponent())
        .following(draw.log().mul(EXPONENT_SCALE));
  }

  static Value chisquare(Substream stream, Value freedom) {
    return standard(stream, freedom.mul(0.5)).mul(2);
  }

  static Value beta(Substream stream, Value a, Value b) {
    Pair pair = Pair.of(stream, a, b);
    return pair.first()
        .div(pair.first().add(pair.second()))
        .following(SpecialFunction.EXPIT.apply(pair.logRatio()));
  }

  static Value f(Substream stream, Value numeratorFreedom, Value denominatorFreedom) {
    Pair pair = Pair.of(stream, numeratorFreedom.mul(0.5), denominatorFreedom.mul(0.5));
    Value ratio = pair.first().div(pair.second()).following(EXP.apply(pair.logRatio()));
    return ratio.mul(denominatorFreedom.div(numeratorFreedom));
  }

  static Value studentT(Substream stream, Value freedom) {
    return stream.block().normal().mul(freedom.div(chisquare(stream.part(1), freedom)).sqrt());
  }

  /**
   * One degree of freedom can carry the whole noncentrality, as a shifted normal. With no more than
   * one, it is a central draw with a Poisson number of further pairs of degrees.
   */
  static Value noncentralChisquare(Substream stream, Value freedom, Value noncentrality) {
    Value hasSpare = stream.regime(freedom.gt(1));
    Value counted =
        Unyielding.mark(noncentrality, "a noncentral draw whose df may be 1 or less, in nonc,");
    Value mean = hasSpare.select(freedom.like(0), noncentrality.detached().mul(0.5));
    Value mixed = Counts.poisson(stream.part(2), mean).toDouble().mul(2).add(freedom);
    Value central = chisquare(stream.part(1), hasSpare.select(freedom.sub(1), mixed));
    Value shifted = stream.block().normal().add(noncentrality.sqrt());
    Value sum =
        hasSpare.select(central.add(shifted.mul(shifted)), central.following(central.add(counted)));
    return noncentrality.lt(Double.POSITIVE_INFINITY).select(sum, noncentrality);
  }

  static Value noncentralF(
      Substream stream, Value numeratorFreedom, Value denominatorFreedom, Value noncentrality) {
    return noncentralChisquare(stream.part(1), numeratorFreedom, noncentrality)
        .div(chisquare(stream.part(2), denominatorFreedom))
        .mul(denominatorFreedom.div(numeratorFreedom));
  }

  private static Value unscaledExp(Value scaledExponent) {
    return EXP.apply(scaledExponent.mul(1 / EXPONENT_SCALE));
  }

  /** From Marsaglia and Tsang, "A Simple Method for Generating Gamma Variables". */
  private static Rejection.Candidate attempt(Block block, List<Value> constants) {
    Value d = constants.get(0);
    Value normal = block.normal();
    Value root = normal.mul(constants.get(1)).add(1);
    Value cube = root.mul(root).mul(root);
    Value logChance = Numerals.log(cube).sub(cube.sub(1)).mul(d).add(normal.mul(normal).mul(0.5));
    return new Rejection.Candidate(
        cube.mul(d), root.le(0).or(Numerals.log(block.spareUniform()).gt(logChance)));
  }
}
