import static dev.fuselage.Nd.*;

import dev.fuselage.ConvolveMode;
import dev.fuselage.NdArray;

/** peaks.py, line for line. */
void main() {
  NdArray t = linspace(0, 10, 2001);
  NdArray centres = array(new double[] {2, 4.5, 8}).slice(":, None");
  NdArray drift = polyval(array(new double[] {0.01, -0.05, 0.3}), t);
  NdArray trace =
      exp(t.sub(centres).square().mul(-20)).sum(0).add(drift).add(sin(t.mul(977)).mul(0.05));

  NdArray window = exp(linspace(-3, 3, 41).square().neg());
  NdArray smooth = convolve(trace.sub(drift), window.div(window.sum()), ConvolveMode.SAME);
  NdArray slope = gradient(smooth, 0.005, 0);
  NdArray isPeak =
      slope
          .slice(":-1")
          .greater(0)
          .logicalAnd(slope.slice("1:").lessEqual(0))
          .logicalAnd(smooth.slice(":-1").greater(0.5));
  NdArray level = select(List.of(smooth.greater(0.8), smooth.greater(0.2)), List.of(2, 1), 0);

  IO.println(
      String.join(
          " ",
          t.slice(":-1").get(isPeak).round(1).format(),
          trapezoid(smooth, t, 0).round(3).format(),
          bincount(level).format()));
}
