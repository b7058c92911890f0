import static dev.fuselage.Nd.*;

import dev.fuselage.Linalg;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.Special;
import dev.fuselage.io.Csv;
import dev.fuselage.io.Table;

/**
 * Estimates in three ways what a million, spread evenly over some assets, loses on one day in 100.
 * The argument is a CSV with a header, a first column of dates, and the daily prices of each asset.
 */
void main(String[] args) throws IOException {
  Table table = Csv.readTable(args.length > 0 ? Path.of(args[0]) : syntheticPrices());
  List<NdArray> prices = table.names().stream().skip(1).map(table::get).toList();
  NdArray returns = diff(log(stack(prices, 0))); // a row for each asset
  NdArray holdings = ones(prices.size()).mul(1e6 / prices.size());
  double tail = 0.01;

  // Replay the days that have been.
  report("historical", quantile(holdings.matmul(expm1(returns)), tail));

  // Take the profit to be normal.
  NdArray means = returns.mean(1);
  NdArray covariance = cov(returns).reshape(prices.size(), prices.size());
  NdArray deviation = sqrt(einsum("i,ij,j", holdings, covariance, holdings));
  report("parametric", holdings.matmul(means).add(deviation.mul(Special.ndtri(tail))));

  // Draw a million days, whose returns the Cholesky factor correlates.
  NdArray shocks = RandomKey.of(1).standardNormal(1_000_000, prices.size());
  NdArray days = shocks.matmul(Linalg.cholesky(covariance).transpose()).add(means);
  report("Monte Carlo", quantile(expm1(days).matmul(holdings), tail));
}

void report(String method, NdArray profit) {
  System.out.printf(Locale.ROOT, "%s: %,.0f%n", method, -profit.toDouble());
}

/** Random walks, in a file beside this one. */
Path syntheticPrices() {
  IO.println("No file was given, so these prices are synthetic.");
  return Path.of(System.getProperty("jdk.launcher.sourcefile", "examples/ValueAtRisk.java"))
      .resolveSibling("synthetic-prices.csv");
}
