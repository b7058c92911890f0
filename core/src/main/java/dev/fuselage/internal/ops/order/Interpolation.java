package dev.fuselage.internal.ops.order;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.PadMode;
import dev.fuselage.Side;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.ops.ComplexParts;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Linear interpolation between points, in float64. */
public final class Interpolation {
  private static final int XP = 0;
  private static final int FP = 1;

  /** Its parameters are those that {@link #values} lists. */
  private static final class Between {
    static final ScalarFunction POINTS = between(new FunctionBuilder());
  }

  private final NdArray x;
  private final NdArray xp;

  /** The position of the first point beyond each {@code x}. */
  private final NdArray next;

  private Interpolation(NdArray x, NdArray xp) {
    this.x = x;
    this.xp = xp;
    this.next = Searching.places(xp, x, Side.RIGHT);
  }

  /** A null value beyond an end stands for that end's. */
  public static NdArray of(
      Object at, NdArray xs, NdArray ys, @Nullable Double left, @Nullable Double right) {
    requirePoints(xs, ys);
    Interpolation points =
        new Interpolation(Arguments.float64(at, "x"), Arguments.float64(xs, "xp"));
    NdArray fp = Casts.to(ys, DType.FLOAT64.promote(ys.dtype()));
    return fp.dtype().isComplex()
        ? ComplexParts.join(
            fp.dtype(),
            points.values(fp.real(), left, right, Double.NaN),
            points.values(fp.imag(), imaginaryPart(left), imaginaryPart(right), 0))
        : points.values(fp, left, right, Double.NaN);
  }

  /** For points in any order, which recur with a period. */
  public static NdArray periodic(Object at, NdArray xs, NdArray ys, double period) {
    requirePoints(xs, ys);
    if (period == 0) {
      throw new IllegalArgumentException("the period cannot be zero");
    }
    double length = Math.abs(period);
    NdArray phases = Arguments.float64(xs, "xp").mod(length);
    NdArray order = Nd.argsort(phases);
    NdArray xp = phases.take(order);
    return of(
        Arguments.float64(at, "x").mod(length),
        Nd.concatenate(xp.slice("-1:").sub(length), xp, xp.slice(":1").add(length)),
        Nd.pad(ys.take(order), new long[][] {{1, 1}}, PadMode.WRAP),
        null,
        null);
  }

  private static void requirePoints(NdArray xs, NdArray ys) {
    Searching.requireVector(xs, "xp");
    if (xs.size() == 0 || !Arrays.equals(xs.shape(), ys.shape())) {
      throw new IllegalArgumentException(
          "xp and fp must have one length, above 0, not the shapes "
              + Shapes.format(xs.shape())
              + " and "
              + Shapes.format(ys.shape()));
    }
  }

  private NdArray values(NdArray fp, @Nullable Double left, @Nullable Double right, double atNaN) {
    return Forms.map(
        DType.FLOAT64,
        Between.POINTS,
        List.of(
            x,
            next,
            Constants.of(xp.size() - 1),
            Constants.of(ArrayHandle.of(xp).layout().stride(0)),
            Constants.of(ArrayHandle.of(fp).layout().stride(0)),
            xp.get(0),
            xp.get(-1),
            left == null ? fp.get(0) : Constants.of(left),
            right == null ? fp.get(-1) : Constants.of(right),
            Constants.of(atNaN)),
        List.of(xp, fp));
  }

  private static ScalarFunction between(FunctionBuilder f) {
    Value x = f.parameter(ScalarType.F64);
    Value next = f.parameter(ScalarType.I64);
    Value last = f.parameter(ScalarType.I64);
    Value xStride = f.parameter(ScalarType.I64);
    Value yStride = f.parameter(ScalarType.I64);
    Value lowest = f.parameter(ScalarType.F64);
    Value highest = f.parameter(ScalarType.F64);
    Value left = f.parameter(ScalarType.F64);
    Value right = f.parameter(ScalarType.F64);
    Value atNaN = f.parameter(ScalarType.F64);

    Value after = next.max(1).min(last);
    Value before = after.sub(1).max(0);
    Value x0 = load(XP, before, xStride);
    Value x1 = load(XP, after, xStride);
    Value y0 = load(FP, before, yStride);
    Value y1 = load(FP, after, yStride);
    Value slope = y1.sub(y0).div(x1.sub(x0));
    // Beside an infinity, the line is NaN from one end, but may have a value from the other.
    Value forward = slope.mul(x.sub(x0)).add(y0);
    Value backward = slope.mul(x.sub(x1)).add(y1);
    Value isLevel = backward.isNaN().and(y0.eq(y1));
    Value line = forward.isNaN().select(isLevel.select(y0, backward), forward);
    Value inside =
        x.eq(x1)
            .select(
                atPoint(y1, slope.mul(x1.sub(x))),
                x.eq(x0).select(atPoint(y0, slope.mul(x0.sub(x))), line));
    Value defined = last.eq(0).select(y0, x.isNaN().select(atNaN, inside));
    return f.build(List.of(x.lt(lowest).select(left, x.gt(highest).select(right, defined))));
  }

  /** Exactly {@code y}, also if that is -0.0, but with the slope of the line through it. */
  private static Value atPoint(Value y, Value noDrop) {
    return noDrop.isNaN().select(y, y.sub(noDrop.add(0)));
  }

  private static Value load(int table, Value position, Value stride) {
    FunctionBuilder f = position.builder();
    return f.load(f.constant(true), table, ScalarType.F64, position.mul(stride));
  }

  private static @Nullable Double imaginaryPart(@Nullable Double real) {
    return real == null ? null : Double.valueOf(0);
  }
}
