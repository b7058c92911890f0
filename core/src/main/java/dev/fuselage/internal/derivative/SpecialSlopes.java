package dev.fuselage.internal.derivative;

import static dev.fuselage.internal.derivative.ElementarySlopes.TWO_OVER_ROOT_PI;
import static dev.fuselage.internal.math.Floats.byType;
import static dev.fuselage.internal.math.MathFunction.EXP;
import static dev.fuselage.internal.math.MathFunction.LOG;
import static dev.fuselage.internal.math.MathFunction.LOG1P;
import static dev.fuselage.internal.math.special.SpecialFunction.DIGAMMA;
import static dev.fuselage.internal.math.special.SpecialFunction.EXPIT;

import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.math.Floats;
import dev.fuselage.internal.math.Polynomial;
import dev.fuselage.internal.math.special.BesselDerivative;
import dev.fuselage.internal.math.special.Density;
import dev.fuselage.internal.math.special.Polygamma;
import dev.fuselage.internal.math.special.ShapeDerivative;
import dev.fuselage.internal.math.special.SpecialFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/** The table of the slopes of each {@link SpecialFunction}, and of the routines that those need. */
final class SpecialSlopes {
  static final double ROOT_TWO_PI = 2.5066282746310007;

  private static final ShapeDerivative FIRST_IN_SHAPE = new ShapeDerivative(1);

  private SpecialSlopes() {}

  static Value of(SpecialFunction function, List<Value> arguments, Value result, int which) {
    Value x = arguments.getFirst();
    Value last = arguments.getLast();
    Value one = x.like(1);
    return switch (function) {
      case ERFC -> EXP.apply(x.mul(x).neg()).mul(-TWO_OVER_ROOT_PI);
      case ERFCX -> ofErfcx(x, result);
      case ERFINV -> EXP.apply(result.mul(result)).mul(1 / TWO_OVER_ROOT_PI);
      case ERFCINV -> EXP.apply(result.mul(result)).mul(-1 / TWO_OVER_ROOT_PI);
      case NDTR -> EXP.apply(x.mul(x).mul(-0.5)).mul(1 / ROOT_TWO_PI);
      case NDTRI -> EXP.apply(result.mul(result).mul(0.5)).mul(ROOT_TWO_PI);
      case LOG_NDTR -> ofLogNdtr(x, result);
      case GAMMA -> result.mul(DIGAMMA.apply(x));
      case GAMMALN -> DIGAMMA.apply(x);
      case LOGGAMMA -> DIGAMMA.apply(x).mul(Floats.choose(x.lt(0), x, Double.NaN, 1));
      case GAMMASGN -> x.like(0);
      case DIGAMMA -> new Polygamma(1).apply(x);
      case BETA -> result.mul(ofBetaln(arguments, which));
      case BETALN -> ofBetaln(arguments, which);
      case GAMMAINC -> ofGammainc(x, last, which);
      case GAMMAINCC -> ofGammainc(x, last, which).neg();
      case GAMMAINCINV, GAMMAINCCINV ->
          which == 0
              ? inShape(x, result, result).neg()
              : x.like(function == SpecialFunction.GAMMAINCINV ? 1 : -1)
                  .div(Density.GAMMA.apply(x, result));
      case BETAINC -> betaDensity(function, arguments, last, which);
      case BETAINCC -> betaDensity(function, arguments, last, which).neg();
      case BETAINCINV -> one.div(betaDensity(function, arguments, result, which));
      case BETAINCCINV -> one.neg().div(betaDensity(function, arguments, result, which));
      case EXPIT -> result.neg().fma(result, result);
      case LOG_EXPIT -> EXPIT.apply(x.neg());
      case LOGIT -> one.div(x.neg().fma(x, x));
      case XLOGY -> which == 0 ? LOG.apply(last) : ratio(x, last);
      case XLOG1PY -> which == 0 ? LOG1P.apply(last) : ratio(x, last.add(1));
      case ENTR -> LOG.apply(x).add(1).neg();
      case I0, I0E -> new BesselDerivative(function == SpecialFunction.I0E, 1).apply(x);
    };
  }

  static Value ofDensity(Density density, List<Value> arguments, Value result, int which) {
    Value a = arguments.getFirst();
    Value x = arguments.getLast();
    Value y = x.like(1).sub(x);
    boolean isGamma = density == Density.GAMMA;
    if (which == arguments.size() - 1) {
      Value decay = isGamma ? x.like(1) : ratio(arguments.get(1).sub(1), y);
      return result.mul(ratio(a.sub(1), x).sub(decay));
    }
    Value ofLog =
        isGamma
            ? FIRST_IN_SHAPE.ofDensity(a, x, LOG.apply(x))
            : (which == 0 ? LOG.apply(x) : LOG1P.apply(x.neg())).sub(ofBetaln(arguments, which));
    return result.eq(0).select(result, result.mul(ofLog));
  }

  /** Its slope in the point is all given to the point's logarithm, which is argument 2. */
  static Value ofShapeDerivative(
      ShapeDerivative derivative, List<Value> arguments, Value result, int which) {
    Value a = arguments.get(0);
    Value x = arguments.get(1);
    Value logX = arguments.get(2);
    if (which != 0) {
      return result.fma(x.sub(a), derivative.ofDensity(a, x, logX));
    }
    if (derivative.order() > 1) {
      throw new NotDifferentiableException(
          "gammainc, its inverse and gamma draws have no third derivative in their shape");
    }
    Value second = new ShapeDerivative(2).apply(a, x, logX);
    return second.sub(result.mul(derivative.ofDensity(a, x, logX)));
  }

  static Value ofGammaDraw(Value shape, Value log) {
    return FIRST_IN_SHAPE.apply(shape, EXP.apply(log), log).neg();
  }

  /** The size of x from which {@link #tailSeries} holds every digit of its type. */
  static double farTail(Value x) {
    return byType(x, 4.5, 12);
  }

  /** T, where {@code sqrt(pi) x erfcx(x) = 1 - u T(u)} for {@code u = 1 / (2 x^2)}. */
  static double[] tailSeries() {
    double[] coefficients = new double[13];
    coefficients[0] = 1;
    for (int k = 1; k < coefficients.length; k++) {
      coefficients[k] = -(2 * k + 1) * coefficients[k - 1];
    }
    return coefficients;
  }

  /** {@code u T(u)}, which is what cancels in the plain formulas. */
  private static Value shortfall(Value u) {
    return Polynomial.of(tailSeries()).at(u).mul(u);
  }

  private static Value ofErfcx(Value x, Value result) {
    Value far = shortfall(x.like(0.5).div(x.mul(x))).mul(-TWO_OVER_ROOT_PI);
    return x.gt(farTail(x)).select(far, x.mul(2).fma(result, x.like(-TWO_OVER_ROOT_PI)));
  }

  private static Value ofLogNdtr(Value x, Value result) {
    Value far = x.div(shortfall(x.like(1).div(x.mul(x))).sub(1));
    Value near = EXP.apply(x.mul(-0.5).fma(x, result.neg())).mul(1 / ROOT_TWO_PI);
    return x.lt(-Math.sqrt(2) * farTail(x)).select(far, near);
  }

  /** {@code digamma(a) - digamma(a + b)}, whose logarithms cancel when a is much the larger. */
  private static Value ofBetaln(List<Value> shapes, int which) {
    Value a = shapes.get(which);
    Value b = shapes.get(1 - which);
    Value sum = a.add(b);
    Value large =
        ShapeDerivative.digammaLessLog(a)
            .sub(ShapeDerivative.digammaLessLog(sum))
            .sub(LOG1P.apply(b.div(a)));
    Value isLarge = a.min(sum).ge(ShapeDerivative.LARGE_SHAPE);
    return isLarge.select(large, DIGAMMA.apply(a).sub(DIGAMMA.apply(sum)));
  }

  private static Value ofGammainc(Value a, Value x, int which) {
    Value density = Density.GAMMA.apply(a, x);
    return which == 0 ? inShape(a, x, x.mul(density)) : density;
  }

  /** A multiple of the first {@link ShapeDerivative}. Nothing moves at the ends of the range. */
  private static Value inShape(Value a, Value x, Value factor) {
    Value isEnd = x.eq(0).or(x.eq(Floats.INFINITY));
    return isEnd.select(x.like(0), FIRST_IN_SHAPE.apply(a, x, LOG.apply(x)).mul(factor));
  }

  private static Value betaDensity(
      SpecialFunction function, List<Value> arguments, Value point, int which) {
    if (which < 2) {
      throw new NotDifferentiableException(
          function.scipyName() + " has no derivative in its shape " + (which == 0 ? "a" : "b"));
    }
    return Density.BETA.apply(arguments.get(0), arguments.get(1), point);
  }

  /** The slope of {@code weight * log(y)} in y, in which a weight of 0 cancels the pole. */
  private static Value ratio(Value weight, Value y) {
    return weight.div(weight.eq(0).and(y.eq(0)).select(y.like(1), y));
  }
}
