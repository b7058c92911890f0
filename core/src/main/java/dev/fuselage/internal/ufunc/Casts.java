package dev.fuselage.internal.ufunc;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.Casting;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Conversions between dtypes, as {@code astype} makes them. */
public final class Casts {
  /** A lost race only builds one again. */
  private static final @Nullable ScalarFunction[] BETWEEN_NUMBERS =
      new ScalarFunction[DTypes.INDEXES * DTypes.INDEXES];

  private Casts() {}

  /** The array itself if it has {@code dtype}, or else a converted copy. */
  public static NdArray to(NdArray array, DType dtype) {
    return array.dtype().equals(dtype) ? array : copy(array, dtype);
  }

  /** A new lazy array, also if the dtype is the same. */
  public static ArrayHandle copy(NdArray array, DType dtype) {
    DType from = array.dtype();
    if (!Words.isWide(from) && !Words.isWide(dtype)) {
      return Forms.map(dtype, function(from, dtype), List.of(array));
    }
    if (from.equals(dtype)) {
      return Words.join(Words.of(from).copy(array), dtype, array.shape());
    }
    requirePossible(from, dtype);
    return WideStructs.cast(array, dtype);
  }

  /** As {@link #detached}, for an operation's own use: only a traced array needs the copy. */
  public static NdArray asConstant(NdArray array) {
    return ArrayHandle.of(array).isSymbolic() ? detached(array) : array;
  }

  /** A copy that derivatives take as a constant. */
  public static NdArray detached(NdArray array) {
    DType dtype = array.dtype();
    ArrayHandle handle = ArrayHandle.of(array);
    if (!handle.isSymbolic()) {
      return copy(array, dtype);
    }
    if (Words.isWide(dtype)) {
      Words words = Words.of(dtype);
      return Words.join(detached(words.withoutPadding(words.view(array))), dtype, array.shape());
    }
    ScalarFunction function =
        Functions.cached(
            List.of("detached", dtype),
            () ->
                ScalarFunction.of(
                    DTypes.element(dtype).types(),
                    (_, fields) -> fields.stream().map(Value::detached).toList()));
    ArrayHandle result = Forms.map(dtype, function, List.of(array));
    return handle.isWeak() ? result.weak() : result;
  }

  /** Refuses a cast that {@code rule} does not allow; {@code what} names the values. */
  public static void require(DType from, DType to, Casting rule, String what) {
    if (!from.canCast(to, rule)) {
      String name = rule.name().toLowerCase(Locale.ROOT);
      throw new DTypeException(
          "cannot cast " + what + " from " + from + " to " + to + " under the rule '" + name + "'");
    }
  }

  /** Whether {@code dtype} is one scalar: a bool, an integer or a float. */
  public static boolean isReal(DType dtype) {
    return dtype.kind().compareTo(DType.Kind.FLOAT) <= 0;
  }

  /** Converts the fields of one element. A complex number loses its imaginary part to a real. */
  public static List<Value> convert(List<Value> fields, DType from, DType to) {
    if (from.equals(to)) {
      return fields;
    }
    requirePossible(from, to);
    if (from instanceof StructType || to instanceof StructType) {
      return convertNumbers(fields, from, to);
    }
    ScalarType type = DTypes.element(to).fields().getFirst().type();
    Value real = fields.getFirst().to(type);
    Value imaginary = fields.size() > 1 ? fields.get(1).to(type) : real.like(0);
    return switch (to.kind()) {
      case COMPLEX -> List.of(real, imaginary);
      case BOOL -> List.of(fields.size() > 1 ? real.or(imaginary) : real);
      default -> List.of(real);
    };
  }

  /** The function from the fields of one dtype to those of another. */
  public static ScalarFunction function(DType from, DType to) {
    if (from instanceof StructType || to instanceof StructType) {
      return Functions.cached(List.of("cast", from, to), () -> build(from, to));
    }
    int index = DTypes.indexOf(from) * DTypes.INDEXES + DTypes.indexOf(to);
    ScalarFunction known = BETWEEN_NUMBERS[index];
    if (known == null) {
      known = build(from, to);
      BETWEEN_NUMBERS[index] = known;
    }
    return known;
  }

  private static ScalarFunction build(DType from, DType to) {
    return ScalarFunction.of(DTypes.element(from).types(), (f, x) -> convert(x, from, to));
  }

  private static List<Value> convertNumbers(List<Value> fields, DType from, DType to) {
    List<Value> zero = List.of(fields.getFirst().builder().constant(false));
    List<Value> converted = new ArrayList<>();
    NumberPairs.forEach(
        from,
        to,
        (source, target) ->
            converted.addAll(
                source == null
                    ? convert(zero, DType.BOOL, target.dtype())
                    : convert(
                        fields.subList(source.scalar(), source.scalar() + source.scalarCount()),
                        source.dtype(),
                        target.dtype())));
    return converted;
  }

  private static void requirePossible(DType from, DType to) {
    if (!from.canCast(to, Casting.UNSAFE)) {
      throw new DTypeException(
          "cannot cast "
              + from
              + " to "
              + to
              + ": fields are cast by position, so their numbers must agree");
    }
  }
}
