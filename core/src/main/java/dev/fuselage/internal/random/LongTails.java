package dev.fuselage.internal.random;

import static dev.fuselage.internal.math.MathFunction.EXP;
import static dev.fuselage.internal.math.MathFunction.EXPM1;
import static dev.fuselage.internal.math.MathFunction.LOG1P;
import static dev.fuselage.internal.random.Numerals.LOG_2;
import static dev.fuselage.internal.scalar.ScalarType.I64;

import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * The distributions on 1, 2, 3 and so on whose probabilities only fall. All stop at the last I64.
 */
final class LongTails {
  private static final double BEYOND_LONGS = 0x1p63;
  private static final Rejection ZIPF = new Rejection("zipf", 3, LongTails::attemptZipf);

  private LongTails() {}

  static Value geometric(Substream stream, Value chance) {
    return trials(stream.uniform(), chance);
  }

  /** Kemp's mixture: a geometric draw whose chance is {@code (1 - p)} to a uniform power. */
  static Value logseries(Substream stream, Value p) {
    Block block = stream.block();
    return trials(block.uniform(), EXP.apply(block.secondUniform().mul(LOG1P.apply(p.neg()))));
  }

  /** Devroye's rejection from a Pareto draw, which is cut off where the I64s end. */
  static Value zipf(Substream stream, Value a) {
    Value power = a.neg().add(1);
    Value reach = EXPM1.apply(power.mul(63 * LOG_2));
    return ZIPF.draw(stream, power, reach, EXPM1.apply(power.mul(LOG_2))).to(I64);
  }

  private static Rejection.Candidate attemptZipf(Block block, List<Value> constants) {
    Value power = constants.get(0);
    Value x = EXP.apply(LOG1P.apply(block.uniform().mul(constants.get(1))).div(power)).floor();
    Value drop = EXPM1.apply(LOG1P.apply(Numerals.reciprocal(x)).mul(power));
    return new Rejection.Candidate(
        x, x.ge(BEYOND_LONGS).or(block.secondUniform().mul(x).mul(drop).lt(constants.get(2))));
  }

  private static Value trials(Value uniform, Value chance) {
    return Numerals.log(uniform).div(LOG1P.apply(chance.neg())).floor().add(1).to(I64);
  }
}
