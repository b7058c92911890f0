import static dev.fuselage.Nd.*;

import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;

/** portfolio.py, line for line. */
void main() {
  NdArray days = arange(750).slice(":, None");
  NdArray shocks = sin(days.mul(days).mul(new double[] {0.37, 0.73, 0.37, 1.91})).mul(0.01);
  NdArray prices = exp(shocks.add(cos(days.mul(1.3)).mul(0.004)).cumsum(0)).mul(100);
  NdArray weights = array(new double[] {0.4, 0.3, 0.2, 0.1});

  NdArray returns = diff(prices, 1, 0).div(prices.slice(":-1"));
  NdArray volatility = weights.mul(252).matmul(cov(returns.transpose())).matmul(weights).sqrt();
  NdArray daily = returns.matmul(weights);
  NdArray atRisk = quantile(daily, 0.05);
  NdArray shortfall = daily.get(daily.lessEqual(atRisk)).mean();
  NdArray wealth = daily.add(1).cumprod();
  NdArray drawdown = subtract(1, wealth.div(Ufunc.MAXIMUM.accumulate(wealth, 0)));
  NdArray alike = argwhere(triu(corrcoef(returns.transpose()), 1).greater(0.9));

  NdArray risks = stack(volatility, atRisk, shortfall, drawdown.max()).round(4);
  IO.println(risks.format() + " " + drawdown.argmax().format() + " " + alike.format());
}
