import static dev.fuselage.Nd.*;

import dev.fuselage.Linalg;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.Special;
import dev.fuselage.io.Csv;
import dev.fuselage.io.Table;

/**
 * Estimates in three ways what a million, spread evenly over some assets, loses on one day in 100.
 * The argument is a CSV with a header, and a column of daily prices for each asset, oldest first.
 */
void main(String[] args) throws IOException {
  Table table = Csv.readTable(args.length > 0 ? Path.of(args[0]) : syntheticPrices());
  List<String> assets =
      table.names().stream().filter(name -> !name.matches("(?i)date|day|time(stamp)?")).toList();
  NdArray prices = stack(assets.stream().map(table::get).toList(), 0); // a row for each asset

  // A return needs two prices, so a missing one takes two days out.
  NdArray everyDay = diff(log(prices));
  NdArray returns = everyDay.transpose().get(everyDay.isfinite().all(0)).transpose();
  IO.println(returns.shape(1) + " daily returns of " + assets);
  NdArray holdings = ones(assets.size()).mul(1e6 / assets.size());
  double tail = 0.01;

  // Replay the days that have been.
  report("historical", quantile(holdings.matmul(expm1(returns)), tail));

  // Take the profit to be normal.
  NdArray means = returns.mean(1);
  NdArray covariance = cov(returns).reshape(assets.size(), assets.size());
  NdArray deviation = sqrt(einsum("i,ij,j", holdings, covariance, holdings));
  report("parametric", holdings.matmul(means).add(deviation.mul(Special.ndtri(tail))));

  // Draw a million days, whose returns the Cholesky factor correlates.
  NdArray shocks = RandomKey.of(1).standardNormal(1_000_000, assets.size());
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
