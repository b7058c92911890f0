package dev.fuselage.internal.io.npy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.internal.io.ElementFormat;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;

/** Reads the description of a dtype in a header: a type string, or a list of fields. */
final class Descr {
  private final String source;

  private Descr(String source) {
    this.source = source;
  }

  static ElementFormat read(String source, Literal descr) {
    Descr reader = new Descr(source);
    if (descr instanceof Literal.Text(String code)) {
      return reader.number("dtype ", code);
    }
    try {
      StructType struct = StructType.fromDescr(reader.inNativeOrder(descr));
      List<Element.Field> swapped = new ArrayList<>();
      reader.addSwapped(descr, struct, 0, swapped);
      return new ElementFormat(struct, swapped);
    } catch (FileFormatException named) {
      throw named;
    } catch (DTypeException | IllegalArgumentException | ArithmeticException invalid) {
      throw new FileFormatException(
          source, "its struct dtype is not valid: " + Excerpts.oneLine(invalid.getMessage()));
    }
  }

  /** What {@link #read} takes, for elements in this machine's byte order. */
  static String format(DType dtype) {
    return dtype instanceof StructType struct ? list(struct.descr()) : quote(dtype.typeString());
  }

  private List<List<Object>> inNativeOrder(Literal fields) {
    List<List<Object>> entries = new ArrayList<>();
    for (Literal field : items(fields)) {
      List<Literal> parts = items(field);
      if (parts.size() < 2 || parts.size() > 3) {
        throw malformed();
      }
      String name = name(parts.getFirst());
      Object type =
          !(parts.get(1) instanceof Literal.Text(String code))
              ? inNativeOrder(parts.get(1))
              : isPadding(parts)
                  ? code
                  : number("field " + Excerpts.quote(name) + " of dtype ", code)
                      .dtype()
                      .typeString();
      entries.add(
          parts.size() == 2 ? List.of(name, type) : List.of(name, type, shape(parts.get(2))));
    }
    return entries;
  }

  private void addSwapped(Literal descr, DType dtype, long offset, List<Element.Field> swapped) {
    if (descr instanceof Literal.Text(String code)) {
      for (Element.Field scalar : ElementFormat.of(dtype, order(code)).swapped()) {
        swapped.add(new Element.Field(scalar.type(), offset + scalar.offset()));
      }
      return;
    }
    Iterator<StructType.Field> fields = ((StructType) dtype).fields().iterator();
    for (Literal entry : items(descr)) {
      if (!isPadding(items(entry))) {
        StructType.Field field = fields.next();
        List<Element.Field> ofItem = new ArrayList<>();
        addSwapped(items(entry).get(1), field.dtype(), offset + field.offset(), ofItem);
        for (long item = 0; item < field.count(); item++) {
          for (Element.Field scalar : ofItem) {
            long shift = item * field.dtype().byteSize();
            swapped.add(new Element.Field(scalar.type(), scalar.offset() + shift));
          }
        }
      }
    }
  }

  private boolean isPadding(List<Literal> parts) {
    return parts.size() == 2
        && name(parts.getFirst()).isEmpty()
        && parts.get(1) instanceof Literal.Text(String code)
        && code.matches("[|<>=]?V\\d{1,10}");
  }

  /** A name may come after a title, in a pair. */
  private String name(Literal name) {
    Literal last =
        name instanceof Literal.Sequence(List<Literal> pair) && pair.size() == 2
            ? pair.get(1)
            : name;
    if (last instanceof Literal.Text(String text)) {
      return text;
    }
    throw malformed();
  }

  private List<Long> shape(Literal shape) {
    return shape instanceof Literal.Whole(long extent)
        ? List.of(extent)
        : Arrays.stream(shape.asShape(source)).boxed().toList();
  }

  private List<Literal> items(Literal literal) {
    if (literal instanceof Literal.Sequence(List<Literal> items)) {
      return items;
    }
    throw malformed();
  }

  private ElementFormat number(String subject, String code) {
    boolean hasOrder = !code.isEmpty() && "<>|=".indexOf(code.charAt(0)) >= 0;
    String bare = hasOrder ? code.substring(1) : code;
    try {
      return ElementFormat.of(DType.named(bare), order(code));
    } catch (DTypeException unknown) {
      throw new FileFormatException(source, subject + Excerpts.quote(code) + refusal(bare));
    }
  }

  private FileFormatException malformed() {
    return new FileFormatException(
        source, "'descr' is neither a type string nor a list of (name, type[, shape]) fields");
  }

  private static ByteOrder order(String code) {
    return code.startsWith(">")
        ? ByteOrder.BIG_ENDIAN
        : code.startsWith("<") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.nativeOrder();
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

  private static String list(List<?> entries) {
    StringJoiner list = new StringJoiner(", ", "[", "]");
    for (Object entry : entries) {
      List<?> parts = (List<?>) entry;
      StringJoiner tuple = new StringJoiner(", ", "(", ")").add(quote((String) parts.getFirst()));
      tuple.add(
          parts.get(1) instanceof List<?> nested ? list(nested) : quote((String) parts.get(1)));
      if (parts.size() == 3) {
        tuple.add(
            Shapes.format(((List<?>) parts.get(2)).stream().mapToLong(Long.class::cast).toArray()));
      }
      list.add(tuple.toString());
    }
    return list.toString();
  }

  /** A Python string that reads back as {@code text}, whatever that holds. */
  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (int c : text.codePoints().toArray()) {
      if (Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE) {
        quoted.append("\\u").append(HexFormat.of().toHexDigits((char) c));
      } else {
        quoted.append(c == '\'' || c == '\\' ? "\\" : "").appendCodePoint(c);
      }
    }
    return quoted.append('\'').toString();
  }
}
