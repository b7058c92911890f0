package dev.fuselage.internal.cpu.matmul;

import dev.fuselage.internal.scalar.ScalarType;

/**
 * The part of a result that a {@link MicroKernel} computes in one call.
 *
 * @param lanes the elements in a register, 1 for scalar code
 * @param registers how many of those are summed side by side in each row
 */
public record RegisterTile(ScalarType type, int columns, int lanes, int registers) {
  /** With two registers to a row, this leaves four of sixteen for the operands. */
  public static final int ROWS = 6;

  /** The same tile in scalar code, which takes its columns two at a time. */
  RegisterTile scalar() {
    return new RegisterTile(type, columns, 1, 2);
  }

  public int size() {
    return ROWS * columns;
  }
}
