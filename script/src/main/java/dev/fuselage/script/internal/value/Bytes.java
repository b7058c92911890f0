package dev.fuselage.script.internal.value;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * As much of Python's {@code bytes} as it takes to read what {@code Generator.bytes} gives.
 *
 * @param octets one character for each byte
 */
public record Bytes(String octets) implements PyObject {
  public static Bytes of(byte[] bytes) {
    return new Bytes(new String(bytes, StandardCharsets.ISO_8859_1));
  }

  @Override
  public String typeName() {
    return "bytes";
  }

  @Override
  public String repr() {
    char quote = octets.contains("'") && !octets.contains("\"") ? '"' : '\'';
    StringBuilder text = new StringBuilder("b").append(quote);
    for (int i = 0; i < octets.length(); i++) {
      char octet = octets.charAt(i);
      int named = "\t\n\r".indexOf(octet);
      if (named >= 0 || octet == quote || octet == '\\') {
        text.append('\\').append(named >= 0 ? "tnr".charAt(named) : octet);
      } else if (octet < ' ' || octet > '~') {
        text.append("\\x").append(HexFormat.of().toHexDigits((byte) octet));
      } else {
        text.append(octet);
      }
    }
    return text.append(quote).toString();
  }

  @Override
  public boolean isTrue() {
    return !octets.isEmpty();
  }

  @Override
  public long length() {
    return octets.length();
  }

  @Override
  public Iterator<Object> iterator() {
    return Generator.counting(this::length, this::item);
  }

  @Override
  public Object item(Object key) {
    if (key instanceof Slice slice) {
      StringBuilder picked = new StringBuilder();
      slice.within(length()).stream().forEach(i -> picked.append(octets.charAt((int) i)));
      return new Bytes(picked.toString());
    }
    return (long) octets.charAt((int) Sequence.position(key, length(), typeName()));
  }

  @Override
  public @Nullable Object attribute(String name) {
    return name.equals("hex")
        ? new Builtin(
            name, "", _ -> HexFormat.of().formatHex(octets.getBytes(StandardCharsets.ISO_8859_1)))
        : null;
  }

  @Override
  public boolean mayLack(String name) {
    return true;
  }

  @Override
  public @Nullable Object binary(Operator operator, Object left, Object right) {
    if (!(left instanceof Bytes(String a) && right instanceof Bytes(String b))) {
      return null;
    }
    if (operator == Operator.ADD) {
      Limits.checkLength((double) a.length() + b.length());
      return new Bytes(a + b);
    }
    return operator.isComparison() ? operator.holdsFor(a.compareTo(b)) : null;
  }
}
