package dev.fuselage.arrow.internal.column;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.columnar.NoArrayForm;
import dev.fuselage.io.Table;
import dev.fuselage.type.DType;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Arrow's types as dtypes, and back. */
public final class ArrowTypes {
  private static final Map<DType, ArrowType> TYPES =
      DType.numbers().stream()
          .filter(DType::isScalar)
          .collect(Collectors.toMap(dtype -> dtype, ArrowTypes::typeOf));

  /** In the order of Arrow's own. */
  public static final List<ChronoUnit> TIME_UNITS =
      List.of(ChronoUnit.SECONDS, ChronoUnit.MILLIS, ChronoUnit.MICROS, ChronoUnit.NANOS);

  private ArrowTypes() {}

  /** The dtype of a type of plain numbers or booleans. */
  static DType dtypeOf(ArrowType type) {
    for (Map.Entry<DType, ArrowType> entry : TYPES.entrySet()) {
      if (entry.getValue().equals(type)) {
        return entry.getKey();
      }
    }
    throw new NoArrayForm(type.toString());
  }

  /** The type of a field's buffers, which an extension type does not change. */
  static ArrowType storageOf(Field field) {
    return field.getType() instanceof ArrowType.ExtensionType extension
        ? extension.storageType()
        : field.getType();
  }

  /**
   * What a field holds, or for one with a dictionary what its entries do.
   *
   * @throws NoArrayForm if it is none of numbers, text and times
   */
  public static Table.Kind kindOf(Field field) {
    return switch (storageOf(field)) {
      case ArrowType.Utf8 _, ArrowType.LargeUtf8 _, ArrowType.Utf8View _ -> Table.Kind.TEXT;
      case ArrowType.Date _, ArrowType.Timestamp _ -> Table.Kind.TIMES;
      case ArrowType.Null _, ArrowType.Decimal _ -> Table.Kind.NUMBERS;
      case ArrowType.FixedSizeList _, ArrowType.List _, ArrowType.LargeList _ -> {
        Field item = field.getChildren().getFirst();
        if (item.getDictionary() != null || kindOf(item) != Table.Kind.NUMBERS) {
          throw new NoArrayForm(
              "lists of " + (item.getDictionary() == null ? item.getType() : "dictionary codes"));
        }
        yield Table.Kind.NUMBERS;
      }
      case ArrowType type -> {
        dtypeOf(type);
        yield Table.Kind.NUMBERS;
      }
    };
  }

  /**
   * Refuses text and times where only arrays can be given, and names the method that reads them.
   */
  public static void requireNumbers(Field field, String remedy) {
    if (kindOf(field) != Table.Kind.NUMBERS) {
      throw new DTypeException(
          "the Arrow column '%s' holds %s, not numbers; read it through %s"
              .formatted(field.getName(), field.getType(), remedy));
    }
  }

  /** The field for an array, whose axes from {@code axis} on become fixed-size lists. */
  public static Field fieldOf(String name, NdArray array, int axis) {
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
