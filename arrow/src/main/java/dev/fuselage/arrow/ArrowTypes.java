package dev.fuselage.arrow;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Arrow's types as dtypes, and back. */
final class ArrowTypes {
  private static final Map<DType, ArrowType> TYPES =
      DType.numbers().stream()
          .filter(DType::isScalar)
          .collect(Collectors.toMap(dtype -> dtype, ArrowTypes::typeOf));

  private ArrowTypes() {}

  /** The dtype of a field's numbers, inside any fixed-size lists. */
  static DType dtypeOf(Field field) {
    if (field.getType() instanceof ArrowType.FixedSizeList) {
      return dtypeOf(field.getChildren().getFirst());
    }
    return TYPES.entrySet().stream()
        .filter(entry -> field.getDictionary() == null && entry.getValue().equals(field.getType()))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElseThrow(
            () ->
                new DTypeException(
                    "the Arrow column '"
                        + field.getName()
                        + "' holds "
                        + (field.getDictionary() == null ? field.getType() : "dictionary codes")
                        + "; only numbers, booleans and fixed-size lists of them are arrays"));
  }

  /** The field for an array, whose axes from {@code axis} on become fixed-size lists. */
  static Field fieldOf(String name, NdArray array, int axis) {
    if (axis < array.ndim()) {
      return new Field(
          name,
          FieldType.nullable(new ArrowType.FixedSizeList(Math.toIntExact(array.shape(axis)))),
          List.of(fieldOf("item", array, axis + 1)));
    }
    ArrowType type = TYPES.get(array.dtype());
    if (type == null) {
      throw new DTypeException(
          "Arrow has no vector of " + array.dtype() + "; convert its fields or parts one by one");
    }
    return Field.nullable(name, type);
  }

  private static ArrowType typeOf(DType dtype) {
    if (dtype.isFloat()) {
      return new ArrowType.FloatingPoint(
          dtype == DType.FLOAT64
              ? FloatingPointPrecision.DOUBLE
              : dtype == DType.FLOAT32
                  ? FloatingPointPrecision.SINGLE
                  : FloatingPointPrecision.HALF);
    }
    return dtype == DType.BOOL
        ? ArrowType.Bool.INSTANCE
        : new ArrowType.Int(Byte.SIZE * (int) dtype.byteSize(), dtype.kind() == DType.Kind.SIGNED);
  }
}
