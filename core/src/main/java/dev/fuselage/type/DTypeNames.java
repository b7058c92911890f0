package dev.fuselage.type;

import dev.fuselage.error.DTypeException;

/** Reads the names that NumPy has for dtypes, as it does on 64-bit Linux. */
final class DTypeNames {
  private DTypeNames() {}

  static DType parse(String name) {
    String bare =
        name.length() > 1 && "<=|".indexOf(name.charAt(0)) >= 0 ? name.substring(1) : name;
    for (DType dtype : DType.numbers()) {
      if (name.equals(dtype.name())
          || bare.equals(dtype.kind().code() + Long.toString(dtype.byteSize()))) {
        return dtype;
      }
    }
    return switch (bare) {
      case "?", "bool_" -> DType.BOOL;
      case "b", "byte" -> DType.INT8;
      case "h", "short" -> DType.INT16;
      case "i", "intc" -> DType.INT32;
      case "l", "q", "p", "n", "int", "int_", "intp", "long", "longlong" -> DType.INT64;
      case "B", "ubyte" -> DType.UINT8;
      case "H", "ushort" -> DType.UINT16;
      case "I", "uintc" -> DType.UINT32;
      case "L", "Q", "P", "N", "uint", "uintp", "ulong", "ulonglong" -> DType.UINT64;
      case "e", "half" -> DType.FLOAT16;
      case "f", "single" -> DType.FLOAT32;
      case "d", "double", "float" -> DType.FLOAT64;
      case "F", "csingle" -> DType.COMPLEX64;
      case "D", "cdouble", "complex" -> DType.COMPLEX128;
      default ->
          throw new DTypeException(
              "data type '" + name + "' not understood; the dtypes are " + DType.numbers());
    };
  }
}
