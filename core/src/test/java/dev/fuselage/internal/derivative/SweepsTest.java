package dev.fuselage.internal.derivative;

import static dev.fuselage.internal.derivative.RandomFunctions.PARAMETERS;
import static dev.fuselage.internal.derivative.RandomFunctions.TABLE_LENGTH;
import static dev.fuselage.internal.scalar.ScalarType.F64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Interpreter;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A point is the parameters and then the table. Table 1 is a direction, and table 2 a gradient. */
class SweepsTest {
  private static final int SIZE = PARAMETERS + TABLE_LENGTH;
  private static final int CASES = 120;

  @Test
  void bothModesAgreeWithDifferences() {
    int compared = 0;
    for (int seed = 0; seed < CASES; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      ScalarFunction function = RandomFunctions.next(random);
      double[] point = random.doubles(SIZE, -1, 1).toArray();
      double[] direction = random.doubles(SIZE, -1, 1).toArray();
      double forward = run(along(function, direction), point, direction)[0];
      double[] gradient = run(gradientOf(function, true), point, direction);
      assertThat(dot(gradient, direction)).as("seed %d", seed).isCloseTo(forward, within(1e-9));
      assertThat(Arrays.copyOf(run(gradientOf(function, false), point, direction), PARAMETERS))
          .as("seed %d", seed)
          .containsExactly(Arrays.copyOf(gradient, PARAMETERS), within(1e-9));
      compared += compare(seed, forward, h -> run(function, moved(point, direction, h), point)[0]);
    }
    assertThat(compared).isGreaterThan(CASES * 3 / 4);
  }

  @Test
  void secondDerivativesAgreeWithDifferences() {
    int compared = 0;
    for (int seed = CASES; seed < CASES + CASES / 3; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      ScalarFunction gradient = gradientOf(RandomFunctions.next(random), true);
      double[] point = random.doubles(SIZE, -1, 1).toArray();
      double[] direction = random.doubles(SIZE, -1, 1).toArray();
      double curvature = dot(run(along(gradient, direction), point, direction), direction);
      compared +=
          compare(
              seed,
              curvature,
              h -> dot(run(gradient, moved(point, direction, h), point), direction));
    }
    assertThat(compared).isGreaterThan(CASES / 4);
  }

  @Test
  void aLongLoopIsReversedInFarFewerThanQuadraticPasses() {
    int passes = 4000;
    ScalarFunction horner =
        ScalarFunction.of(
            List.of(F64),
            (f, x) ->
                f.loop(
                        f.constant(true),
                        List.of(x.getFirst(), f.constant(ScalarType.I64, 0)),
                        (active, state) -> {
                          Value weight = f.load(active, 0, F64, state.get(1).like(0));
                          Value count = state.get(1).add(1);
                          return new FunctionBuilder.Next(
                              count.lt(passes), List.of(state.get(0).mul(weight), count));
                        })
                    .subList(0, 1));
    double[][] tables = {{1}, {}, {0}};
    Memory memory = new Memory(tables);
    new Interpreter(memory).run(gradientOf(horner, true), F64.bitsOf(2.0));
    assertThat(tables[2][0]).isEqualTo(2.0 * passes);
    assertThat(memory.loads).isLessThan(25 * passes);
  }

  /** Gives 1 if the differences are steady, which they are not beside a jump. */
  private static int compare(int seed, double slope, DoubleUnaryOperator function) {
    DoubleUnaryOperator difference =
        h -> (function.applyAsDouble(h) - function.applyAsDouble(-h)) / (2 * h);
    double expected = difference.applyAsDouble(1e-6);
    double scale = 1 + Math.abs(expected);
    if (Math.abs(expected - difference.applyAsDouble(1e-5)) > 1e-6 * scale) {
      return 0;
    }
    assertThat(slope).as("seed %d", seed).isCloseTo(expected, within(1e-5 * scale));
    return 1;
  }

  private static ScalarFunction along(ScalarFunction function, double[] direction) {
    return LoopPruning.of(
        ScalarFunction.of(
            function.parameters(),
            (f, x) -> {
              List<@Nullable Value> tangents = new ArrayList<>();
              x.forEach(value -> tangents.add(value.like(direction[tangents.size()])));
              Sweeps.Dual dual =
                  new Sweeps(f, function, x)
                      .forward(activityOf(function, true), tangents, table -> Math.max(table, 1));
              return orZeros(f, dual.tangents());
            }));
  }

  /** Without the table, loops carry their Jacobians. With it, those that load are reversed. */
  private static ScalarFunction gradientOf(ScalarFunction function, boolean inTable) {
    return LoopPruning.of(
        ScalarFunction.of(
            function.parameters(),
            (f, x) -> {
              LoadSink sink =
                  (it, _) -> f.atomic(it.guard(), 2, it.offset(), AtomicUpdate.ADD, it.amount());
              List<@Nullable Value> one = List.of(f.constant(F64, 1));
              return orZeros(
                  f, new Sweeps(f, function, x).reverse(activityOf(function, inTable), one, sink));
            }));
  }

  private static Activity activityOf(ScalarFunction function, boolean inTable) {
    return Activity.of(
        function, BitSet.valueOf(new long[] {7}), BitSet.valueOf(new long[] {inTable ? 1 : 0}));
  }

  private static List<Value> orZeros(FunctionBuilder builder, List<@Nullable Value> values) {
    List<Value> all = new ArrayList<>();
    values.forEach(value -> all.add(value != null ? value : builder.constant(F64, 0)));
    return all;
  }

  /** The results, and then what was added to table 2. */
  private static double[] run(ScalarFunction function, double[] point, double[] direction) {
    double[][] tables = {
      Arrays.copyOfRange(point, PARAMETERS, SIZE),
      Arrays.copyOfRange(direction, PARAMETERS, SIZE),
      new double[TABLE_LENGTH]
    };
    long[] arguments = Arrays.stream(point, 0, PARAMETERS).mapToLong(F64::bitsOf).toArray();
    long[] results = new Interpreter(new Memory(tables)).run(function, arguments);
    return DoubleStream.concat(
            Arrays.stream(results).mapToDouble(F64::toDouble), Arrays.stream(tables[2]))
        .toArray();
  }

  private static double[] moved(double[] point, double[] direction, double step) {
    return IntStream.range(0, SIZE).mapToDouble(i -> point[i] + step * direction[i]).toArray();
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, SIZE).mapToDouble(i -> a[i] * b[i]).sum();
  }

  private static final class Memory implements Interpreter.Tables {
    int loads;
    private final double[][] tables;

    Memory(double[][] tables) {
      this.tables = tables;
    }

    @Override
    public long load(int table, ScalarType type, long byteOffset) {
      loads++;
      return F64.bitsOf(tables[table][(int) byteOffset / Double.BYTES]);
    }

    @Override
    public void store(int table, ScalarType type, long byteOffset, long bits) {
      tables[table][(int) byteOffset / Double.BYTES] = F64.toDouble(bits);
    }
  }
}
