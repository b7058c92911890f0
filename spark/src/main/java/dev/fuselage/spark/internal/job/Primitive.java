package dev.fuselage.spark.internal.job;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.type.Casting;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The scalars that Spark and Fuselage both have. */
public enum Primitive {
  BOOLEAN(DataTypes.BooleanType, DType.BOOL),
  BYTE(DataTypes.ByteType, DType.INT8),
  SHORT(DataTypes.ShortType, DType.INT16),
  INT(DataTypes.IntegerType, DType.INT32),
  LONG(DataTypes.LongType, DType.INT64),
  FLOAT(DataTypes.FloatType, DType.FLOAT32),
  DOUBLE(DataTypes.DoubleType, DType.FLOAT64);

  @SuppressWarnings("ImmutableEnumChecker") // both are constants
  private final DataType sparkType;

  @SuppressWarnings("ImmutableEnumChecker")
  private final DType dtype;

  Primitive(DataType sparkType, DType dtype) {
    this.sparkType = sparkType;
    this.dtype = dtype;
  }

  public static Optional<Primitive> of(DataType type) {
    return Arrays.stream(values())
        .filter(primitive -> primitive.sparkType.equals(type))
        .findFirst();
  }

  /** The narrowest that holds every value of a dtype. */
  public static Optional<Primitive> holding(DType dtype) {
    // NumPy calls uint64 to float64 safe, though it rounds.
    return Arrays.stream(values())
        .filter(
            primitive ->
                !dtype.equals(DType.UINT64) && dtype.canCast(primitive.dtype, Casting.SAFE))
        .findFirst();
  }

  public DataType sparkType() {
    return sparkType;
  }

  public DType dtype() {
    return dtype;
  }

  public Object newArray(int length) {
    return switch (this) {
      case BOOLEAN -> new boolean[length];
      case BYTE -> new byte[length];
      case SHORT -> new short[length];
      case INT -> new int[length];
      case LONG -> new long[length];
      case FLOAT -> new float[length];
      case DOUBLE -> new double[length];
    };
  }

  /** A Java array of the elements in C order, converted as NumPy would. */
  public Object elementsOf(NdArray array) {
    Object elements = newArray(Math.toIntExact(array.size()));
    Nd.wrap(elements).reshape(array.shape()).assign(array);
    return elements;
  }

  // These two are written out because java.lang.reflect.Array takes a native call for each element.

  public void set(Object array, int index, Object value) {
    switch (this) {
      case BOOLEAN -> ((boolean[]) array)[index] = (Boolean) value;
      case BYTE -> ((byte[]) array)[index] = (Byte) value;
      case SHORT -> ((short[]) array)[index] = (Short) value;
      case INT -> ((int[]) array)[index] = (Integer) value;
      case LONG -> ((long[]) array)[index] = (Long) value;
      case FLOAT -> ((float[]) array)[index] = (Float) value;
      case DOUBLE -> ((double[]) array)[index] = (Double) value;
    }
  }

  public Object get(Object array, int index) {
    return switch (this) {
      case BOOLEAN -> ((boolean[]) array)[index];
      case BYTE -> ((byte[]) array)[index];
      case SHORT -> ((short[]) array)[index];
      case INT -> ((int[]) array)[index];
      case LONG -> ((long[]) array)[index];
      case FLOAT -> ((float[]) array)[index];
      case DOUBLE -> ((double[]) array)[index];
    };
  }
}
