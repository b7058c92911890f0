package dev.fuselage.internal.math;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;

/** A real number as a sum of floats of falling size, for each float type. */
public final class SplitConstant {
  private final double[] float32;
  private final double[] float64;

  public SplitConstant(double[] float32, double[] float64) {
    this.float32 = float32;
    this.float64 = float64;
  }

  /** The nearest float of the type of {@code like}. */
  public Value high(Value like) {
    return part(0, like);
  }

  /** What {@link #high} leaves. */
  public Value low(Value like) {
    return part(1, like);
  }

  Value part(int index, Value like) {
    return like.like((like.type() == ScalarType.F32 ? float32 : float64)[index]);
  }
}
