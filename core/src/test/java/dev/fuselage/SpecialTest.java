package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.math.special.SpecialFunction;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How the special functions fit the engine. {@link SpecialAccuracyTest} checks their values. */
class SpecialTest {
  private static final int COUNT = 300;
  private static final double[] EDGES = {
    0,
    -0.0,
    1,
    -1,
    8,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.NaN
  };

  private final SplittableRandom random = new SplittableRandom(15);

  @ParameterizedTest
  @EnumSource
  void plainJavaHasTheBitsOfAnArray(SpecialFunction function) throws ReflectiveOperationException {
    double[][] columns = new double[function.arity()][];
    Arrays.setAll(columns, _ -> draws(this::anyNumber));
    NdArray expected = (NdArray) method(Special.class, function).invoke(null, (Object[]) columns);

    Method plain = method(Scalars.class, function);
    double[] actual = new double[COUNT];
    for (int i = 0; i < COUNT; i++) {
      int row = i;
      actual[i] = (double) plain.invoke(null, Arrays.stream(columns).map(x -> x[row]).toArray());
    }

    assertThat(actual).isEqualTo(expected.toDoubleArray());
    assertThat(actual)
        .isEqualTo(
            Special.ufunc(function.scipyName())
                .orElseThrow()
                .apply((Object[]) columns)
                .toDoubleArray());
  }

  @ParameterizedTest
  @EnumSource(names = {"NDTRI", "GAMMA", "BETAINC"})
  void vectorCodeHasTheBitsOfScalarCode(SpecialFunction function) {
    Ufunc ufunc = Special.ufunc(function.scipyName()).orElseThrow();
    double[][] columns = new double[function.arity()][];
    Arrays.setAll(
        columns, _ -> draws(() -> random.nextInt(8) == 0 ? anyNumber() : random.nextDouble()));

    assertThat(with(Device.Simd.ALWAYS, ufunc, columns))
        .isEqualTo(with(Device.Simd.NEVER, ufunc, columns));
  }

  @Test
  void aLambdaCallsTheSameRoutines() {
    NdArray x = Nd.array(draws(random::nextDouble));
    Ufunc lambda = Ufunc.of((Double p) -> Scalars.logNdtr(p) + Scalars.betainc(2, 3, p));

    assertThat(lambda.apply(x).toDoubleArray())
        .isEqualTo(Special.logNdtr(x).add(Special.betainc(2, 3, x)).toDoubleArray());
    assertThat(lambda.apply(Nd.linspace(0, 1, 100_000)).explain().fallbacks()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void float32NeedsNoFloat64(SpecialFunction function) {
    assertOnlySingle(function.routine(ScalarType.F32).function());
  }

  @Test
  void tailsKeepTheirDigits() {
    assertClose(Scalars.ndtr(-37), 5.725571222524577e-300, 1e-15);
    assertClose(Scalars.erfc(26), 5.663192408856143e-296, 1e-15);
    assertClose(Scalars.ndtri(1e-300), -37.0470962993612, 1e-15);
    assertClose(Scalars.logNdtr(-1e5), -5000000012.431864, 1e-15);
  }

  /** {@code P(a, x) - P(a + 1, x)} is a Poisson probability, whichever method gives each. */
  @Test
  void theMethodsForLargeShapesMeet() {
    for (int i = 0; i < COUNT; i++) {
      double a = random.nextDouble(398.5, 400.5);
      double x = a + 20 * random.nextDouble(-5, 5);
      double step = Math.exp(a * Math.log(x) - x - Scalars.gammaln(a + 1));
      assertClose(Scalars.gammainc(a + 1, x) + step, Scalars.gammainc(a, x), 1e-12);
      assertClose(Scalars.gammaincc(a, x) + step, Scalars.gammaincc(a + 1, x), 1e-12);
    }
  }

  @Test
  void aBetaTailWithOneShapeOfOneIsAPower() {
    for (int i = 0; i < COUNT; i++) {
      double a = magnitude(-12, 1);
      double x = random.nextDouble();
      assertClose(Scalars.betainc(a, 1, x), Math.pow(x, a), 1e-14);
      assertClose(Scalars.betaincc(a, 1, x), -Math.expm1(a * Math.log(x)), 1e-14);
    }
  }

  @Test
  void theRatioOfTwoShapesMayOverflow() {
    NdArray x = Nd.scalar(DType.FLOAT32, 0x1p-120);

    assertClose(
        Special.betaincc(0x1p-9, 0x1p121, x).toDouble(), Scalars.gammaincc(0x1p-9, 2), 2e-6);
  }

  @Test
  void aQuantileIsBracketedForShapesOfAnySize() {
    for (int i = 0; i < 10 * COUNT; i++) {
      int reach = i % 2 == 0 ? 300 : 4;
      double a = magnitude(-reach, reach);
      double b = magnitude(-reach, reach);
      double p = magnitude(-reach, 0) / 2;
      double x = Scalars.gammaincinv(a, p);
      assertBetween(p, Scalars.gammainc(a, below(x)), Scalars.gammainc(a, above(x)));
      x = Scalars.gammainccinv(a, p);
      assertBetween(p, Scalars.gammaincc(a, above(x)), Scalars.gammaincc(a, below(x)));
      x = Scalars.betaincinv(a, b, p);
      assertBetween(
          p, Scalars.betainc(a, b, below(x)), Scalars.betainc(a, b, Math.min(above(x), 1)));
    }
  }

  @Test
  void sumsOfExponentialsNeitherOverflowNorLoseSmallTerms() {
    NdArray a = Nd.array(new double[][] {{1000, 1000}, {0, -50}});

    assertThat(Special.logsumexp(a, 1).toDoubleArray())
        .containsExactly(1000 + Math.log(2), Nd.exp(-50.0).toDouble());
    assertThat(Special.logSoftmax(a, 1).slice("1").toDoubleArray())
        .containsExactly(-Nd.exp(-50.0).toDouble(), -50);
    assertThat(Special.softmax(a).toDoubleArray()).containsExactly(0.5, 0.5, 0, 0);
    Special.SignedLog signed = Special.signedLogsumexp(a, Axes.of(0).keepDims(), new int[] {-1, 0});
    assertThat(signed.log().format()).isEqualTo("[[1000.  -inf]]");
    assertThat(signed.sign().toDoubleArray()).containsExactly(-1, 0);
  }

  @Test
  void aProgramCanTraceThem() {
    Program program =
        Program.of((x, shape) -> Special.logsumexp(Special.gammainc(shape, x), Axes.of(1), shape));
    NdArray x = Nd.array(draws(random::nextDouble)).reshape(-1, 3);

    for (double shape : new double[] {0.5, 7}) {
      assertThat(program.call(x, shape).toDoubleArray())
          .isEqualTo(
              Special.logsumexp(Special.gammainc(shape, x), Axes.of(1), shape).toDoubleArray());
    }
  }

  @Test
  void aFunctionWithNoComplexFormSaysSo() {
    assertThatThrownBy(() -> Special.ndtri(new Complex(0, 1)))
        .isInstanceOf(DTypeException.class)
        .hasMessage("ndtri is not defined on complex128");
  }

  @Test
  void aUfuncIsSentByItsName() throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(Special.ufunc("erf").orElseThrow());
    }
    Ufunc sent =
        (Ufunc) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

    assertThat(sent.apply(Nd.ones(DType.INT8, 1)).dtype()).isEqualTo(DType.FLOAT32);
    assertThat(Special.ufunc("add")).isEmpty();
  }

  private static void assertOnlySingle(ScalarFunction function) {
    assertThat(function.instructions()).noneMatch(each -> each.type() == ScalarType.F64);
    for (Instruction instruction : function.instructions()) {
      switch (instruction.operation()) {
        case Operation.Call(Routine routine) -> assertOnlySingle(routine.function());
        case Operation.RareCall(Routine routine) -> assertOnlySingle(routine.function());
        case Operation.Loop(ScalarFunction body) -> assertOnlySingle(body);
        default -> {}
      }
    }
  }

  private static double[] with(Device.Simd simd, Ufunc ufunc, double[][] columns) {
    return Device.cpu().withSimd(simd).call(() -> ufunc.apply((Object[]) columns).toDoubleArray());
  }

  private static Method method(Class<?> owner, SpecialFunction function) {
    return Arrays.stream(owner.getMethods())
        .filter(method -> method.getName().equalsIgnoreCase(function.name().replace("_", "")))
        .findFirst()
        .orElseThrow();
  }

  private static double[] draws(DoubleSupplier source) {
    return DoubleStream.generate(source).limit(COUNT).toArray();
  }

  private double anyNumber() {
    return switch (random.nextInt(6)) {
      case 0 -> EDGES[random.nextInt(EDGES.length)];
      case 1 -> Double.longBitsToDouble(random.nextLong());
      case 2 -> 10 * random.nextGaussian();
      case 3 -> random.nextDouble(450, 550);
      default -> random.nextDouble();
    };
  }

  private double magnitude(int lowestPower, int highestPower) {
    return Math.pow(10, random.nextDouble(lowestPower, highestPower));
  }

  private static double below(double x) {
    return Math.max(x * (1 - 2e-15) - Double.MIN_NORMAL, 0);
  }

  private static double above(double x) {
    return x * (1 + 2e-15) + Double.MIN_NORMAL;
  }

  private static void assertBetween(double p, double low, double high) {
    assertThat(p).isBetween(low * (1 - 2e-14), high * (1 + 2e-14));
  }

  private static void assertClose(double actual, double expected, double relative) {
    assertThat(actual).isCloseTo(expected, withinPercentage(100 * relative));
  }
}
