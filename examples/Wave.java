import static dev.fuselage.Nd.*;

import dev.fuselage.NdArray;
import dev.fuselage.Ode;
import dev.fuselage.io.Png;

/** Solves the wave equation on a ring, and draws the displacement with time running downwards. */
void main() throws IOException {
  int n = 800;
  // The state is the displacements, then the velocities.
  Ode wave =
      Ode.of(
          (t, y, i) -> {
            if (i < n) {
              return y.at(i + n).getDouble();
            }
            long here = i - n;
            return y.at(here == 0 ? n - 1 : here - 1).getDouble()
                - 2 * y.at(here).getDouble()
                + y.at(here == n - 1 ? 0 : here + 1).getDouble();
          });
  NdArray bump = exp(linspace(-15, 25, n).square().neg());
  NdArray displacements =
      wave.solve(concatenate(bump, zeros(n)), 0, 1200, 0.5, 4).slice(":, :" + n);
  Png.save(Path.of("wave.png"), displacements);
  System.out.printf(
      Locale.ROOT,
      "wave.png: the two halves peak at %.2f%n",
      displacements.get(100).max().toDouble());
}
