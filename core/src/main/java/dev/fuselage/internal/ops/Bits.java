package dev.fuselage.internal.ops;

import dev.fuselage.Axes;
import dev.fuselage.BitOrder;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;

/** Packs truths eight to a byte, and back. Eight bytes of 0 or 1 are handled as one word. */
public final class Bits {
  private static final long ONES = 0x0101010101010101L;

  /** In each byte from the first, the next higher bit. */
  private static final long RISING = 0x8040201008040201L;

  private static final long FALLING = 0x0102040810204080L;

  private Bits() {}

  public static NdArray pack(NdArray array, int axis, BitOrder order) {
    if (!array.dtype().isInteger() && array.dtype() != DType.BOOL) {
      throw new DTypeException("packbits takes integers or bools, not " + array.dtype());
    }
    NdArray lines = Nd.moveaxis(array, axis, -1);
    NdArray bytes =
        array.dtype() == DType.UINT8 ? lines : Casts.to(lines, DType.BOOL).astype(DType.UINT8);
    if (bytes.shape(-1) % 8 != 0 || bytes.strides()[bytes.ndim() - 1] != 1) {
      long[][] widths = new long[bytes.ndim()][2];
      widths[bytes.ndim() - 1][1] = -bytes.shape(-1) & 7;
      bytes = Nd.pad(bytes, widths, 0);
    }
    NdArray words = truths(bytes.view(DType.INT64));
    // The product moves each byte's bit to a place of its own in the top byte.
    NdArray packed = words.mul(order == BitOrder.BIG ? RISING : FALLING).rightShift(56);
    return Nd.moveaxis(packed, -1, axis).astype(DType.UINT8);
  }

  public static NdArray unpack(NdArray array, int axis, BitOrder order) {
    if (array.dtype() != DType.UINT8) {
      throw new DTypeException("unpackbits takes uint8, not " + array.dtype());
    }
    NdArray copies = Nd.moveaxis(array, axis, -1).astype(DType.INT64).mul(ONES);
    NdArray picked = copies.bitwiseAnd(order == BitOrder.BIG ? FALLING : RISING);
    NdArray bits = truths(picked).view(DType.UINT8);
    return Axes.resolve(axis, array.ndim()) == array.ndim() - 1
        ? bits
        : Nd.moveaxis(bits, -1, axis).copy();
  }

  /** Makes 1 of each byte that is not 0. Adding 127 carries any low bit of a byte to its top. */
  private static NdArray truths(NdArray words) {
    NdArray tops = words.bitwiseAnd(127 * ONES).add(127 * ONES).bitwiseOr(words);
    return tops.rightShift(7).bitwiseAnd(ONES);
  }
}
