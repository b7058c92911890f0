import dev.fuselage.RandomKey;
import dev.fuselage.Vec;

/** Prices a knock-out call by Monte Carlo. A path stops at the barrier, and none is ever stored. */
void main() {
  long paths = 200_000;
  int days = 252;
  double rate = 0.05;
  double volatility = 0.2;
  double drift = (rate - volatility * volatility / 2) / days;
  double shock = volatility / Math.sqrt(days);
  RandomKey key = RandomKey.of(2024);
  Vec<Double> payoffs =
      Vec.tabulate(
          paths,
          path -> {
            double price = 100;
            for (long day = 0; day < days; day++) {
              price *= Math.exp(drift + shock * key.normalAt(path * days + day));
              if (price >= 130) {
                return 0.0;
              }
            }
            return Math.max(price - 100, 0);
          });
  System.out.printf(
      Locale.ROOT, "price: %.1f%n", Math.exp(-rate) * payoffs.reduce(0.0, Double::sum) / paths);
}
