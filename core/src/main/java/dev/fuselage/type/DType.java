package dev.fuselage.type;

/** The type of an array's elements. */
public final class DType {
  public static final DType BOOL = new DType("bool", 1);
  public static final DType INT8 = new DType("int8", 1);
  public static final DType INT16 = new DType("int16", 2);
  public static final DType INT32 = new DType("int32", 4);
  public static final DType INT64 = new DType("int64", 8);
  public static final DType UINT8 = new DType("uint8", 1);
  public static final DType UINT16 = new DType("uint16", 2);
  public static final DType UINT32 = new DType("uint32", 4);
  public static final DType UINT64 = new DType("uint64", 8);
  public static final DType FLOAT16 = new DType("float16", 2);
  public static final DType FLOAT32 = new DType("float32", 4);
  public static final DType FLOAT64 = new DType("float64", 8);

  private final String name;
  private final long byteSize;

  private DType(String name, long byteSize) {
    this.name = name;
    this.byteSize = byteSize;
  }

  /** The size of one element. */
  public long byteSize() {
    return byteSize;
  }

  @Override
  public String toString() {
    return name;
  }
}
