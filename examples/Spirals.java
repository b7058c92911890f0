import dev.fuselage.Loops;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;

static final int POINTS = 400;
static final int HIDDEN = 32;
static final int WEIGHTS = 4;

/**
 * Trains a small network to tell two spirals apart, by Adam. The whole run is one compiled loop.
 */
void main() {
  RandomKey key = RandomKey.of(7);
  NdArray side = Nd.arange(POINTS).mod(2).mul(2.0).sub(1);
  NdArray angle = key.split(0).random(POINTS).mul(6).add(1);
  NdArray points =
      Nd.stack(List.of(angle.cos(), angle.sin()), 0).mul(angle.mul(side).div(3)).transpose().eval();

  Program gradients =
      Program.ofMany(
              in -> {
                List<NdArray> weights = IntStream.range(0, WEIGHTS).mapToObj(in::array).toList();
                return List.of(
                    Nd.logaddexp(scores(weights, points).mul(side).negative(), 0).mean());
              })
          .grad(0, 1, 2, 3);

  // The state is the weights, then the running means of their gradients, then of the squares.
  List<NdArray> start = new ArrayList<>();
  start.add(key.split(1).standardNormal(2, HIDDEN));
  start.add(key.split(2).standardNormal(HIDDEN));
  start.add(Nd.zeros(HIDDEN));
  start.add(Nd.zeros());
  while (start.size() < 3 * WEIGHTS) {
    start.add(Nd.zerosLike(start.get(start.size() - WEIGHTS)));
  }
  List<NdArray> trained =
      Loops.repeat(
          1000,
          start,
          (step, state) ->
              adam(step, state, gradients.callAll(state.subList(0, WEIGHTS).toArray())));

  long right = scores(trained, points).mul(side).greater(0).sum().toLong();
  IO.println(right + " of " + POINTS + " points are on the right side");
}

NdArray scores(List<NdArray> weights, NdArray points) {
  NdArray hidden = points.matmul(weights.get(0)).add(weights.get(1)).tanh();
  return hidden.matmul(weights.get(2)).add(weights.get(3));
}

List<NdArray> adam(NdArray step, List<NdArray> state, List<NdArray> gradients) {
  // Both means start at zero, so the first steps are scaled up.
  NdArray count = step.add(1);
  NdArray rate =
      Nd.subtract(1, Nd.power(0.999, count))
          .sqrt()
          .div(Nd.subtract(1, Nd.power(0.9, count)))
          .mul(0.03);
  List<NdArray> next = new ArrayList<>(state);
  for (int i = 0; i < WEIGHTS; i++) {
    NdArray mean = state.get(WEIGHTS + i).mul(0.9).add(gradients.get(i).mul(0.1));
    NdArray squares =
        state.get(2 * WEIGHTS + i).mul(0.999).add(gradients.get(i).square().mul(0.001));
    next.set(i, state.get(i).sub(mean.mul(rate).div(squares.sqrt().add(1e-8))));
    next.set(WEIGHTS + i, mean);
    next.set(2 * WEIGHTS + i, squares);
  }
  return next;
}
