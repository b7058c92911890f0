package dev.fuselage.internal.ops.product;

import dev.fuselage.ConvolveMode;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.index.IndexedArray;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/** The convolution of two vectors, as the product of one's windows and the other. */
public final class Convolution {
  private static final int FEWEST_COLUMNS = 16;

  private Convolution() {}

  public static NdArray of(NdArray a, NdArray b, ConvolveMode mode) {
    return of(a, b, mode, false);
  }

  /** Where {@code b} is the longer, NumPy takes the middle from the other end. */
  public static NdArray correlation(NdArray a, NdArray b, ConvolveMode mode) {
    return of(a, Nd.flip(VectorProducts.conjugate(b)), mode, b.size() > a.size());
  }

  private static NdArray of(NdArray a, NdArray b, ConvolveMode mode, boolean startsLater) {
    for (NdArray operand : List.of(a, b)) {
      if (operand.ndim() > 1 || operand.size() == 0) {
        throw new IllegalArgumentException(
            "a convolution takes vectors that are not empty, unlike shape "
                + Shapes.format(operand.shape()));
      }
    }
    DType dtype = a.dtype().promote(b.dtype());
    DType working = Products.workingType(dtype);
    NdArray signal = Casts.to((a.size() >= b.size() ? a : b).ravel(), working);
    NdArray weights = Nd.flip(Casts.to((a.size() >= b.size() ? b : a).ravel(), working));
    long spare = weights.size() - 1;
    long skipped = (startsLater ? spare + 1 : spare) / 2;
    long[] padding =
        switch (mode) {
          case FULL -> new long[] {spare, spare};
          case SAME -> new long[] {spare - skipped, skipped};
          case VALID -> new long[] {0, 0};
        };
    NdArray padded =
        mode == ConvolveMode.VALID ? signal : Nd.pad(signal, new long[][] {padding}, 0);
    NdArray windows = Nd.slidingWindowView(padded, weights.size());
    // With the windows as columns, many neighbouring sums stay in registers. A few need lanes of
    // their own.
    NdArray sums =
        windows.shape(0) >= FEWEST_COLUMNS
            ? Products.matmul(weights, windows.transpose())
            : Products.matmul(windows, weights);
    boolean mayBeSpoiled = mode != ConvolveMode.VALID && (working.isFloat() || working.isComplex());
    return Casts.to(mayBeSpoiled ? mended(sums, signal, weights, padding[0]) : sums, dtype);
  }

  /** Padding times an infinite weight is NaN, so a NaN near an end is summed again without it. */
  private static NdArray mended(NdArray sums, NdArray signal, NdArray weights, long padding) {
    DType dtype = sums.dtype();
    return Forms.map(
        dtype,
        Functions.cached(List.of("mend convolution", dtype), () -> mending(dtype)),
        List.of(
            sums,
            Forms.positions(sums.size()),
            Constants.of(padding),
            Constants.of(signal.size()),
            Constants.of(weights.size()),
            Constants.of(ArrayHandle.of(signal).layout().stride(0)),
            Constants.of(ArrayHandle.of(weights).layout().stride(0))),
        List.of(signal, weights));
  }

  private static ScalarFunction mending(DType dtype) {
    FunctionBuilder f = new FunctionBuilder();
    List<Value> sum = f.parameters(DTypes.element(dtype).types());
    Value start = f.parameter(ScalarType.I64).sub(f.parameter(ScalarType.I64));
    Value length = f.parameter(ScalarType.I64);
    Value width = f.parameter(ScalarType.I64);
    Value signalStride = f.parameter(ScalarType.I64);
    Value weightStride = f.parameter(ScalarType.I64);
    IndexedArray signal = new IndexedArray(0, dtype);
    IndexedArray weights = signal.next(dtype);

    Value first = start.neg().max(start.like(0));
    Value end = length.sub(start).min(width);
    Value isSpoiled =
        Builtin.named("isnan").inline(dtype, sum).getFirst().and(end.sub(first).lt(width));
    List<Value> initial = new ArrayList<>(List.of(first));
    sum.forEach(field -> initial.add(isSpoiled.select(field.like(0), field)));
    List<Value> last =
        f.loop(
            isSpoiled,
            initial,
            (active, state) -> {
              Value tap = state.getFirst();
              List<Value> factors =
                  Lists.concat(
                      signal.load(active, start.add(tap).mul(signalStride)),
                      weights.load(active, tap.mul(weightStride)));
              List<Value> terms =
                  Lists.concat(
                      state.subList(1, state.size()), Builtin.MULTIPLY.inline(dtype, factors));
              return new FunctionBuilder.Next(
                  tap.add(1).lt(end),
                  Lists.concat(List.of(tap.add(1)), Builtin.ADD.inline(dtype, terms)));
            });
    return f.build(last.subList(1, last.size()));
  }
}
