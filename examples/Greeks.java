import dev.fuselage.Loops;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.Scalars;

static final long PATHS = 200_000;
static final int STEPS = 12;
static final double STRIKE = 105;

/** A payoff's kink has no second derivative, so it is rounded off over this much of the price. */
static final double ROUNDING = 0.25;

/** Gets a call's price and its Greeks from one Monte Carlo pass, beside Black and Scholes's. */
void main() {
  double spot = 100;
  double volatility = 0.2;
  double rate = 0.05;
  double years = 1.5;

  // Reverse mode gives every first derivative. Forward mode, along the spot, gives those of each.
  Program greeks = Program.of(this::price).valueAndGrad(0, 1, 2, 3).jvp(0);
  List<NdArray> simulated = greeks.callAll(spot, volatility, rate, years, 1.0);

  double spread = volatility * Math.sqrt(years);
  double above = (Math.log(spot / STRIKE) + rate * years) / spread + spread / 2;
  double density = Math.exp(-above * above / 2) / Math.sqrt(2 * Math.PI);
  double owed = STRIKE * Math.exp(-rate * years) * Scalars.ndtr(above - spread);
  compare("price", simulated.get(0), spot * Scalars.ndtr(above) - owed);
  compare("delta", simulated.get(1), Scalars.ndtr(above));
  compare("vega", simulated.get(2), spot * density * Math.sqrt(years));
  compare("rho", simulated.get(3), years * owed);
  compare(
      "theta", simulated.get(4).negative(), -spot * density * spread / (2 * years) - rate * owed);
  compare("gamma", simulated.get(6), density / (spot * spread));
  IO.println("all within 3% of the closed form");
}

NdArray price(NdArray spot, NdArray volatility, NdArray rate, NdArray years) {
  NdArray drift = rate.sub(volatility.square().div(2)).mul(years.div(STEPS));
  NdArray shock = volatility.mul(years.div(STEPS).sqrt());
  RandomKey key = RandomKey.of(2024);
  NdArray last =
      Loops.repeat(
          STEPS,
          Nd.ones(PATHS).mul(spot),
          (step, prices) ->
              prices.mul(key.split(step).standardNormal(PATHS).mul(shock).add(drift).exp()));
  NdArray payoffs = Nd.logaddexp(last.sub(STRIKE).div(ROUNDING), 0).mul(ROUNDING);
  return payoffs.mean().mul(rate.mul(years).negative().exp());
}

void compare(String name, NdArray simulated, double exact) {
  System.out.printf(Locale.ROOT, "%-6s %9.4f %9.4f%n", name, simulated.toDouble(), exact);
  if (!(Math.abs(simulated.toDouble() / exact - 1) < 0.03)) {
    throw new AssertionError(name + " is not near its closed form");
  }
}
