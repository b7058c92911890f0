"""The risk of a portfolio of four assets, from 750 days of made-up prices."""

import numpy as np

days = np.arange(750)[:, None]
prices = 100 * np.exp(np.cumsum(0.01 * np.sin(days * days * np.array([0.37, 0.73, 0.37, 1.91])) + 0.004 * np.cos(days * 1.3), axis=0))
weights = np.array([0.4, 0.3, 0.2, 0.1])

returns = np.diff(prices, axis=0) / prices[:-1]
volatility = np.sqrt(252 * weights @ np.cov(returns.T) @ weights)
daily = returns @ weights
at_risk = np.quantile(daily, 0.05)
shortfall = daily[daily <= at_risk].mean()
wealth = np.cumprod(1 + daily)
drawdown = 1 - wealth / np.maximum.accumulate(wealth)
alike = np.argwhere(np.triu(np.corrcoef(returns.T), 1) > 0.9)

print(np.stack([volatility, at_risk, shortfall, drawdown.max()]).round(4), drawdown.argmax(), alike)
