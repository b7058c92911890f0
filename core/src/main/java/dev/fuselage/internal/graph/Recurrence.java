package dev.fuselage.internal.graph;

/**
 * A linear recursive filter of each line along an axis, which is not empty. It takes the samples
 * strictly in turn, in the transposed direct form II: {@code y = z[0] + b[0] x}, and then {@code
 * z[i] = z[i + 1] + b[i + 1] x - a[i + 1] y}.
 *
 * <p>The operands are x, the initial z, b and a, and the results are y and the final z. All are
 * real or all complex, in F64. The state z has the shape of x but for the axis, where its extent is
 * the order, which is at least 1. The vectors b and a are one longer, and {@code a[0]} is not read.
 * Where each line has coefficients of its own, b and a both have the shape of z but for that.
 */
public record Recurrence(int axis) implements Algorithm {
  /** The axis along which b and a lie, given their rank. */
  public int axisOfTaps(int rank) {
    return rank == 1 ? 0 : axis;
  }
}
