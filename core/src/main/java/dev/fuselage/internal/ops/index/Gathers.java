package dev.fuselage.internal.ops.index;

import dev.fuselage.Axes;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.ShortGather;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Functions;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads by index. Slices give views; arrays of indices and masks give lazy copies. */
public final class Gathers {
  private Gathers() {}

  /** {@code array[entries]}, where each entry is an {@link Index} or an array. */
  public static NdArray get(NdArray array, List<?> entries) {
    if (wholeMask(array, entries) instanceof NdArray mask) {
      return Forms.filter(array, mask);
    }
    if (entries.size() == 1
        && entries.getFirst() instanceof NdArray indices
        && ShortGather.take(array, indices) instanceof NdArray taken) {
      return taken;
    }
    ArrayHandle handle = ArrayHandle.of(array);
    Subscript subscript = new Subscript(handle.layout(), entries);
    return subscript.isBasic() ? handle.view(subscript.rest()) : load(array, subscript.offsets());
  }

  /** The elements that {@code indices} count to in C order. */
  public static NdArray take(NdArray array, Object indices) {
    NdArray positions = Keys.indexArray(indices, false);
    return array.ndim() == 1 && ShortGather.take(array, positions) instanceof NdArray taken
        ? taken
        : load(array, Offsets.flat(positions, ArrayHandle.of(array).layout()));
  }

  /** {@code array[:, ..., indices]}, with the indices on {@code axis}. */
  public static NdArray take(NdArray array, Object indices, int axis) {
    List<Object> entries =
        new ArrayList<>(Collections.nCopies(Axes.resolve(axis, array.ndim()), Index.all()));
    entries.add(Keys.indexArray(indices, false));
    return get(array, entries);
  }

  /** The elements of a vector that is not empty; a position beyond either end gives that end's. */
  public static NdArray clamped(NdArray vector, NdArray positions) {
    return load(
        vector,
        positions.clip(0, vector.size() - 1).mul(ArrayHandle.of(vector).layout().stride(0)));
  }

  /** The same in each lane along an axis, by that lane of {@code positions}. */
  public static NdArray clampedAlong(NdArray array, NdArray positions, int axis) {
    Layout layout = ArrayHandle.of(array).layout();
    NdArray within = positions.clip(0, layout.extent(axis) - 1).mul(layout.stride(axis));
    return load(
        array, array.ndim() == 1 ? within : within.add(Offsets.of(layout.slice(axis, 0, 1, 1))));
  }

  /** The key that picks, in each lane along {@code axis}, by that lane of {@code indices}. */
  public static List<NdArray> alongAxis(NdArray array, NdArray indices, int axis) {
    int along = Axes.resolve(axis, array.ndim());
    if (!indices.dtype().isInteger()) {
      throw new IndexOutOfBoundsException("the indices must be integers, not " + indices.dtype());
    }
    if (indices.ndim() != array.ndim()) {
      throw new IllegalArgumentException(
          "the indices have " + indices.ndim() + " dimensions, but the array has " + array.ndim());
    }
    List<NdArray> key = new ArrayList<>();
    for (int i = 0; i < array.ndim(); i++) {
      key.add(i == along ? indices : Forms.positions(Shapes.reduced(array.shape(), ~(1L << i))));
    }
    return key;
  }

  /** The positions in C order of the elements that are not zero. */
  public static NdArray flatNonzero(NdArray array) {
    return Forms.filter(Forms.positions(array.shape()), Casts.to(array, DType.BOOL));
  }

  /** The indices of the elements that are not zero, one array for each axis. */
  public static List<NdArray> nonzero(NdArray array) {
    if (array.ndim() == 0) {
      throw new IllegalArgumentException("nonzero needs an array with at least one axis");
    }
    return Offsets.unravel(flatNonzero(array), array.shape());
  }

  /** The same, as one row for each element. */
  public static NdArray argwhere(NdArray array) {
    return array.ndim() == 0
        ? Nd.zeros(DType.INT64, flatNonzero(array).size(), 0)
        : Arguments.array(nonzero(array)).transpose();
  }

  /** The index on each axis of {@code shape} of the elements that {@code positions} count to. */
  public static List<NdArray> unravelIndex(Object positions, long[] shape) {
    NdArray given = Keys.indexArray(positions, false);
    Shapes.check(shape, 1);
    long size = Shapes.size(shape);
    if (ArrayHandle.of(given).isSymbolic()) {
      given = Coordinates.within(given, size);
    } else if (given.less(0).logicalOr(given.greaterEqual(size)).any().toBoolean()) {
      throw new IllegalArgumentException(
          "positions from "
              + given.min().item()
              + " to "
              + given.max().item()
              + " are out of bounds for an array of size "
              + size);
    }
    return shape.length == 0 ? List.of() : Offsets.unravel(given.astype(DType.INT64), shape);
  }

  /** The only entry, if it is a mask with an element for each of the array's. */
  static @Nullable NdArray wholeMask(NdArray array, List<?> entries) {
    if (entries.size() == 1
        && entries.getFirst() instanceof NdArray mask
        && mask.dtype() == DType.BOOL
        && mask.ndim() == array.ndim()) {
      if (!Forms.isSameSelection(array, mask)) {
        Subscript.checkMask(mask, array.shape(), 0);
      }
      return mask;
    }
    return null;
  }

  /** As {@link #load}, for wide structs: their words, padding and all. */
  static NdArray loadRows(NdArray structs, NdArray offsets) {
    Words words = Words.of(structs.dtype());
    return load(words.view(structs), words.offsets(offsets));
  }

  /** The elements at {@code offsets} from the array's first, which are in range. */
  static NdArray load(NdArray array, NdArray offsets) {
    DType dtype = array.dtype();
    if (array.size() == 0) {
      return Nd.zeros(dtype, offsets.shape());
    }
    if (Words.isWide(dtype)) {
      NdArray rows = Words.of(dtype).withoutPadding(loadRows(array, offsets));
      return Words.join(rows, dtype, offsets.shape());
    }
    if (array.ndim() == 1
        && dtype instanceof StructType
        && !ArrayHandle.of(array).isEvaluated()
        && ArrayHandle.of(array).layout().stride(0) == dtype.byteSize()
        && Columns.inMemory(array) instanceof List<NdArray> columns) {
      return loadColumns(dtype, columns, offsets);
    }
    ScalarFunction load =
        Functions.cached(
            List.of("load", dtype),
            () ->
                ScalarFunction.of(
                    List.of(ScalarType.I64),
                    (f, x) -> new IndexedArray(0, dtype).load(f.constant(true), x.getFirst())));
    return Forms.map(dtype, load, List.of(offsets), List.of(array));
  }

  /** Reads dense structs from their columns, so that they need not be laid out. */
  private static NdArray loadColumns(DType dtype, List<NdArray> columns, NdArray offsets) {
    List<NdArray> operands = new ArrayList<>(List.of(offsets));
    for (NdArray column : columns) {
      operands.add(Forms.constant(DType.INT64, ArrayHandle.of(column).layout().stride(0)));
    }
    List<ScalarType> types = DTypes.element(dtype).types();
    ScalarFunction load =
        Functions.cached(
            List.of("load columns", dtype),
            () ->
                ScalarFunction.of(
                    Collections.nCopies(operands.size(), ScalarType.I64),
                    (f, x) -> {
                      Value position = dividedExactly(x.getFirst(), dtype.byteSize());
                      return IntStream.range(0, types.size())
                          .mapToObj(
                              i ->
                                  f.load(
                                      f.constant(true),
                                      i,
                                      types.get(i),
                                      position.mul(x.get(i + 1))))
                          .toList();
                    }));
    return Forms.map(dtype, load, operands, columns);
  }

  /** An odd divisor has an inverse among the longs, so a multiple of it needs no division. */
  private static Value dividedExactly(Value multiple, long divisor) {
    int twos = Long.numberOfTrailingZeros(divisor);
    BigInteger inverse =
        BigInteger.valueOf(divisor >> twos).modInverse(BigInteger.ONE.shiftLeft(Long.SIZE));
    return multiple.shiftRight(twos).mul(inverse.longValue());
  }
}
