package dev.fuselage.internal.random;

import static dev.fuselage.internal.math.MathFunction.ATAN;
import static dev.fuselage.internal.math.MathFunction.EXP;
import static dev.fuselage.internal.math.MathFunction.EXPM1;
import static dev.fuselage.internal.math.MathFunction.TAN;

import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * The continuous distributions that need no gamma draw. Most invert their distribution function.
 */
final class Continuous {
  private static final Rejection VON_MISES =
      new Rejection("von_mises", 2, Continuous::attemptVonMises);

  private Continuous() {}

  static Value cauchy(Substream stream) {
    return cauchyOf(stream.uniform());
  }

  static Value gumbel(Substream stream) {
    return Numerals.log(stream.exponential()).neg();
  }

  static Value laplace(Substream stream) {
    Value signed = stream.uniform().sub(0.5).mul(2);
    return Numerals.log(signed.abs().neg().add(1)).copySign(signed);
  }

  static Value logistic(Substream stream) {
    Value uniform = stream.uniform();
    return Numerals.log(uniform.div(uniform.neg().add(1)));
  }

  static Value pareto(Substream stream, Value a) {
    return EXPM1.apply(stream.exponential().div(a));
  }

  static Value power(Substream stream, Value a) {
    return EXP.apply(Numerals.log(stream.uniform()).div(a));
  }

  static Value rayleigh(Substream stream) {
    return stream.exponential().mul(2).sqrt();
  }

  static Value weibull(Substream stream, Value a) {
    return a.eq(0).select(a, EXP.apply(Numerals.log(stream.exponential()).div(a)));
  }

  static Value triangular(Substream stream, Value left, Value mode, Value right) {
    Value uniform = stream.uniform();
    Value width = right.sub(left);
    Value leftShare = mode.sub(left).div(width);
    Value isLeft = uniform.lt(leftShare);
    Value area =
        isLeft.select(uniform.mul(leftShare), uniform.neg().add(1).mul(right.sub(mode).div(width)));
    Value distance = area.sqrt().mul(width);
    return isLeft.select(left.add(distance), right.sub(distance));
  }

  /**
   * The method of Michael, Schucany and Haas. Its two roots are the mean over and times one ratio,
   * which is found with no subtraction.
   */
  static Value wald(Substream stream, Value mean, Value scale) {
    Block block = stream.block();
    Value z = block.normal().mul(block.normal()).mul(mean.div(scale).mul(0.5));
    Value ratio = z.add(1).add(z.sqrt().mul(z.add(2).sqrt()));
    return block.spareUniform().mul(ratio.add(1)).lt(1).select(mean.mul(ratio), mean.div(ratio));
  }

  /**
   * Best and Fisher's wrapped Cauchy envelope, in the tangent of half the angle. In that form
   * nothing cancels, so it serves every concentration from 0 to infinity.
   */
  static Value vonMises(Substream stream, Value centre, Value concentration) {
    Value sum = concentration.mul(concentration).add(0.25).sqrt().add(concentration);
    Value least = sum.like(0.25).div(sum).add(0.5);
    Value spread = least.div(concentration.mul(2).add(least)).sqrt();
    Value half = ATAN.apply(VON_MISES.draw(stream, least, spread));
    Value angle = half.mul(2).add(centre.rem(centre.like(Math.TAU)));
    Value turns = Numerals.nearest(angle.mul(1 / Math.TAU));
    return angle.sub(turns.mul(Math.TAU)).min(Math.PI).max(-Math.PI);
  }

  private static Rejection.Candidate attemptVonMises(Block block, List<Value> constants) {
    Value cauchy = cauchyOf(block.uniform());
    Value tangent = cauchy.mul(constants.get(1));
    Value c = constants.get(0).mul(cauchy.mul(cauchy).add(1)).div(tangent.mul(tangent).add(1));
    return new Rejection.Candidate(
        tangent, block.secondUniform().gt(c.mul(EXP.apply(c.neg().add(1)))));
  }

  private static Value cauchyOf(Value uniform) {
    return TAN.apply(uniform.sub(0.5).mul(Math.PI));
  }
}
