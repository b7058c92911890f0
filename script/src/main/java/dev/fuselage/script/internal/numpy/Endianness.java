package dev.fuselage.script.internal.numpy;

import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;

/**
 * The byte order that a dtype asks for. Arrays are little-endian, so it matters only to raw bytes.
 */
enum Endianness {
  LITTLE,
  BIG,
  MIXED;

  /** That of anything that {@link DTypeValue#read} takes. */
  static Endianness of(Object description) {
    return switch (description) {
      case DTypeValue given -> given.endianness();
      case String formats when formats.contains(",") -> common(Structs.split(formats).stream());
      case String name -> name.startsWith(">") && isWide(name) ? BIG : LITTLE;
      case PyList(List<Object> fields) -> common(fields.stream().map(f -> ((Tuple) f).item(1L)));
      case Dict dict -> common(Values.items(dict.item("formats")).stream());
      default -> LITTLE;
    };
  }

  ByteOrder order() {
    if (this == MIXED) {
      throw PythonError.unsupported("a struct with fields of both byte orders");
    }
    return this == BIG ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
  }

  private static Endianness common(Stream<?> members) {
    return members
        .filter(Endianness::isWide)
        .map(Endianness::of)
        .reduce((first, second) -> first == second ? first : MIXED)
        .orElse(LITTLE);
  }

  private static boolean isWide(Object description) {
    return DTypeValue.read(description).byteSize() > 1;
  }
}
