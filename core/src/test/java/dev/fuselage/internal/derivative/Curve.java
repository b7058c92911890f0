package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Interpreter;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A scalar function on doubles, whose complex numbers are pairs, and its partial derivatives. */
record Curve(ScalarFunction function) {
  static Curve of(String ufunc, DType dtype) {
    return new Curve(Builtin.named(ufunc).on(dtype).function());
  }

  static Curve of(String ufunc) {
    return of(ufunc, DType.FLOAT64);
  }

  int arity() {
    return function.parameters().size();
  }

  double[] at(double... point) {
    long[] arguments = new long[arity()];
    Arrays.setAll(arguments, i -> function.parameters().get(i).bitsOf(point[i]));
    long[] bits = Interpreter.evaluate(function, arguments);
    double[] results = new double[bits.length];
    Arrays.setAll(results, i -> function.resultTypes().get(i).toDouble(bits[i]));
    return results;
  }

  /** The slope of the first result in each parameter. */
  double[] gradientAt(double... point) {
    return IntStream.range(0, arity()).mapToDouble(i -> reverse(i).at(point)[0]).toArray();
  }

  /** The slope of each result in one parameter, by a forward sweep. */
  Curve forward(int parameter) {
    return built(
        (f, x) -> {
          List<@Nullable Value> tangents = Arrays.asList(new Value[arity()]);
          tangents.set(parameter, x.get(parameter).like(1));
          return new Sweeps(f, function, x).forward(tangents).tangents();
        });
  }

  /** The same by reverse sweeps. */
  Curve reverse(int parameter) {
    BitSet wanted = new BitSet();
    wanted.set(parameter);
    return built(
        (f, x) -> {
          List<@Nullable Value> slopes = new ArrayList<>();
          for (ScalarType type : function.resultTypes()) {
            List<@Nullable Value> seeds = Arrays.asList(new Value[function.results().size()]);
            seeds.set(slopes.size(), f.constant(type, 1));
            slopes.add(new Sweeps(f, function, x).reverse(seeds, wanted).get(parameter));
          }
          return slopes;
        });
  }

  private Curve built(BiFunction<FunctionBuilder, List<Value>, List<@Nullable Value>> slopes) {
    return new Curve(
        ScalarFunction.of(
            function.parameters(),
            (f, x) -> {
              List<Value> results = new ArrayList<>();
              for (Value slope : slopes.apply(f, x)) {
                ScalarType type = function.resultTypes().get(results.size());
                results.add(slope == null ? f.constant(type, 0) : slope);
              }
              return results;
            }));
  }
}
