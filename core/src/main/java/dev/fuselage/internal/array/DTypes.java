package dev.fuselage.internal.array;

import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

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

  private static final Map<DType, Element> ELEMENTS = new IdentityHashMap<>();

  static {
    for (ScalarType type : ScalarType.values()) {
      ELEMENTS.put(of(type), Element.of(type));
    }
  }

  private DTypes() {}

  public static DType of(ScalarType type) {
    return SCALARS.get(type.ordinal());
  }

  public static Element element(DType dtype) {
    return Objects.requireNonNull(ELEMENTS.get(dtype));
  }

  /** The type of a dtype that is one scalar. */
  public static ScalarType scalar(DType dtype) {
    return element(dtype).fields().getFirst().type();
  }
}
