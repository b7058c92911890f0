package dev.fuselage.internal.ops.index;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;

/** Indices as data, which are no subscript. One out of range is an illegal argument. */
public final class Coordinates {
  /** Takes an index and an extent, and gives the index. */
  private static final ScalarFunction WITHIN =
      ScalarFunction.of(
          List.of(ScalarType.I64, ScalarType.I64),
          (f, x) -> {
            f.failIf(x.get(0).lt(0).or(x.get(0).ge(x.get(1))), new Stray(), x.get(0), x.get(1));
            return List.of(x.get(0));
          });

  private record Stray() implements Failure {
    @Override
    public RuntimeException toException(long[] details) {
      return new IllegalArgumentException(
          "an index must be at least 0 and under " + details[1] + ", unlike " + details[0]);
    }
  }

  private Coordinates() {}

  /** Each element's index on each axis, along a new first axis. */
  public static NdArray grid(long[] shape) {
    Shapes.check(shape, Long.BYTES);
    NdArray[] ranges = Arrays.stream(shape).mapToObj(Nd::arange).toArray(NdArray[]::new);
    return shape.length == 0 ? Nd.zeros(DType.INT64, 0) : Nd.stack(Nd.meshgridIj(ranges), 0);
  }

  /** The positions in C order of the elements that have these indices on each axis. */
  public static NdArray ravel(List<?> indices, long[] shape) {
    Shapes.check(shape, 1);
    if (indices.size() != shape.length) {
      throw new IllegalArgumentException(
          "shape %s takes %d arrays of indices, not %d"
              .formatted(Shapes.format(shape), shape.length, indices.size()));
    }
    NdArray position = Nd.zeros(DType.INT64);
    for (int axis = 0; axis < shape.length; axis++) {
      position = position.mul(shape[axis]).add(within(indices.get(axis), shape[axis]));
    }
    return position;
  }

  /** At each place, the element of the choice that the index there names. All broadcast. */
  public static NdArray choose(Object indices, List<?> choices) {
    if (choices.isEmpty()) {
      throw new IllegalArgumentException("choose needs at least one choice");
    }
    NdArray which = within(indices, choices.size());
    DType dtype = Arguments.resultType(choices.toArray());
    NdArray chosen = Arguments.array(choices.getFirst(), dtype);
    for (int i = 0; i < choices.size(); i++) {
      chosen = Nd.where(which.equal(i), Arguments.array(choices.get(i), dtype), chosen);
    }
    return chosen;
  }

  /** Integers as int64. */
  public static NdArray integers(Object indices) {
    return Casts.to(Keys.indexArray(indices, false), DType.INT64);
  }

  /** Checks now, or for traced indices whenever they are computed. */
  static NdArray within(Object indices, long extent) {
    NdArray given = integers(indices);
    if (ArrayHandle.of(given).isSymbolic()) {
      return Forms.map(DType.INT64, WITHIN, List.of(given, Constants.of(extent)));
    }
    NdArray isStray = given.less(0).logicalOr(given.greaterEqual(extent));
    if (isStray.any().toBoolean()) {
      long stray = given.atFlat(isStray.argmax().toLong()).getLong();
      throw new Stray().toException(new long[] {stray, extent});
    }
    return given;
  }
}
