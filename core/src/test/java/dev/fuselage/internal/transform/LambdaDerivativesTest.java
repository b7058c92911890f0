package dev.fuselage.internal.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.Scalars;
import dev.fuselage.Ufunc;
import dev.fuselage.Vec;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.function.Function1;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Ordinary Java in lambdas, differentiated in its arguments. */
class LambdaDerivativesTest {
  private static final NdArray X = RandomKey.of(1).normal(0, 1, 9).eval();
  private static final NdArray Y = RandomKey.of(2).normal(0, 1, 9).eval();

  record Particle(double place, double speed, int hits) {}

  @Test
  void branchesAndCalls() {
    checkTwice(x -> x < 0 ? Math.exp(x) - 1 : x > 1 ? Math.log(x) + 1 : Math.sqrt(x) * x);
    checkTwice(x -> Math.copySign(x * x, Math.sin(3 * x)) + Math.signum(x) * x + Math.round(x) * x);
    checkTwice(
        x ->
            switch ((int) Math.floor(x)) {
              case 0 -> Math.pow(x, 2.5);
              case -1 -> Math.hypot(x, 2) % 0.7;
              default -> Math.scalb(x, Math.getExponent(x));
            });
  }

  @Test
  void aBranchThatIsNotTakenAddsNoNaN() {
    NdArray edges = Nd.array(new double[] {-1, 0, 4});
    List<Function1<Double, Double>> lambdas =
        List.of(
            x -> x > 0 ? x * Math.sqrt(x) : 0,
            x -> Math.pow(x > 0 ? x : 0, 1.5),
            x -> {
              double total = 0;
              for (int i = 0; i < x; i++) {
                total += x * Math.sqrt(x) / 4;
              }
              return total;
            });
    for (Function1<Double, Double> lambda : lambdas) {
      assertSlopes(x -> Ufunc.of(lambda).apply(x), edges);
    }
    assertSlopes(x -> Nd.where(x.greater(0), x.pow(1.5), 0), edges);
    assertSlopes(x -> Nd.where(x.greater(0), x.sqrt().mul(x), 0), edges);
  }

  @Test
  void aZeroThatNoBranchMadeHidesNoNaN() {
    Ufunc lambda = Ufunc.of((Double x) -> x > -1 ? Math.sqrt(x) * Math.sqrt(x) : 0);
    assertThat(backward(lambda::apply).apply(Nd.zeros(1)).toDoubleArray()[0]).isNaN();
  }

  @Test
  void loopsThatEndEarlyOrRunAsLongAsTheDataSays() {
    checkTwice(
        x -> {
          double root = 1;
          while (Math.abs(root * root - x * x - 2) > 1e-13) {
            root = (root + (x * x + 2) / root) / 2;
          }
          return root;
        });
    checkTwice(
        x -> {
          double total = 0;
          double other = x;
          for (int i = 1; i < 200; i++) {
            for (int j = 0; j < i; j++) {
              if (j == 3) {
                break;
              }
              other = Math.sin(other) + 0.3;
            }
            if (i % 2 == 0) {
              continue;
            }
            total += other * x / i;
            if (Math.abs(total) > 1) {
              return total * other;
            }
          }
          return total;
        });
  }

  @Test
  void recordsAndComplexNumbers() {
    Checks.twice(
        (x, y) ->
            x.asVec(Double.class)
                .zip(y.asVec(Double.class), (place, speed) -> new Particle(place, speed, 0))
                .map(LambdaDerivativesTest::bounce)
                .map(it -> it.place() * it.speed() + it.hits())
                .toNdArray(),
        X,
        Y);
    Ufunc orbit =
        Ufunc.of(
            (Complex c) -> {
              Complex z = c;
              for (int i = 0; i < 5 && z.abs() < 1.5; i++) {
                z = z.mul(z).add(c);
              }
              return z;
            });
    Checks.twice((x, y) -> orbit.apply(x.add(y.mul(new Complex(0, 1))).div(3)), X, Y);
  }

  @Test
  void aLoopWithManyActiveInputs() {
    Differences.check(x -> List.of(ring(x.getFirst(), x.getLast())), List.of(X, Y));
  }

  @Test
  void floatsOfEachWidth() {
    Ufunc cube =
        Ufunc.of(
            (Float x) -> {
              float product = 1;
              for (int i = 0; i < 3 && x > 0; i++) {
                product *= x;
              }
              return product;
            });
    for (DType dtype : List.of(DType.FLOAT16, DType.FLOAT32)) {
      NdArray x = Nd.array(new double[] {-1, 2}).astype(dtype);
      for (NdArray slopes :
          List.of(backward(cube::apply).apply(x), forward(cube::apply).apply(x))) {
        assertThat(slopes.toDoubleArray()).containsExactly(0, 12);
      }
    }
  }

  @Test
  void plainJavaIsRefusedWithItsReasonAndLine() {
    int line = nextLine();
    Ufunc parsing = Ufunc.of((Double x) -> Double.parseDouble(String.valueOf(x)));
    assertRefused(parsing::apply, "cannot be compiled", line);
    line = nextLine();
    assertRefused(x -> Vec.tabulate(3, i -> x.sum().toDouble()).toNdArray(), "NdArray.sum", line);
  }

  @Test
  void aFloatMadeFromBitsIsRefusedWithItsLine() {
    Ufunc bits = Ufunc.of((Double x) -> Double.doubleToRawLongBits(x) ^ 1);
    int line = nextLine();
    Ufunc fromBits = Ufunc.of((Long word) -> Double.longBitsToDouble(word));
    assertRefused(x -> fromBits.apply(bits.apply(x).add(1)), "bits", line);
    line = nextLine();
    Ufunc both = Ufunc.of((Double x) -> Double.longBitsToDouble(Double.doubleToLongBits(x) >> 1));
    assertRefused(both::apply, "bits", line);
    assertThatThrownBy(() -> backward(x -> bits.apply(x).view(DType.FLOAT64)).apply(X))
        .isInstanceOf(NotDifferentiableException.class);
  }

  @Test
  void aCallWithNoRuleIsRefusedOnlyIfItsDerivativeIsNeeded() {
    int line = nextLine();
    Ufunc inverse = Ufunc.of((Double x) -> Scalars.betaincinv(x * x, 2, 0.5));
    assertRefused(inverse::apply, "betaincinv", line);
    Ufunc reference = Ufunc.<Double, Double, Double, Double>of(Scalars::betaincinv);
    line = nextLine();
    assertRefused(x -> reference.apply(x, 2, 0.5), "betaincinv", line);
    checkTwice(x -> Scalars.betaincinv(x * x, 2, 0.5) > 0.2 ? x * x : x);
    checkTwice(x -> Double.compare(x, 0.5) * x + (Double.doubleToRawLongBits(x) >>> 63) * x * x);
  }

  private static NdArray ring(NdArray starts, NdArray weights) {
    return Ufunc.of(
            (Double start) -> {
              double[] state = new double[14];
              for (int i = 0; i < state.length; i++) {
                state[i] = start * weights.at(i % 9).getDouble() + i;
              }
              for (int step = 0; step < 3 + start; step++) {
                for (int i = 0; i < state.length; i++) {
                  state[i] += state[(i + 1) % state.length] / 9;
                }
                state[0] *= state[1] / 9;
              }
              return state[0] + state[7];
            })
        .apply(starts);
  }

  private static Particle bounce(Particle start) {
    Particle now = start;
    for (int step = 0; step < 100 && now.hits() < 2; step++) {
      double place = now.place() + 0.1 * now.speed();
      now =
          Math.abs(place) > 2
              ? new Particle(now.place(), -0.9 * now.speed(), now.hits() + 1)
              : new Particle(place, now.speed(), now.hits());
    }
    return now;
  }

  private static void checkTwice(Function1<Double, Double> lambda) {
    Checks.twice((x, _) -> Ufunc.of(lambda).apply(x), X, Y);
  }

  /** Those of x to the power of 1.5 at 4, and zeros before, by each order of the two modes. */
  private static void assertSlopes(UnaryOperator<NdArray> function, NdArray at) {
    for (UnaryOperator<NdArray> slope : List.of(forward(function), backward(function))) {
      assertThat(slope.apply(at).toDoubleArray())
          .containsExactly(new double[] {0, 0, 3}, within(1e-12));
      for (UnaryOperator<NdArray> second : List.of(forward(slope), backward(slope))) {
        assertThat(second.apply(at).toDoubleArray())
            .containsExactly(new double[] {0, 0, 0.375}, within(1e-12));
      }
    }
  }

  private static void assertRefused(UnaryOperator<NdArray> function, String reason, int line) {
    for (UnaryOperator<NdArray> slope : List.of(forward(function), backward(function))) {
      assertThatThrownBy(() -> slope.apply(X))
          .isInstanceOf(NotDifferentiableException.class)
          .hasMessageContainingAll(reason, "LambdaDerivativesTest.java:" + line);
    }
  }

  private static int nextLine() {
    return StackWalker.getInstance()
            .walk(all -> all.skip(1).findFirst())
            .orElseThrow()
            .getLineNumber()
        + 1;
  }

  private static UnaryOperator<NdArray> forward(UnaryOperator<NdArray> function) {
    return x -> {
      Derivatives.Derived derived =
          Derivatives.jvp(
              Checks.ofList(function), List.of(x), List.of(Nd.onesLike(x)), Masking.NONE);
      return Derivatives.orZeros(derived.derivatives(), derived.results()).getFirst();
    };
  }

  private static UnaryOperator<NdArray> backward(UnaryOperator<NdArray> function) {
    return x -> Checks.gradientOfSum(function, x);
  }
}
