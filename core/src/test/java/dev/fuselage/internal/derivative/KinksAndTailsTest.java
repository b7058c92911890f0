package dev.fuselage.internal.derivative;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.fuselage.type.DType;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The slopes that differences cannot check. */
class KinksAndTailsTest {
  /** These are JAX's, but for the last five, where it gives NaN or has no rule. */
  @ParameterizedTest
  @CsvSource({
    "absolute, 0, 1",
    "absolute, -0.0, 1",
    "fabs, 0, 1",
    "sign, 0, 0",
    "floor, 2, 0",
    "rint, 1e300, 0",
    "maximum, 1 1, 0.5 0.5",
    "minimum, 0 -0.0, 0.5 0.5",
    "maximum, NaN 1, 0 0",
    "fmax, 1 1, 0 1",
    "fmin, 1 1, 0 1",
    "fmax, 1 NaN, 1 0",
    "fmin, NaN 1, 0 1",
    "hypot, 0 0, 0.5 0.5",
    "copysign, 0 -1, -1 0",
    "copysign, -0.0 1, 1 0",
    "heaviside, 0 0.5, 0 1",
    "remainder, 6 3, 1 -2",
    "remainder, -6 3, 1 2",
    "remainder, 6 -3, 1 2",
    "fmod, 1 0.1, 1 -9",
    "floor_divide, 6 3, 0 0",
    "power, 0 1, 1 0",
    "power, 0 2, 0 0",
    "power, 0 0.5, Infinity 0",
    "power, -2 2, -4 NaN",
    "sqrt, 0, Infinity",
    "logaddexp, 1 1, 0.5 0.5",
    "logaddexp, -Infinity 1, 0 1",
    "i0e, 0, 0",
    "gammainc, 2 0, 0 0",
    "gammainc, 1 0, 0 1",
    "power, 0 0, 0 0",
    "logaddexp, -Infinity -Infinity, 0.5 0.5",
    "xlogy, 0 0, -Infinity 0",
    "nextafter, 1 2, 1 0"
  })
  void realKinks(String name, String point, String gradient) {
    assertGradient(Curve.of(name), point, gradient);
  }

  /** The slopes of the real part. */
  @ParameterizedTest
  @CsvSource({
    "absolute, 0 0, 0 0",
    "sign, 0 0, 0 0",
    "maximum, 1 1 1 1, 0.5 0 0.5 0",
    "fmin, 1 1 1 1, 0 0 1 0",
    "power, 0 0 1 0, 1 0 0 0",
    "power, 0 0 2 0, 0 0 0 0"
  })
  void complexKinks(String name, String point, String gradient) {
    assertGradient(Curve.of(name, DType.COMPLEX128), point, gradient);
  }

  @ParameterizedTest
  @CsvSource({
    "sqrt, -4, 0", "log, -4, 0", "arcsin, 3, 0", "arccos, -3, 0", "arccosh, -3, 0",
    "arccosh, 0.5, 0", "arcsinh, 0, 3", "arcsinh, 0, -3", "arctanh, 3, 0", "arctan, 0, 3"
  })
  void aSignedZeroPicksTheSideOfACut(String name, double real, double imaginary) {
    Curve slope = Curve.of(name, DType.COMPLEX128).forward(0);
    for (double side : new double[] {1, -1}) {
      double[] onCut = {real == 0 ? side * 0 : real, imaginary == 0 ? side * 0 : imaginary};
      double[] beside = Arrays.stream(onCut).map(x -> x == 0 ? side * 1e-12 : x).toArray();
      assertThat(slope.at(onCut)).containsExactly(slope.at(beside), within(1e-10));
    }
  }

  /** The wanted values are from mpmath, or from the leading term of a series. */
  @ParameterizedTest
  @CsvSource({
    "erfcx, 0, 1e+08, -5.641895835477562e-17",
    "log_ndtr, 0, -1e+06, 1000000.000001",
    "log_ndtr, 0, 12, 2.1463837356630605e-32",
    "i0, 0, 1e-09, 5e-10",
    "i0, 0, 712, 2.4666770135246153e+307",
    "i0e, 0, 1e+06, -1.9947121500246404e-10",
    "digamma, 0, -1000.25, 19.738209551699786",
    "betaln, 0, 1e+09 2, -1.999999999e-09",
    "gammainc, 0, 1e-06 1.9, -0.05620454912329463",
    "gammainc, 0, 0.3 200, -9.948154030416659e-89",
    "gammainc, 0, 300 360, -0.00010446787341933818",
    "gammainc, 0, 10000 8000, -1.3718345731102477e-103",
    "log_ndtr, 0 0, -40, -0.9993773316214086",
    "gammainc, 0 0, 40 30, 0.004645630466111346",
    "digamma, 0 0 0 0 0, 30, 1.0726994936161623e-06",
    "gammainc, 1, 10000 12000, 5.561883276748466e-80",
    "betainc, 2, 2 3 1e-200, 1.2e-199",
    "betainc, 2, 1e+06 2e+06 0.3334, 1422.346875867701",
    "expm1, 0, -50, 1.9287498479639178e-22",
    "arcsinh, 0, 1e200, 1e-200",
    "arccosh, 0, 1e200, 1e-200",
    "arctan2, 0, 1e-200 1e-200, 5e199",
    "hypot, 0, 3e200 4e200, 0.6",
    "power, 0, 1e-200 2, 2e-200",
    "logaddexp, 0, -50 0, 1.9287498479639178e-22",
    "logaddexp, 0 0, 3 3, 0.25",
    "sinc_of_quotient, 0, 1e-9 1, -3.3333333333333333e-10",
    "sinc_of_quotient, 0 0, 0 NaN, -0.3333333333333333"
  })
  void tailsKeepTheirDigits(String name, String parameters, String point, double wanted) {
    Curve curve = Curve.of(name);
    for (double parameter : numbers(parameters)) {
      curve = curve.reverse((int) parameter);
    }
    assertThat(curve.at(numbers(point))[0]).isCloseTo(wanted, withinPercentage(1e-11));
  }

  private static void assertGradient(Curve curve, String point, String gradient) {
    // Adding 0 clears the sign of a zero.
    assertThat(Arrays.stream(curve.gradientAt(numbers(point))).map(slope -> slope + 0).boxed())
        .isEqualTo(Arrays.stream(numbers(gradient)).boxed().toList());
  }

  private static double[] numbers(String text) {
    return Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
  }
}
