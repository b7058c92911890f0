package dev.fuselage.internal.io.npy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.ElementFormat;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.print.DTypeText;
import dev.fuselage.type.DType;
import java.nio.ByteOrder;

/** NumPy's description of a dtype, such as {@code '<f8'}, in both directions. */
public final class Descr {
  private Descr() {}

  /** The Python literal for elements in this machine's byte order. */
  public static String format(DType dtype) {
    return "'" + DTypeText.code(dtype) + "'";
  }

  static ElementFormat read(String source, Literal descr) {
    if (descr instanceof Literal.Text(String code)) {
      return scalar(source, code);
    }
    throw new FileFormatException(source, "'descr' is not the description of a supported dtype");
  }

  private static ElementFormat scalar(String source, String code) {
    boolean hasOrder = !code.isEmpty() && "<>|=".indexOf(code.charAt(0)) >= 0;
    String bare = hasOrder ? code.substring(1) : code;
    ByteOrder order =
        code.startsWith(">")
            ? ByteOrder.BIG_ENDIAN
            : code.startsWith("<") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.nativeOrder();
    try {
      return ElementFormat.of(DType.named(bare), order);
    } catch (DTypeException unknown) {
      throw new FileFormatException(source, "dtype " + Excerpts.quote(code) + refusal(bare));
    }
  }

  private static String refusal(String code) {
    String kind =
        switch (code.replaceFirst("\\[.*", "")) {
          case "O", "O4", "O8" -> "pickled Python objects, which could run code when loaded";
          case "f12", "f16", "g" -> "long doubles; save them as float64";
          case "c24", "c32", "G" -> "complex long doubles; save them as complex128";
          case "M8" -> "datetimes; save them as int64";
          case "m8" -> "timedeltas (differences of datetimes); save them as int64";
          default ->
              code.matches("[SaU]\\d*") ? "strings" : code.matches("V\\d*") ? "raw bytes" : "";
        };
    return kind.isEmpty() ? " is not understood" : " is not supported: it holds " + kind;
  }
}
