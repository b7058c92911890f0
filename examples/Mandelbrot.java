import static dev.fuselage.Nd.linspace;

import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.io.Png;

/** Draws the Mandelbrot set. The loop, with its early exit, runs on SIMD lanes and on all cores. */
void main() throws IOException {
  Ufunc escapeTime =
      Ufunc.of(
          (Double re, Double im) -> {
            double x = 0;
            double y = 0;
            long steps = 0;
            while (steps < 255 && x * x + y * y <= 4) {
              double next = x * x - y * y + re;
              y = 2 * x * y + im;
              x = next;
              steps++;
            }
            return steps;
          });
  NdArray picture =
      escapeTime.apply(linspace(-2.2, 0.8, 900), linspace(-1.2, 1.2, 720).reshape(-1, 1));
  Png.save(Path.of("mandelbrot.png"), picture.log1p());
  IO.println("mandelbrot.png: " + picture.equal(255).sum().toLong() + " points never escape");
}
