package dev.fuselage.internal.ops.product;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.ops.ComplexParts;
import dev.fuselage.type.DType;

/**
 * A product of complex matrices, as a batch of two real ones. Each part of the left is multiplied
 * by the right as it lies in memory, which is a real matrix of twice the columns.
 */
final class ComplexProduct {
  private ComplexProduct() {}

  /** The operands have one dtype. */
  static NdArray of(NdArray a, NdArray b) {
    DType dtype = a.dtype();
    NdArray left = parts(a);
    boolean hasDenseRows = b.strides()[b.ndim() - 1] == dtype.byteSize();
    NdArray right = (hasDenseRows ? b : b.copy()).view(left.dtype());
    NdArray products = Products.matmul(left, Nd.expandDims(right, -3)).view(dtype);
    NdArray ofReal = products.slice(Index.ellipsis(), Index.at(0), Index.all(), Index.all());
    NdArray ofImag = products.slice(Index.ellipsis(), Index.at(1), Index.all(), Index.all());
    return ComplexParts.join(
        dtype, ofReal.real().sub(ofImag.imag()), ofReal.imag().add(ofImag.real()));
  }

  /** A view with the real and the imaginary matrix along a new last batch axis. */
  private static NdArray parts(NdArray matrices) {
    ArrayHandle real = ArrayHandle.of(Nd.expandDims(matrices.real(), -3));
    long[] shape = real.shape();
    long[] strides = real.layout().strides().clone();
    shape[shape.length - 3] = 2;
    strides[shape.length - 3] = real.dtype().byteSize();
    return real.view(new Layout(shape, strides, real.layout().offset()));
  }
}
