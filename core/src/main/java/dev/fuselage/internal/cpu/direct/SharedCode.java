package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.Grain;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The generated loops of one function. They hang on the function itself, because a look-up in the
 * cache of pipelines takes longer than a small loop. A lost race only repeats that look-up.
 */
final class SharedCode {
  final ScalarFunction function;
  final int inputCount;

  /** Of the parameters, and then of the results. */
  final ScalarType[] types;

  /** Whether each result is the parameter of the same number. */
  final boolean isIdentity;

  final boolean hasFloats;

  private volatile Variant[] maps = {};
  private final @Nullable Pipeline[] folds = new Pipeline[Mode.values().length];
  private volatile @Nullable Pipeline scan;

  private record Variant(long uniform, Pipeline pipeline) {}

  private SharedCode(ScalarFunction function) {
    this.function = function;
    this.inputCount = function.parameters().size();
    this.types =
        Lists.concat(function.parameters(), function.resultTypes()).toArray(new ScalarType[0]);
    this.isIdentity = function.isIdentity();
    boolean anyFloat = false;
    for (ScalarType type : types) {
      anyFloat |= type.isFloat();
    }
    this.hasFloats = anyFloat;
  }

  static SharedCode of(ScalarFunction function) {
    if (function.attachment() instanceof SharedCode known) {
      return known;
    }
    SharedCode code = new SharedCode(function);
    function.attach(code);
    return code;
  }

  /** The loop over streams, where each of the first 64 inputs whose bit is set is one value. */
  Pipeline map(long uniform) {
    for (Variant variant : maps) {
      if (variant.uniform == uniform) {
        return variant.pipeline;
      }
    }
    return addMap(uniform);
  }

  /** Of a combiner: the loop that takes a stream of tuples, and then totals in this mode. */
  Pipeline fold(Mode state) {
    Pipeline pipeline = folds[state.ordinal()];
    if (pipeline == null) {
      pipeline =
          Grain.isLight(function)
              ? Pipeline.ofShortRows(function, streamsAnd(state))
              : Pipeline.of(function, streamsAnd(state));
      folds[state.ordinal()] = pipeline;
    }
    return pipeline;
  }

  /** Of a combiner: the loop that takes a stream and a carried total, and stores every total. */
  Pipeline scan() {
    Pipeline pipeline = scan;
    if (pipeline == null) {
      FunctionBuilder builder = new FunctionBuilder();
      List<Value> later = builder.parameters(function.resultTypes());
      List<Value> earlier = builder.parameters(function.resultTypes());
      List<Value> next = builder.inline(function, Lists.concat(earlier, later));
      pipeline = Pipeline.of(builder.build(Lists.concat(next, next)), streamsAnd(Mode.CARRIED));
      scan = pipeline;
    }
    return pipeline;
  }

  private Pipeline addMap(long uniform) {
    List<Mode> modes = new ArrayList<>();
    for (int i = 0; i < inputCount; i++) {
      modes.add(i < Long.SIZE && (uniform >>> i & 1) != 0 ? Mode.UNIFORM : Mode.STREAM);
    }
    Variant[] before = maps;
    Variant[] after = Arrays.copyOf(before, before.length + 1);
    after[before.length] = new Variant(uniform, Pipeline.of(function, modes));
    maps = after;
    return after[before.length].pipeline;
  }

  private List<Mode> streamsAnd(Mode state) {
    int fields = function.results().size();
    return Lists.concat(
        Collections.nCopies(fields, Mode.STREAM), Collections.nCopies(fields, state));
  }
}
