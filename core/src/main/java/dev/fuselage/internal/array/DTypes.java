package dev.fuselage.internal.array;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Translates between the public dtypes and the engine's element layouts. */
public final class DTypes {
  /** In the order of {@link ScalarType}. */
  private static final List<DType> SCALARS =
      List.of(
          DType.BOOL,
          DType.INT8,
          DType.INT16,
          DType.INT32,
          DType.INT64,
          DType.UINT8,
          DType.UINT16,
          DType.UINT32,
          DType.UINT64,
          DType.FLOAT16,
          DType.FLOAT32,
          DType.FLOAT64);

  /** How many values {@link #indexOf} can give. */
  public static final int INDEXES = 32;

  private static final Element[] ELEMENTS = new Element[INDEXES];

  private static final Map<StructType, Element> STRUCTS =
      Collections.synchronizedMap(new WeakHashMap<>());

  static {
    for (ScalarType type : ScalarType.values()) {
      ELEMENTS[indexOf(of(type))] = Element.of(type);
    }
    ELEMENTS[indexOf(DType.COMPLEX64)] = Element.of(List.of(ScalarType.F32, ScalarType.F32));
    ELEMENTS[indexOf(DType.COMPLEX128)] = Element.of(List.of(ScalarType.F64, ScalarType.F64));
  }

  private DTypes() {}

  public static DType of(ScalarType type) {
    return SCALARS.get(type.ordinal());
  }

  /** The scalars of one element: depth first in the order of the fields, and arrays in C order. */
  public static Element element(DType dtype) {
    if (dtype instanceof StructType struct) {
      return STRUCTS.get(struct) instanceof Element known ? known : flatten(struct);
    }
    return ELEMENTS[indexOf(dtype)];
  }

  /** A number of its own, under 25, for each dtype that is not a struct. */
  public static int indexOf(DType number) {
    return number.kind().ordinal() * 5 + Long.numberOfTrailingZeros(number.byteSize());
  }

  /** The type of a dtype that is one scalar. */
  public static ScalarType scalar(DType dtype) {
    if (!dtype.isScalar()) {
      throw new DTypeException("this needs bools, integers or floats, not " + dtype);
    }
    return element(dtype).field(0).type();
  }

  private static Element flatten(StructType struct) {
    List<Element.Field> scalars = new ArrayList<>();
    for (StructType.Field field : struct.fields()) {
      Element item = element(field.dtype());
      for (long i = 0; i < field.count(); i++) {
        for (Element.Field inner : item.fields()) {
          scalars.add(
              new Element.Field(
                  inner.type(), field.offset() + i * item.byteSize() + inner.offset()));
        }
      }
    }
    Element element = new Element(List.copyOf(scalars), struct.byteSize());
    STRUCTS.put(struct, element);
    return element;
  }
}
