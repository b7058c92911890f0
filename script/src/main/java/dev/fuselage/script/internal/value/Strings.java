package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A str under the protocol of {@link PyObject}. Positions count code points, as Python's do. */
record Strings(String text) implements PyObject {
  static String quote(String text) {
    char quote = text.contains("'") && !text.contains("\"") ? '"' : '\'';
    StringBuilder quoted = new StringBuilder().append(quote);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int named = "\n\r\t\\".indexOf(c);
      if (named >= 0 || c == quote) {
        quoted.append('\\').append(named >= 0 ? "nrt\\".charAt(named) : c);
      } else {
        quoted.append(Character.isISOControl(c) ? "\\x%02x".formatted((int) c) : c);
      }
    }
    return quoted.append(quote).toString();
  }

  @Override
  public boolean mayLack(String name) {
    return true;
  }

  @Override
  public String typeName() {
    return "str";
  }

  @Override
  public long length() {
    return text.codePointCount(0, text.length());
  }

  @Override
  public Iterator<Object> iterator() {
    return text.codePoints().<Object>mapToObj(Character::toString).iterator();
  }

  @Override
  public boolean contains(Object item) {
    if (item instanceof String part) {
      return text.contains(part);
    }
    throw ErrorClass.TYPE.error(
        "'in <string>' requires string as left operand, not " + Values.typeName(item));
  }

  @Override
  public Object item(Object key) {
    if (key instanceof Slice slice) {
      int[] characters = text.codePoints().toArray();
      StringBuilder part = new StringBuilder();
      slice.within(characters.length).stream()
          .forEach(i -> part.appendCodePoint(characters[(int) i]));
      return part.toString();
    }
    int position = (int) Sequence.position(key, length(), "string");
    return Character.toString(text.codePointAt(text.offsetByCodePoints(0, position)));
  }

  @Override
  public @Nullable Object binary(Operator operator, Object left, Object right) {
    if (operator == Operator.MODULO && left instanceof String template) {
      return PercentFormat.format(template, right);
    }
    if (left instanceof String a && right instanceof String b) {
      if (operator == Operator.ADD) {
        Limits.checkLength((double) a.length() + b.length());
        return a.concat(b);
      }
      return operator.isComparison() ? operator.holdsFor(a.compareTo(b)) : null;
    }
    Object count = left instanceof String ? right : left;
    return operator == Operator.MULTIPLY && Numbers.isInt(Numbers.unwrap(count))
        ? text.repeat(Sequence.repetitions(count, text.length()))
        : null;
  }
}
