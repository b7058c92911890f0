package dev.fuselage.internal.transform.map;

import dev.fuselage.NdArray;
import dev.fuselage.internal.derivative.Activity;
import dev.fuselage.internal.derivative.Sweeps;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Functions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A scalar function on arrays.
 *
 * @param operands one for each parameter, each of the space's shape
 * @param results those that exist as arrays already, which is all or none
 * @param isMasked whether derivatives that come in may hold zeros that a selection made
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Application(
    ScalarFunction function,
    long[] space,
    List<NdArray> operands,
    List<NdArray> tables,
    List<NdArray> results,
    boolean isMasked) {

  /** The operands of a derived function: these, the results, and the derivatives that come in. */
  List<NdArray> inputs(List<@Nullable NdArray> seeds) {
    List<NdArray> inputs = new ArrayList<>(operands);
    inputs.addAll(results);
    for (NdArray seed : seeds) {
      if (seed != null) {
        inputs.add(seed);
      }
    }
    return inputs;
  }

  /**
   * Builds something from the function and some seeds, or finds what was built before.
   *
   * @param key whatever else that varies with
   */
  <T> T cached(List<?> key, List<@Nullable NdArray> seeds, Supplier<T> build) {
    return Functions.cached(
        List.of(key, function, presentIn(seeds), results.isEmpty(), isMasked), build);
  }

  /** Starts a derived function. The types are those of each derivative that might come in. */
  Derivation derivation(List<@Nullable NdArray> seeds, List<ScalarType> seedTypes) {
    FunctionBuilder builder = new FunctionBuilder();
    Sweeps sweeps = new Sweeps(builder, function, builder.parameters(function.parameters()));
    if (!results.isEmpty()) {
      List<Value> known = builder.parameters(function.resultTypes());
      // A loop's derivative runs the loop, and so has its results anyway.
      sweeps.knowing(function.loops() ? List.of() : known);
    }
    List<@Nullable Value> values = new ArrayList<>();
    for (ScalarType type : seedTypes) {
      values.add(seeds.get(values.size()) != null ? builder.parameter(type) : null);
    }
    return new Derivation(builder, sweeps.masked(isMasked), values);
  }

  /** Another function on the same operands, of which no results exist. */
  Application of(ScalarFunction other, List<NdArray> otherTables) {
    return new Application(other, space, operands, otherTables, List.of(), isMasked);
  }

  Activity activityOfTables(List<Integer> numbers) {
    BitSet varying = new BitSet();
    numbers.forEach(varying::set);
    return Activity.of(function, new BitSet(), varying);
  }

  static BitSet presentIn(List<@Nullable NdArray> arrays) {
    BitSet present = new BitSet();
    for (int i = 0; i < arrays.size(); i++) {
      present.set(i, arrays.get(i) != null);
    }
    return present;
  }

  /** A function that is being built, whose parameters so far are the {@link #inputs}. */
  record Derivation(FunctionBuilder builder, Sweeps sweeps, List<@Nullable Value> seeds) {}
}
