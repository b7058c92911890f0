package dev.fuselage.internal.fourier;

import dev.fuselage.internal.complex.ComplexValue;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/**
 * What one loop of a transform does at each index: a function from some complex numbers to others.
 * A scale is the real part of its operand. There is one instance of each.
 */
public final class Step {
  public static final Step COPY = new Step(1, (_, x) -> x);

  /** Takes a number and a scale. */
  public static final Step SCALE = new Step(2, (_, x) -> List.of(scaled(x.get(0), x.get(1))));

  /** Takes a number and two factors, which are multiplied first. */
  public static final Step TWIST =
      new Step(3, (math, x) -> List.of(math.product(x.get(0), math.product(x.get(1), x.get(2)))));

  /** From two points and a twiddle for each, to the sum and the difference of the products. */
  public static final Step FOLD =
      new Step(
          4,
          (math, x) ->
              math.transform(
                  List.of(math.product(x.get(0), x.get(2)), math.product(x.get(1), x.get(3)))));

  /** Adds such a sum and difference, times a root's two parts, to two totals that follow. */
  public static final Step PAIRS =
      new Step(
          5,
          (math, x) ->
              List.of(
                  math.plusMultiple(x.get(3), x.get(0), x.get(2).re()),
                  math.plusMultiple(x.get(4), x.get(1), x.get(2).im())));

  /** From those totals, to the root's frequency and the opposite one. */
  public static final Step OPPOSITES =
      new Step(
          2,
          (_, x) ->
              List.of(
                  Butterflies.plusTurned(x.get(0), x.get(1)),
                  Butterflies.minusTurned(x.get(0), x.get(1))));

  static final Step PRODUCT = new Step(2, (math, x) -> List.of(math.product(x.get(0), x.get(1))));

  /** Takes two numbers and a scale. */
  static final Step SCALED_PRODUCT =
      new Step(3, (math, x) -> List.of(scaled(math.product(x.get(0), x.get(1)), x.get(2))));

  static final Step CONJUGATE = new Step(1, (_, x) -> List.of(x.getFirst().conj()));

  static final Step REAL_PART = new Step(1, (_, x) -> List.of(real(x.getFirst().re())));

  /** For a real line, both of whose parts lie in one place. */
  static final Step STORE_REAL =
      new Step(1, (_, x) -> List.of(new ComplexValue(x.getFirst().re(), x.getFirst().re())));

  /** From a paired line's first frequency and a scale, to the real line's first and last. */
  static final Step UNPAIR_ENDS =
      new Step(
          2,
          (_, x) -> {
            ComplexValue ends = scaled(sumAndDifference(x.get(0).re(), x.get(0).im()), x.get(1));
            return List.of(real(ends.re()), real(ends.im()));
          });

  /** The way back. */
  static final Step PAIR_ENDS =
      new Step(
          3, (_, x) -> List.of(scaled(sumAndDifference(x.get(0).re(), x.get(1).re()), x.get(2))));

  /** From two opposite frequencies of a paired line, a root and a scale, to the real line's. */
  static final Step UNPAIR = new Step(4, (math, x) -> mirrored(math, x, false));

  /** The way back. */
  static final Step PAIR = new Step(4, (math, x) -> mirrored(math, x, true));

  private static final Map<Integer, Step> BUTTERFLIES = new ConcurrentHashMap<>();

  private final int inputCount;
  private final BiFunction<Butterflies, List<ComplexValue>, List<ComplexValue>> formula;

  private Step(
      int inputCount, BiFunction<Butterflies, List<ComplexValue>, List<ComplexValue>> formula) {
    this.inputCount = inputCount;
    this.formula = formula;
  }

  /** Transforms so many points. With twiddles, a factor follows for each point but the first. */
  public static Step butterfly(int radix, boolean hasTwiddles) {
    return BUTTERFLIES.computeIfAbsent(
        hasTwiddles ? radix : -radix,
        _ ->
            new Step(
                hasTwiddles ? 2 * radix - 1 : radix,
                (math, x) -> {
                  List<ComplexValue> points = new ArrayList<>(x.subList(0, radix));
                  for (int k = 1; hasTwiddles && k < radix; k++) {
                    points.set(k, math.product(x.get(k), x.get(radix + k - 1)));
                  }
                  return math.transform(points);
                }));
  }

  public int inputCount() {
    return inputCount;
  }

  /**
   * The function of each number's real and imaginary part in turn.
   *
   * @param fuses whether it may use fused multiply-adds
   */
  public ScalarFunction function(ScalarType type, boolean fuses) {
    return ScalarFunction.of(
        Collections.nCopies(2 * inputCount, type),
        (_, parts) -> {
          List<ComplexValue> inputs = new ArrayList<>();
          for (int i = 0; i < inputCount; i++) {
            inputs.add(new ComplexValue(parts.get(2 * i), parts.get(2 * i + 1)));
          }
          List<Value> results = new ArrayList<>();
          for (ComplexValue output : formula.apply(new Butterflies(fuses), inputs)) {
            results.addAll(output.parts());
          }
          return results;
        });
  }

  /** The sum and the difference of opposite frequencies belong to the even and the odd points. */
  private static List<ComplexValue> mirrored(
      Butterflies math, List<ComplexValue> x, boolean isInverse) {
    ComplexValue low = x.get(0);
    ComplexValue high = x.get(1);
    ComplexValue even = new ComplexValue(low.re().add(high.re()), low.im().sub(high.im()));
    ComplexValue odd =
        math.product(
            new ComplexValue(low.re().sub(high.re()), low.im().add(high.im())),
            isInverse ? x.get(2).conj() : x.get(2));
    ComplexValue plus = Butterflies.plusTurned(even, odd);
    ComplexValue minus = Butterflies.minusTurned(even, odd);
    ComplexValue opposite = isInverse ? minus : plus;
    return List.of(
        scaled(isInverse ? plus : minus, x.get(3)),
        // A subtraction, as negating would make every zero print as -0.
        scaled(new ComplexValue(opposite.re(), low.im().like(0.0).sub(opposite.im())), x.get(3)));
  }

  private static ComplexValue sumAndDifference(Value a, Value b) {
    return new ComplexValue(a.add(b), a.sub(b));
  }

  private static ComplexValue scaled(ComplexValue x, ComplexValue scale) {
    return x.map(part -> part.mul(scale.re()));
  }

  private static ComplexValue real(Value re) {
    return new ComplexValue(re, re.like(0.0));
  }
}
