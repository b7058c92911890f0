package dev.fuselage.internal.math;

import static dev.fuselage.internal.math.MathFunction.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.internal.scalar.ScalarType;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = {"F32", "F64"})
class ExactResultsTest {
  @Parameter ScalarType type;

  @Test
  void powersOfTwo() {
    for (int n = type == ScalarType.F32 ? -149 : -1074;
        n <= (type == ScalarType.F32 ? 127 : 1023);
        n++) {
      double power = Math.scalb(1.0, n);
      expect(power, EXP2, n, 0);
      expect(power, POW, 2, n);
      expect(n, LOG2, power, 0);
    }
  }

  @Test
  void logarithmsOfPowersOfTen() {
    int limit = type == ScalarType.F32 ? 37 : 307;
    for (int n = -limit; n <= limit; n++) {
      expect(n, LOG10, Double.parseDouble("1e" + n), 0);
    }
  }

  @Test
  void wholePowersAndTheirRoots() {
    int digits = type == ScalarType.F32 ? 24 : 53;
    for (int base = 2; base < 3000; base++) {
      expect(base, POW, base * base, 0.5);
      for (int n = 1; BigInteger.valueOf(base).pow(n).bitLength() <= digits; n++) {
        double power = BigInteger.valueOf(-base).pow(n).doubleValue();
        expect(power, POW, -base, n);
        if (n == 3) {
          expect(-base, CBRT, power, 0);
          expect(base / 1024.0, CBRT, -power * 0x1p-30, 0);
        }
      }
    }
  }

  @Test
  void familiarValues() {
    expect(1, EXP, 0, 0);
    expect(Math.E, EXP, 1, 0);
    expect(1, COS, 0, 0);
    expect(-1, COS, Math.PI, 0);
    expect(1, SIN, Math.PI / 2, 0);
    expect(Math.PI / 2, ASIN, 1, 0);
    expect(Math.PI, ACOS, -1, 0);
    expect(Math.PI / 2, ACOS, 0, 0);
    expect(Math.PI / 4, ATAN, 1, 0);
    expect(3 * Math.PI / 4, ATAN2, 1, -1);
    expect(Math.PI, ATAN2, 0, -1);
    expect(1, COSH, 0, 0);
    expect(1, TANH, 100, 0);
    expect(-1, EXPM1, -100, 0);
    expect(1, ERF, 10, 0);
    expect(5, HYPOT, 3, 4);
    expect(1, POW, 1, Double.NaN);
  }

  private void expect(double result, MathFunction function, double x, double y) {
    Evaluations f = new Evaluations(function, type);
    assertThat(f.at(x, y)).as("%s at %s, %s", f, x, y).isEqualTo(f.round(result));
  }
}
