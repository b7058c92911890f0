package dev.fuselage.internal.print;

import dev.fuselage.type.DType;
import java.nio.ByteOrder;

/** Dtypes as NumPy spells them. */
public final class DTypeText {
  private DTypeText() {}

  /** The byte order, kind and size of a number: {@code <f8}. */
  public static String code(DType dtype) {
    boolean isLittle = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN;
    String order = dtype.byteSize() == 1 ? "|" : isLittle ? "<" : ">";
    return order + dtype.kind().code() + dtype.byteSize();
  }

  /** What follows {@code dtype=} in a repr. */
  static String argument(DType dtype) {
    return dtype.name();
  }
}
