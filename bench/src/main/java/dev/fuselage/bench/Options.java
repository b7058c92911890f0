package dev.fuselage.bench;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;

/** The Black-Scholes price of a call, at a rate of 2% and a volatility of 30%. */
final class Options {
  private Options() {}

  static double price(double spot, double strike, double years) {
    double spread = 0.3 * Math.sqrt(years);
    double d = (Math.log(spot / strike) + 0.065 * years) / spread;
    return spot * normalCdf(d) - strike * Math.exp(-0.02 * years) * normalCdf(d - spread);
  }

  static NdArray price(NdArray spot, NdArray strike, NdArray years) {
    NdArray spread = years.sqrt().mul(0.3);
    NdArray d = spot.div(strike).log().add(years.mul(0.065)).div(spread);
    return spot.mul(normalCdf(d))
        .sub(strike.mul(years.mul(-0.02).exp()).mul(normalCdf(d.sub(spread))));
  }

  private static double normalCdf(double d) {
    double k = 1 / (1 + 0.2316419 * Math.abs(d));
    double series =
        k
            * (0.31938153
                + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))));
    double tail = Math.exp(-0.5 * d * d) * 0.3989422804 * series;
    return d > 0 ? 1 - tail : tail;
  }

  private static NdArray normalCdf(NdArray d) {
    NdArray k = d.abs().mul(0.2316419).add(1).reciprocal();
    NdArray series =
        k.mul(1.330274429)
            .sub(1.821255978)
            .mul(k)
            .add(1.781477937)
            .mul(k)
            .sub(0.356563782)
            .mul(k)
            .add(0.31938153)
            .mul(k);
    NdArray tail = d.square().mul(-0.5).exp().mul(0.3989422804).mul(series);
    return Nd.where(d.greater(0), Nd.subtract(1, tail), tail);
  }
}
