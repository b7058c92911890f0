package dev.fuselage.internal.derivative;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.Ufunc;
import dev.fuselage.error.DTypeException;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.math.special.SpecialFunction;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.SpecialBuiltins;
import dev.fuselage.type.DType;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every element-wise function has slopes that agree with differences, or is listed here as refused.
 * The points include 0, the axes and the boundaries between the formulas' cases.
 */
class EverySlopeTest {
  /** The parameters, counted from 0, in which a ufunc has no derivative. */
  private static final Map<String, Set<Integer>> REFUSED =
      Map.of(
          "betainc", Set.of(0, 1),
          "betaincc", Set.of(0, 1),
          "betaincinv", Set.of(0, 1),
          "betainccinv", Set.of(0, 1));

  /** Built-ins that other operations choose. */
  private static final List<String> UNNAMED =
      List.of("cube", "fourth_power", "squared_magnitude", SpecialBuiltins.ERF);

  private static final double[] REALS = {
    0, -0.0, 1, -1, 2, 0.25, 0.5, -0.3, 0.07, 0.85, 1.4, -1.7, -2.6, 3.3, 8, 12, -17.5, 24, 30.2
  };

  private static final double[][] COMPLEX_NUMBERS = {
    {0, 0},
    {-0.0, -0.0},
    {0.6, 0},
    {0.6, -0.0},
    {-0.4, 0},
    {0, 0.7},
    {-0.0, -0.3},
    {1, 0},
    {2, 0},
    {0, 2},
    {0.25, 0.25},
    {1, 1},
    {-1.3, 0.8},
    {-0.7, -2.1},
    {0.6, 0.8},
    {8, -3},
    {13, 2},
    {-2, 12.5}
  };

  private static final double STEP = 1e-6;

  static Stream<Arguments> ufuncs() throws IllegalAccessException {
    List<String> names = new ArrayList<>(UNNAMED);
    for (Field field : Ufunc.class.getFields()) {
      names.add(((Ufunc) field.get(null)).name());
    }
    Arrays.stream(SpecialFunction.values()).forEach(function -> names.add(function.scipyName()));
    return names.stream()
        .distinct()
        .flatMap(
            name ->
                Stream.of(DType.FLOAT64, DType.COMPLEX128)
                    .filter(dtype -> givesFloats(name, dtype))
                    .map(dtype -> Arguments.of(name, dtype)));
  }

  @ParameterizedTest
  @MethodSource("ufuncs")
  void firstAndSecondDerivativesAgreeWithDifferences(String name, DType dtype) {
    Curve curve = Curve.of(name, dtype);
    Set<Integer> refused = REFUSED.getOrDefault(name, Set.of());
    for (int parameter : refused) {
      assertThatThrownBy(() -> curve.forward(parameter))
          .isInstanceOf(NotDifferentiableException.class)
          .hasMessageContaining(name);
    }
    check(name, curve, points(curve, dtype, name), refused, 2);
  }

  @ParameterizedTest
  @MethodSource("ufuncs")
  void narrowTypesHaveTheSameSlopes(String name, DType dtype) {
    Curve wide = Curve.of(name, dtype);
    double[] point = Arrays.copyOf(new double[] {0.75, 0.3125, 0.4375, 1.25}, wide.arity());
    for (DType narrow :
        dtype.isComplex() ? List.of(DType.COMPLEX64) : List.of(DType.FLOAT32, DType.FLOAT16)) {
      int last = wide.arity() - 1;
      double[] slopes = Curve.of(name, narrow).reverse(last).at(point);
      assertThat(slopes)
          .containsExactly(
              wide.forward(last).at(point), within(narrow == DType.FLOAT16 ? 3e-2 : 2e-5));
    }
  }

  @Test
  void everyMathFunctionAndPrimitiveHasItsSlopes() {
    for (MathFunction function : MathFunction.values()) {
      check(
          function.name(), ofReals(function.arity(), x -> function.apply(x.toArray(Value[]::new))));
    }
    for (Primitive primitive : Primitive.values()) {
      int arity = arityOnFloats(primitive);
      Instruction instruction = new Instruction(primitive, ScalarType.F64, List.of());
      if (arity > 0) {
        check(
            primitive.name(),
            ofReals(
                arity,
                x -> {
                  FunctionBuilder f = x.getFirst().builder();
                  return f.copy(instruction, x, f.constant(true), table -> table);
                }));
      }
    }
  }

  /** These are routines of their own, which only a second or a third derivative reaches. */
  @ParameterizedTest
  @ValueSource(strings = {"digamma", "i0", "i0e", "gammainc", "gammaincinv"})
  void slopesThatAreRoutinesHaveSlopesInTurn(String name) {
    Curve curve = Curve.of(name);
    int last = curve.arity() - 1;
    check(name, curve.forward(last), points(curve, DType.FLOAT64, name), Set.of(), 2);
    check(
        name,
        curve.forward(0).forward(0),
        points(curve, DType.FLOAT64, name),
        last == 0 ? Set.of() : Set.of(0),
        1);
  }

  @Test
  void whatHasNoRuleIsRefusedByName() {
    Curve second = Curve.of("gammainc").forward(0).forward(0);
    assertThatThrownBy(() -> second.forward(0)).hasMessageContaining("no third derivative");
    Routine unknown = new Routine("unknown", ScalarFunction.identity(List.of(ScalarType.F64)));
    Curve calling = ofReals(1, x -> x.getFirst().builder().call(unknown, x.getFirst()));
    assertThatThrownBy(() -> calling.reverse(0)).hasMessageContaining("unknown has no derivative");
  }

  /** 0 for one that does not take floats to a float of their type. */
  private static int arityOnFloats(Primitive primitive) {
    return switch (primitive) {
      case NEG, ABS, SQRT -> 1;
      case ADD, SUB, MUL, DIV, REM, MIN, MAX -> 2;
      case FMA -> 3;
      case SELECT, CONVERT, BITCAST, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL -> 0;
      case MUL_HIGH, AND, OR, XOR, NOT, SHIFT_LEFT, SHIFT_RIGHT, ROTATE_LEFT -> 0;
      case BIT_COUNT, LEADING_ZEROS, TRAILING_ZEROS -> 0;
    };
  }

  private static Curve ofReals(int arity, Function<List<Value>, Value> body) {
    return new Curve(
        ScalarFunction.of(
            Collections.nCopies(arity, ScalarType.F64), (_, x) -> List.of(body.apply(x))));
  }

  private static boolean givesFloats(String name, DType dtype) {
    try {
      return Curve.of(name, dtype).function().resultTypes().getFirst().isFloat();
    } catch (DTypeException undefined) {
      return false;
    }
  }

  private static List<double[]> points(Curve curve, DType dtype, String name) {
    SplittableRandom random = new SplittableRandom(1);
    List<double[]> points = new ArrayList<>();
    int count = dtype.isComplex() ? COMPLEX_NUMBERS.length : REALS.length;
    for (int i = 0; i < count; i++) {
      double[] point = random.doubles(curve.arity(), 0.1, 0.9).toArray();
      double[] first = dtype.isComplex() ? COMPLEX_NUMBERS[i] : new double[] {REALS[i]};
      System.arraycopy(first, 0, point, 0, first.length);
      points.add(point);
      if (point.length > first.length) {
        double[] other =
            random.doubles(point.length, 0.2, name.startsWith("gammainc") ? 20 : 3).toArray();
        System.arraycopy(first, 0, other, point.length - first.length, first.length);
        points.add(other);
        // At a tie, where there is one.
        double[] tie = point.clone();
        System.arraycopy(first, 0, tie, first.length, first.length);
        points.add(tie);
      }
    }
    return points;
  }

  private static void check(String name, Curve curve) {
    check(name, curve, points(curve, DType.FLOAT64, name), Set.of(), 2);
  }

  /** Each order is compared with differences of the one before, wherever that one is smooth. */
  private static void check(
      String name, Curve curve, List<double[]> points, Set<Integer> refused, int orders) {
    int[] parameters =
        IntStream.range(0, curve.arity()).filter(i -> !refused.contains(i)).toArray();
    List<double[]> smooth =
        points.stream()
            .filter(point -> Arrays.stream(parameters).allMatch(i -> isSmooth(curve, point, i)))
            .toList();
    assertThat(smooth).as(name).hasSizeGreaterThan(2);
    for (int parameter : parameters) {
      String label = name + " in " + parameter;
      Curve forward = curve.forward(parameter);
      Curve reverse = curve.reverse(parameter);
      for (double[] point : smooth) {
        double[] wanted = difference(curve, point, parameter, -STEP, STEP);
        double tolerance = 2e-6 * size(wanted) + 1e-8 * size(curve.at(point)) + 1e-9;
        for (Curve slope : List.of(forward, reverse)) {
          assertThat(slope.at(point))
              .as("%s at %s", label, Arrays.toString(point))
              .containsExactly(wanted, within(tolerance));
        }
      }
      if (orders > 1) {
        check(label, reverse, smooth, refused, orders - 1);
      }
    }
  }

  /** Whether it is finite around the point, with the same difference on both sides. */
  private static boolean isSmooth(Curve curve, double[] point, int parameter) {
    double[] left = difference(curve, point, parameter, -STEP, 0);
    double[] right = difference(curve, point, parameter, 0, 2 * STEP);
    double tolerance = 1e-3 * Math.min(size(left), 1e3 * size(curve.at(point))) + 1e-4;
    return Double.isFinite(tolerance)
        && IntStream.range(0, left.length).allMatch(i -> Math.abs(left[i] - right[i]) < tolerance);
  }

  private static double[] difference(
      Curve curve, double[] point, int parameter, double from, double to) {
    double[] before = curve.at(moved(point, parameter, from));
    double[] after = curve.at(moved(point, parameter, to));
    return IntStream.range(0, after.length)
        .mapToDouble(i -> (after[i] - before[i]) / (to - from))
        .toArray();
  }

  private static double[] moved(double[] point, int parameter, double step) {
    double[] moved = point.clone();
    moved[parameter] = step == 0 ? point[parameter] : point[parameter] + step;
    return moved;
  }

  private static double size(double[] values) {
    return Arrays.stream(values).map(Math::abs).sum();
  }
}
