import static dev.fuselage.Nd.*;

import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;

/** Finds three clusters. The distances from every point to every centre are never stored. */
void main() {
  NdArray truth = array(new double[][] {{0, 0}, {6, 1}, {2, 7}});
  NdArray points =
      truth.get(arange(300_000).mod(3)).add(defaultRng(1).standardNormal(300_000, 2)).eval();
  NdArray centres = points.slice(":3");
  for (int round = 0; round < 10; round++) {
    NdArray nearest = points.slice(":, None").sub(centres).square().sum(2).argmin(1);
    NdArray sums = zerosLike(centres);
    Ufunc.ADD.at(sums, nearest, points);
    centres = sums.div(bincount(nearest, null, 3).slice(":, None"));
  }
  IO.println("centres: " + Arrays.toString(centres.round(0).toIntArray()));
}
