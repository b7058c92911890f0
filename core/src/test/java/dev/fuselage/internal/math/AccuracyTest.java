package dev.fuselage.internal.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each function to its bound. With {@code -Dmath.samples=N} it prints the worst errors. */
class AccuracyTest {
  private static final int SAMPLES = Integer.getInteger("math.samples", 1_000);

  private static final double[] EDGES = {
    0,
    1,
    0.5,
    2,
    3,
    2.5,
    20,
    0x1p23 + 1,
    0x1p52 + 1,
    0x1p60,
    Math.PI,
    Math.PI / 2,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  /** Where a result overflows or vanishes, and where a function changes its method. */
  private static final double[] THRESHOLDS = {
    Math.log(Float.MAX_VALUE),
    Math.log(Float.MAX_VALUE) + Math.log(2),
    150 * Math.log(2),
    128,
    150,
    Math.log(Double.MAX_VALUE),
    Math.log(Double.MAX_VALUE) + Math.log(2),
    1075 * Math.log(2),
    1024,
    1075,
    200 * Math.log(2),
    1200 * Math.log(2),
    200,
    1200,
    0.5,
    1,
    4,
    6,
    20,
    50,
    0x1p20,
    0x1p40,
    0x1p60,
    0x1p-60,
    // The float64 and the float32 that are nearest to a multiple of pi/2.
    0x1.6ac5b262ca1ffp849,
    0x1.f37c8ap95
  };

  static List<Evaluations> functions() {
    return Stream.of(MathFunction.values())
        .flatMap(
            f -> Stream.of(new Evaluations(f, ScalarType.F32), new Evaluations(f, ScalarType.F64)))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("functions")
  void staysWithinItsBoundInEveryBinade(Evaluations f) {
    SplittableRandom random = new SplittableRandom(f.function().ordinal());
    double worst = 0;
    for (int i = 0; i < SAMPLES; i++) {
      double x = argument(f, random);
      worst =
          Math.max(
              worst, checkedError(f, x, f.function().arity() == 2 ? partner(f, x, random) : 0));
    }
    if (System.getProperty("math.samples") != null) {
      System.out.printf("%s %s %.2f%n", f.function(), f.type(), worst);
    }
  }

  @ParameterizedTest
  @MethodSource("functions")
  void followsAnnexFAtSpecialValues(Evaluations f) {
    for (double x : EDGES) {
      for (double y : f.function().arity() == 2 ? EDGES : new double[1]) {
        for (int signs = 0; signs < 4; signs++) {
          checkedError(f, signs % 2 == 0 ? x : -x, signs < 2 ? y : -y);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("functions")
  void holdsOnBothSidesOfEachThreshold(Evaluations f) {
    for (double threshold : THRESHOLDS) {
      for (int step = -2; step <= 2; step++) {
        double x = f.type().toDouble(f.type().bitsOf(threshold) + step);
        checkedError(f, x, 3);
        checkedError(f, -x, 3);
      }
    }
  }

  private static double checkedError(Evaluations f, double x, double y) {
    double error = f.error(x, y);
    assertThat(error)
        .as("ULP error of %s at %s, %s", f, x, y)
        .isLessThanOrEqualTo(bound(f.function()));
    return error;
  }

  private static double bound(MathFunction function) {
    return switch (function) {
      case CBRT -> 0.6;
      case TAN -> 3.5;
      case TANH, SINH, ASIN, ATAN, ATAN2, ASINH, ACOSH, ATANH -> 2.5;
      default -> 1.7;
    };
  }

  private static double argument(Evaluations f, SplittableRandom random) {
    double sign = random.nextBoolean() ? 1 : -1;
    return switch (random.nextInt(8)) {
      case 0, 1 -> f.type().toDouble(f.type().canonical(random.nextLong()));
      case 2 -> sign * Math.pow(2, random.nextDouble(-30, 42));
      case 3 -> sign * (1 + random.nextDouble(-1, 1) * Math.pow(2, -random.nextInt(50)));
      case 4 -> sign * Math.rint(Math.pow(2, random.nextDouble(42))) * Math.PI / 2;
      case 5 -> sign * random.nextDouble(f.type() == ScalarType.F32 ? 160 : 1100);
      case 6 -> sign * random.nextDouble(7);
      default -> sign * random.nextDouble();
    };
  }

  /** A second argument that, more often than chance would, gives a result in range. */
  private static double partner(Evaluations f, double x, SplittableRandom random) {
    if (random.nextInt(4) == 0) {
      return argument(f, random);
    }
    if (f.function() != MathFunction.POW) {
      return x * random.nextDouble(-3, 3);
    }
    double limit = f.type() == ScalarType.F32 ? 105 : 750;
    double y = random.nextDouble(-limit, limit) / Math.log(Math.abs(f.round(x)));
    return x < 0 ? Math.rint(y) : y;
  }
}
