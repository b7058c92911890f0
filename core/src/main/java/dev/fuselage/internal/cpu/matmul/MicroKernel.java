package dev.fuselage.internal.cpu.matmul;

/**
 * The innermost loops of a product, for tiles of one {@link RegisterTile} shape. All arrays are of
 * its type and hold rows that are contiguous; a pitch is the distance from each row to the next.
 */
public abstract class MicroKernel {
  /**
   * Stores the sum of a tile and a product, which stays in registers meanwhile.
   *
   * @param depth with 0, the call does nothing
   * @param left a tile's rows, of {@code depth} elements each
   * @param scratch holds, with no gaps, {@code depth} rows of the right operand
   * @param target may be the addend
   */
  public abstract void multiplyAdd(
      int depth,
      Object left,
      int leftAt,
      int leftPitch,
      Object scratch,
      int rightAt,
      Object addend,
      int addendAt,
      int addendPitch,
      Object target,
      int targetAt,
      int targetPitch);

  /** Copies rows of a tile's width so that there are no gaps between them. */
  public abstract void pack(
      int rows, Object source, int sourceAt, int sourcePitch, Object scratch, int scratchAt);
}
