package dev.fuselage.internal.random;

import static dev.fuselage.internal.math.MathFunction.EXP;
import static dev.fuselage.internal.random.Parameter.*;
import static dev.fuselage.internal.scalar.ScalarType.F64;

import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * The distributions whose draw at a position is one scalar function, with NumPy's parameters.
 *
 * <p>Every bit of these functions is promised to stay as it is, for it decides what a seed yields.
 */
@SuppressWarnings("ImmutableEnumChecker") // the lists and functions never change
public enum Distribution {
  BETA((s, x) -> Gammas.beta(s, x.get(0), x.get(1)), positive("a"), positive("b")),
  BINOMIAL((s, x) -> Counts.binomial(s, x.get(0), x.get(1)), count("n"), probability("p")),
  CHISQUARE((s, x) -> Gammas.chisquare(s, x.get(0)), positive("df")),
  /** One share before they are scaled to add up to 1, as {@link Gammas#scaledLog} gives it. */
  DIRICHLET((s, x) -> Gammas.scaledLog(s, x.get(0).abs()), within("alpha", ">= 0", x -> x.lt(0))),
  EXPONENTIAL((s, x) -> s.exponential().mul(x.get(0)), notNegative("scale")),
  F((s, x) -> Gammas.f(s, x.get(0), x.get(1)), positive("dfnum"), positive("dfden")),
  GAMMA(
      (s, x) -> Gammas.standard(s, x.get(0)).mul(x.get(1)),
      notNegative("shape"),
      notNegative("scale")),
  GEOMETRIC((s, x) -> LongTails.geometric(s, x.get(0)), positiveProbability("p")),
  GUMBEL((s, x) -> placed(Continuous.gumbel(s), x), real("loc"), notNegative("scale")),
  HYPERGEOMETRIC(
      (s, x) -> Counts.hypergeometric(s, x.get(0), x.get(1), x.get(2)),
      countUnder("ngood", Distribution.URN_LIMIT),
      countUnder("nbad", Distribution.URN_LIMIT),
      count("nsample")),
  INTEGERS(
      (s, x) -> s.key().upTo(s.position(), width(x).sub(1)).add(x.get(0)),
      whole("low"),
      whole("high")),
  LAPLACE((s, x) -> placed(Continuous.laplace(s), x), real("loc"), notNegative("scale")),
  LOGISTIC((s, x) -> placed(Continuous.logistic(s), x), real("loc"), notNegative("scale")),
  LOGNORMAL(
      (s, x) -> EXP.apply(placed(s.key().normal(s.position()), x)),
      real("mean"),
      notNegative("sigma")),
  LOGSERIES(
      (s, x) -> LongTails.logseries(s, x.get(0)),
      satisfying("p", ">= 0 and < 1", x -> x.ge(0).and(x.lt(1)))),
  NEGATIVE_BINOMIAL(
      (s, x) -> Counts.negativeBinomial(s, x.get(0), x.get(1)),
      satisfying("n", "> 0", x -> x.gt(0)),
      positiveProbability("p")),
  NONCENTRAL_CHISQUARE(
      (s, x) -> Gammas.noncentralChisquare(s, x.get(0), x.get(1)),
      positive("df"),
      notNegative("nonc")),
  NONCENTRAL_F(
      (s, x) -> Gammas.noncentralF(s, x.get(0), x.get(1), x.get(2)),
      positive("dfnum"),
      positive("dfden"),
      notNegative("nonc")),
  NORMAL(
      (s, x) -> placed(s.key().normal(s.position()), x),
      real("the mean"),
      within("a standard deviation", ">= 0", x -> x.lt(0))),
  PARETO((s, x) -> Continuous.pareto(s, x.get(0)), positive("a")),
  POISSON(
      (s, x) -> Counts.poisson(s, x.get(0)).toLong(),
      satisfying("lam", "from 0 to 9.2e18", x -> x.ge(0).and(x.le(GREATEST_POISSON_MEAN)))),
  POWER((s, x) -> Continuous.power(s, x.get(0)), positive("a")),
  RAYLEIGH((s, x) -> Continuous.rayleigh(s).mul(x.get(0)), notNegative("scale")),
  STANDARD_CAUCHY((s, _) -> Continuous.cauchy(s)),
  STANDARD_T((s, x) -> Gammas.studentT(s, x.get(0)), positive("df")),
  TRIANGULAR(
      (s, x) -> Continuous.triangular(s, x.get(0), x.get(1), x.get(2)),
      real("left"),
      real("mode"),
      real("right")),
  UNIFORM(
      (s, x) -> s.key().random(s.position(), F64).mul(width(x)).add(x.get(0)),
      real("low"),
      real("high")),
  VONMISES(
      (s, x) ->
          Continuous.vonMises(s, x.get(0), Unyielding.mark(x.get(1), "a vonmises draw, in kappa,")),
      real("mu"),
      notNegative("kappa")),
  WALD(
      (s, x) ->
          Continuous.wald(
              s,
              Unyielding.mark(x.get(0), "a wald draw"),
              Unyielding.mark(x.get(1), "a wald draw")),
      positive("mean"),
      positive("scale")),
  WEIBULL((s, x) -> Continuous.weibull(s, x.get(0)), notNegative("a")),
  ZIPF((s, x) -> LongTails.zipf(s, x.get(0)), satisfying("a", "> 1", x -> x.gt(1)));

  /** NumPy's bound on the members of one kind. */
  static final long URN_LIMIT = 1_000_000_000;

  private final BiFunction<Substream, List<Value>, Value> sampler;
  private final List<Parameter> parameters;

  Distribution(BiFunction<Substream, List<Value>, Value> sampler, Parameter... parameters) {
    this.sampler = sampler;
    this.parameters = List.of(parameters);
  }

  /**
   * What a method of a key such as {@code gammaAt} gives in a lambda. Bad arguments fail the
   * evaluation where the guard holds.
   *
   * @param given the arguments after the position; a scale that is left out is 1
   */
  public static Value drawAt(
      String method, Draws key, Value position, List<Value> given, Value guard) {
    Distribution distribution = valueOf(method.replaceFirst("At$", "").toUpperCase(Locale.ROOT));
    List<Value> arguments = new ArrayList<>(given);
    if (arguments.size() < distribution.parameters.size()) {
      arguments.add(position.builder().constant(F64, 1));
    }
    distribution.rules().forEach(rule -> rule.enforce(guard, arguments));
    return distribution.draw(key, position, arguments, condition -> condition);
  }

  Value draw(Draws key, Value position, List<Value> arguments, UnaryOperator<Value> regimes) {
    List<Value> given = isDiscrete() ? arguments.stream().map(Value::detached).toList() : arguments;
    return sampler.apply(new Substream(key, position, 0, regimes), given);
  }

  /** Whether it draws whole numbers from float parameters, in which they are flat. */
  private boolean isDiscrete() {
    return switch (this) {
      case BINOMIAL, GEOMETRIC, LOGSERIES, NEGATIVE_BINOMIAL, POISSON, ZIPF -> true;
      default -> false;
    };
  }

  List<Parameter> parameters() {
    return parameters;
  }

  /** Those of each parameter, and then those that tie some together. */
  List<Rule> rules() {
    List<Rule> rules = new ArrayList<>();
    for (Parameter parameter : parameters) {
      rules.add(parameter.rule(toString(), rules.size()));
    }
    rules.addAll(jointRules());
    return rules;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private List<Rule> jointRules() {
    String need = this + " draws need ";
    return switch (this) {
      case HYPERGEOMETRIC ->
          List.of(
              Rule.of(
                  need + "nsample <= ngood + nbad, but nsample is ",
                  2,
                  x -> x.get(2).gt(x.get(0).add(x.get(1)))));
      case INTEGERS ->
          List.of(
              Rule.of(
                  "random integers need low < high, but high is ", 1, x -> x.get(0).ge(x.get(1))));
      case NEGATIVE_BINOMIAL ->
          List.of(
              Rule.of(
                  need + "a smaller n or a larger p to fit int64, but p is ",
                  1,
                  x ->
                      x.get(0)
                          .add(x.get(0).sqrt().mul(10))
                          .mul(x.get(1).neg().add(1).div(x.get(1)))
                          .le(GREATEST_POISSON_MEAN)
                          .not()));
      case TRIANGULAR ->
          List.of(
              Rule.of(
                  need + "left <= mode <= right, but mode is ",
                  1,
                  x -> x.get(0).gt(x.get(1)).or(x.get(1).gt(x.get(2)))),
              Rule.of(need + "left < right, but both are ", 0, x -> x.get(0).eq(x.get(2))));
      case UNIFORM ->
          List.of(
              new Rule(
                  new Rule.Refusal(
                      Rule.Fault.OVERFLOW, need + "a finite range, but high - low is "),
                  Distribution::width,
                  x -> width(x).abs().lt(Double.POSITIVE_INFINITY).not()),
              new Rule(
                  new Rule.Refusal(Rule.Fault.RANGE, need + "low <= high, but high - low is "),
                  Distribution::width,
                  x -> width(x).lt(0)));
      default -> List.of();
    };
  }

  private static Value placed(Value standard, List<Value> locationAndScale) {
    return standard.mul(locationAndScale.get(1)).add(locationAndScale.get(0));
  }

  private static Value width(List<Value> bounds) {
    return bounds.get(1).sub(bounds.get(0));
  }
}
