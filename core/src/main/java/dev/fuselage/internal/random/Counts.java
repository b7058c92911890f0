package dev.fuselage.internal.random;

import static dev.fuselage.internal.math.MathFunction.EXP;
import static dev.fuselage.internal.math.MathFunction.LOG1P;
import static dev.fuselage.internal.scalar.ScalarType.F64;
import static dev.fuselage.internal.scalar.ScalarType.I64;

import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * The distributions of counts about a mean. A small mean is met by a search from 0, and a large one
 * by rejection, whose cost does not grow with it.
 */
final class Counts {
  /** The least mean for which the constants of the Poisson and binomial envelopes hold. */
  private static final double LARGE_MEAN = 10;

  /** The rarer outcome of fewer trials, or of a smaller sample, always has a small mean. */
  static final long FEW_TRIALS = (long) (2 * LARGE_MEAN);

  private static final Inversion SMALL_POISSON =
      new Inversion("small_poisson", 1, (k, x) -> x.get(0).mul(Numerals.reciprocal(k.add(1))));

  /** Of the trials and the odds. */
  private static final Inversion SMALL_BINOMIAL =
      new Inversion(
          "small_binomial",
          2,
          (k, x) -> x.get(0).sub(k).mul(x.get(1)).mul(Numerals.reciprocal(k.add(1))));

  /** Of the sizes of the two subsets, and what they leave of the total if they do not overlap. */
  private static final Inversion SMALL_HYPERGEOMETRIC =
      new Inversion(
          "small_hypergeometric",
          3,
          (k, x) -> x.get(0).sub(k).mul(x.get(1).sub(k)).div(x.get(2).add(k.add(1)).mul(k.add(1))));

  private static final Rejection POISSON = new Rejection("poisson", 5, Counts::attemptPoisson);
  private static final Rejection BINOMIAL = new Rejection("binomial", 7, Counts::attemptBinomial);
  private static final Rejection HYPERGEOMETRIC =
      new Rejection("hypergeometric", 7, Counts::attemptHypergeometric);

  private Counts() {}

  /** The sum of two whole floats, which keeps the low digits of a count above 2^53. */
  record Count(Value base, Value offset) {
    Value toLong() {
      return base.to(I64).add(Numerals.toLong(offset));
    }

    Value toDouble() {
      return base.add(offset);
    }

    Count unless(Value isSmall, Value searched) {
      return new Count(isSmall.select(base.like(0), base), isSmall.select(searched, offset));
    }
  }

  /** PTRS, from Hörmann, "The transformed rejection method for generating Poisson variables". */
  static Count poisson(Substream stream, Value mean) {
    Value isSmall = stream.regime(mean.lt(LARGE_MEAN));
    Value searched = SMALL_POISSON.drawWhere(isSmall, stream, EXP.apply(mean.neg()), mean);
    Value b = mean.sqrt().mul(2.53).add(0.931);
    Value a = b.mul(0.02483).sub(0.059);
    // The published envelope falls up to 0.6% short of some probabilities, so it is raised by 1%.
    Value area = b.like(1.1328).div(b.sub(3.4)).add(1.1239).mul(1.01);
    Value height = area.mul(mean.mul(Math.TAU).sqrt());
    Value base = mean.floor();
    Value offset = POISSON.drawWhere(isSmall.not(), stream, a, b, height, mean.sub(base), mean);
    return new Count(base, offset).unless(isSmall, searched);
  }

  /** BTRS, from Hörmann, "The generation of binomial random variates". */
  static Value binomial(Substream stream, Value trials, Value chance) {
    Value isFlipped = chance.gt(0.5);
    Value p = isFlipped.select(chance.neg().add(1), chance);
    Value q = p.neg().add(1);
    Value n = trials.to(F64);
    Value mean = n.mul(p);
    Value isSmall = stream.regime(mean.lt(LARGE_MEAN));

    Value none = EXP.apply(LOG1P.apply(p.neg()).mul(n));
    Value searched = SMALL_BINOMIAL.drawWhere(isSmall, stream, none, n, p.div(q));

    Value deviation = mean.mul(q).sqrt();
    Value b = deviation.mul(2.53).add(1.15);
    Value a = b.mul(0.0248).add(p.mul(0.01)).sub(0.0873);
    Value height = b.like(5.1).div(b).add(2.83).mul(deviation);
    Value base = mean.floor();
    Value fraction = mean.sub(base);
    List<Value> means = List.of(mean, n.sub(mean));
    Value peak = logWeight(means, fraction.add(p).floor().sub(fraction));
    Value offset =
        BINOMIAL.drawWhere(isSmall.not(), stream, a, b, height, fraction, peak, mean, means.get(1));
    Value count = new Count(base, offset).unless(isSmall, searched).toLong();
    return isFlipped.select(trials.sub(count), count);
  }

  /** A Poisson draw whose mean is a gamma draw. */
  static Value negativeBinomial(Substream stream, Value successes, Value chance) {
    Value odds = chance.neg().add(1).div(chance);
    Value mean = Gammas.standard(stream.part(2), successes).mul(odds);
    return poisson(stream.part(1), mean.min(Parameter.GREATEST_POISSON_MEAN)).toLong();
  }

  /** Counts the rarer kind, in the smaller of the sample and the rest. */
  static Value hypergeometric(Substream stream, Value good, Value bad, Value sample) {
    Value rest = good.add(bad).sub(sample);
    Value rarer = good.min(bad);
    Value smaller = sample.min(rest);
    Value count = overlap(stream, rarer.to(F64), smaller.to(F64), good.add(bad).max(1).to(F64));
    Value inSample = rest.lt(sample).select(rarer.sub(count), count);
    return bad.lt(good).select(sample.sub(inSample), inSample);
  }

  /**
   * How many members two random subsets share, of which neither is over half of the total. The
   * envelope is from Stadlober, "The ratio of uniforms approach for generating discrete random
   * variates".
   */
  private static Value overlap(Substream stream, Value first, Value second, Value total) {
    Value mean = first.mul(second).div(total);
    Value isSmall = stream.regime(mean.lt(LARGE_MEAN));
    Value neither = total.sub(first).sub(second);
    Value none = chanceOfNoOverlap(first.min(second), first.max(second), total);
    Value searched = SMALL_HYPERGEOMETRIC.drawWhere(isSmall, stream, none, first, second, neither);

    List<Value> means = List.of(mean, first.sub(mean), neither.add(mean), second.sub(mean));
    Value variance = mean.mul(means.get(2)).div(total.sub(1));
    Value width =
        variance.add(0.5).sqrt().mul(Math.sqrt(8 / Math.E)).add(3 - Math.sqrt(12 / Math.E));
    Value base = mean.floor();
    Value mode = first.add(1).mul(second.add(1)).div(total.add(2)).floor();
    Value offset =
        HYPERGEOMETRIC.drawWhere(
            isSmall.not(),
            stream,
            width,
            mean.sub(base),
            logWeight(means, mode.sub(mean)),
            mean,
            means.get(1),
            means.get(2),
            means.get(3));
    return Numerals.toLong(new Count(base, offset).unless(isSmall, searched).toDouble());
  }

  /** The ratio of two falling factorials of {@code few} factors. */
  private static Value chanceOfNoOverlap(Value few, Value many, Value total) {
    Value outside = total.sub(many);
    Value leading = LOG1P.apply(many.div(total).neg()).mul(few);
    return EXP.apply(leading.add(fall(outside, few)).sub(fall(total, few)));
  }

  /** {@code log(top! / (top - factors)! / top^factors)}. */
  private static Value fall(Value top, Value factors) {
    return Stirling.logWeight(top, factors.neg()).sub(Stirling.logWeight(top, top.like(0)));
  }

  private static Rejection.Candidate attemptPoisson(Block block, List<Value> constants) {
    Value fraction = constants.get(3);
    Hat hat = Hat.of(block, constants, fraction.add(0.43 - 0.5));
    return judge(hat.offset(), fraction, constants.subList(4, 5), hat.logHeight());
  }

  private static Rejection.Candidate attemptBinomial(Block block, List<Value> constants) {
    Value fraction = constants.get(3);
    Hat hat = Hat.of(block, constants, fraction);
    return judge(
        hat.offset(), fraction, constants.subList(5, 7), hat.logHeight().add(constants.get(4)));
  }

  private static Rejection.Candidate attemptHypergeometric(Block block, List<Value> constants) {
    Value fraction = constants.get(1);
    Value distance = block.secondUniform().sub(0.5).mul(constants.get(0)).div(block.uniform());
    return judge(
        Numerals.nearest(distance.add(fraction)),
        fraction,
        constants.subList(3, 7),
        Numerals.log(block.uniform()).mul(2).add(constants.get(2)));
  }

  /** A random point under Hörmann's envelope, whose constants a, b and height lead the list. */
  private record Hat(Value offset, Value logHeight) {
    static Hat of(Block block, List<Value> constants, Value centre) {
      Value b = constants.get(1);
      Value centred = block.uniform().sub(0.5);
      Value inverse = Numerals.reciprocal(centred.abs().neg().add(0.5));
      Value pole = constants.get(0).mul(inverse);
      Value height = block.secondUniform().mul(constants.get(2)).div(pole.mul(inverse).add(b));
      return new Hat(
          Numerals.nearest(pole.mul(2).add(b).mul(centred).add(centre)), Numerals.log(height));
    }
  }

  /** Accepts a point at this height if no cell is negative, and it lies under their weight. */
  private static Rejection.Candidate judge(
      Value offset, Value fraction, List<Value> means, Value logHeight) {
    Value excess = offset.sub(fraction);
    Value isRejected = logHeight.gt(logWeight(means, excess));
    for (int cell = 0; cell < means.size(); cell++) {
      isRejected = isRejected.or(means.get(cell).add(excessOf(cell, excess)).lt(-0.5));
    }
    return new Rejection.Candidate(offset, isRejected);
  }

  /**
   * The logarithm of a probability, but for a constant. All three distributions are those of
   * independent Poisson cells given their sums: one cell, a pair, or a table of two by two.
   */
  private static Value logWeight(List<Value> means, Value excess) {
    Value sum = Stirling.logWeight(means.getFirst(), excess);
    for (int cell = 1; cell < means.size(); cell++) {
      sum = sum.add(Stirling.logWeight(means.get(cell), excessOf(cell, excess)));
    }
    return sum;
  }

  /** What one cell gains, its neighbours lose. */
  private static Value excessOf(int cell, Value excess) {
    return cell % 2 == 0 ? excess : excess.neg();
  }
}
