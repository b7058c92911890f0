package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.cpu.emit.DoubleRoutine;
import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A function that plain Java calls has the bits that it has in a kernel. */
class ScalarsTest {
  private static final double[] EDGES = {
    0, 1, Math.nextDown(1.0), 6, 710, Double.MIN_VALUE, Double.POSITIVE_INFINITY, Double.NaN
  };

  @Test
  void erfIsThatOfAnArray() {
    double[] x = samples(1);

    assertThat(Arrays.stream(x).map(Scalars::erf).toArray())
        .isEqualTo(Nd.erf(Nd.array(x)).toDoubleArray());
  }

  @ParameterizedTest
  @EnumSource
  void anyRoutineCanBeAPlainMethod(MathFunction function) {
    Routine routine = function.routine(ScalarType.F64);
    double[] x = samples(2);
    double[] y = samples(3);
    ScalarFunction call =
        ScalarFunction.of(
            routine.function().parameters(),
            (f, arguments) -> List.of(f.call(routine, arguments.toArray(Value[]::new))));
    List<NdArray> operands = List.of(Nd.array(x), Nd.array(y)).subList(0, function.arity());

    DoubleRoutine method = DoubleRoutine.of(routine);
    double[] actual = new double[x.length];
    Arrays.setAll(
        actual, i -> function.arity() == 1 ? method.apply(x[i]) : method.apply(x[i], y[i]));

    assertThat(actual).isEqualTo(Forms.map(DType.FLOAT64, call, operands).toDoubleArray());
  }

  /** Edge cases, numbers near 1, and numbers of every magnitude. */
  private static double[] samples(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return DoubleStream.generate(
            () ->
                switch (random.nextInt(4)) {
                  case 0 -> EDGES[random.nextInt(EDGES.length)] * (random.nextBoolean() ? 1 : -1);
                  case 1 -> Double.longBitsToDouble(random.nextLong());
                  default -> 2 * random.nextGaussian();
                })
        .limit(20_000)
        .toArray();
  }
}
