package dev.fuselage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds each special function to its bound in docs/math.md, beside mpmath's values. With {@code
 * -Dspecial.references=FILE} it reads another table, and prints the worst errors.
 */
class SpecialAccuracyTest {
  private static final String PROPERTY = "special.references";

  /** The lines of the table for one function, region and type, each as arguments and a value. */
  record Sample(String name, String region, DType dtype, List<List<String>> rows) {
    @Override
    public String toString() {
      return name + " " + region + " " + dtype;
    }

    boolean isComplex() {
      return region.equals("complex");
    }

    NdArray operand(int index) {
      return isComplex() ? column(0).add(column(1).mul(new Complex(0, 1))) : column(index);
    }

    private NdArray column(int index) {
      return Nd.array(
              rows.stream().mapToDouble(row -> Double.parseDouble(row.get(index))).toArray())
          .astype(dtype);
    }
  }

  static List<Sample> samples() throws IOException {
    Map<List<String>, Sample> samples = new LinkedHashMap<>();
    for (String line : table().lines().toList()) {
      List<String> words = List.of(line.split(" "));
      DType dtype = words.get(2).equals("32") ? DType.FLOAT32 : DType.FLOAT64;
      samples
          .computeIfAbsent(
              words.subList(0, 3),
              key -> new Sample(key.get(0), key.get(1), dtype, new ArrayList<>()))
          .rows()
          .add(words.subList(3, words.size()));
    }
    return List.copyOf(samples.values());
  }

  @ParameterizedTest
  @MethodSource("samples")
  void staysWithinItsBound(Sample sample) {
    Ufunc function = Special.ufunc(sample.name()).orElseThrow();
    Object[] operands = new Object[function.arity()];
    Arrays.setAll(operands, sample::operand);
    NdArray result = function.apply(operands);
    double[] real = result.real().astype(DType.FLOAT64).toDoubleArray();
    double[] imaginary = result.imag().astype(DType.FLOAT64).toDoubleArray();

    double worst = -1;
    String place = "";
    for (int i = 0; i < real.length; i++) {
      double error = error(sample, sample.rows().get(i), real[i], imaginary[i]);
      if (error > worst) {
        worst = error;
        place = real[i] + " for " + sample.rows().get(i);
      }
    }
    if (System.getProperty(PROPERTY) != null) {
      System.out.printf("%s %.1f, with %s%n", sample, worst, place);
    }
    assertThat(worst).as("the error in ULP of %s", place).isLessThanOrEqualTo(bound(sample));
  }

  private static double bound(Sample sample) {
    if (sample.isComplex()) {
      return sample.name().equals("loggamma") ? 48 : 16;
    }
    if (sample.name().matches("(gamma|beta)inc.*")) {
      return 32;
    }
    return sample.region().equals("negative") ? 16 : sample.name().equals("beta") ? 12 : 5;
  }

  /** The distance from the exact value, in units of the last place of that value's magnitude. */
  private static double error(Sample sample, List<String> row, double real, double imaginary) {
    if (!Double.isFinite(real) || !Double.isFinite(imaginary)) {
      return Double.POSITIVE_INFINITY;
    }
    BigDecimal exactReal = new BigDecimal(row.get(row.size() - (sample.isComplex() ? 2 : 1)));
    BigDecimal exactImaginary = new BigDecimal(sample.isComplex() ? row.getLast() : "0");
    double magnitude = Math.hypot(exactReal.doubleValue(), exactImaginary.doubleValue());
    double size = Math.max(magnitude, isAbsolute(sample) ? 1 : 0);
    double unit = sample.dtype() == DType.FLOAT32 ? Math.ulp((float) size) : Math.ulp(size);
    return Math.hypot(units(real, exactReal, unit), units(imaginary, exactImaginary, unit));
  }

  private static double units(double actual, BigDecimal exact, double unit) {
    BigDecimal difference = new BigDecimal(actual).subtract(exact, MathContext.DECIMAL32);
    return difference.divide(new BigDecimal(unit), MathContext.DECIMAL32).doubleValue();
  }

  /** Whether the unit stays that of 1 near the function's zeros. */
  private static boolean isAbsolute(Sample sample) {
    return sample.name().equals("betaln")
        || (!sample.region().equals("positive")
            && sample.name().matches("gammaln|loggamma|digamma"));
  }

  private static String table() throws IOException {
    if (System.getProperty(PROPERTY) instanceof String file) {
      return Files.readString(Path.of(file));
    }
    try (InputStream in = SpecialAccuracyTest.class.getResourceAsStream("special-references.txt")) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    }
  }
}
