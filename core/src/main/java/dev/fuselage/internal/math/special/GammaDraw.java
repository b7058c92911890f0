package dev.fuselage.internal.math.special;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * The logarithm of a gamma draw, which follows its shape as the quantile at its probability does.
 * The path that a rejection sampler took would give a biased derivative.
 */
public enum GammaDraw implements Routine.Meaning {
  LOGARITHM;

  private static final Routine MARKER = marker();

  /** The value of {@code log}, whose only derivative is in the shape. Both are float64. */
  public Value apply(Value log, Value shape) {
    return log.builder().call(MARKER, log, shape);
  }

  private static Routine marker() {
    FunctionBuilder builder = FunctionBuilder.inlining();
    List<Value> arguments = builder.parameters(List.of(ScalarType.F64, ScalarType.F64));
    return Routine.inlined("log_gamma_draw", LOGARITHM, builder.build(arguments), 0);
  }
}
