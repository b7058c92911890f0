package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's {@code "%5.2f" % value}. */
final class PercentFormat {
  private static final Pattern FIELD =
      Pattern.compile(
          "%(?:\\((?<key>[^)]*)\\))?(?<flags>[-+ #0]*)(?<width>\\d*)(?<precision>\\.\\d+)?(?<type>.?)");

  private PercentFormat() {}

  static String format(String template, Object arguments) {
    Iterator<Object> rest =
        arguments instanceof Tuple tuple ? tuple.iterator() : List.of(arguments).iterator();
    StringBuilder text = new StringBuilder();
    Matcher field = FIELD.matcher(template);
    while (field.find()) {
      String shown =
          field.group().equals("%%") ? "%" : show(field, argument(field, arguments, rest));
      field.appendReplacement(text, Matcher.quoteReplacement(shown));
    }
    if (rest.hasNext() && !(arguments instanceof Dict)) {
      throw ErrorClass.TYPE.error("not all arguments converted during string formatting");
    }
    return field.appendTail(text).toString();
  }

  private static Object argument(Matcher field, Object arguments, Iterator<Object> rest) {
    if (field.group("key") != null) {
      return Values.object(arguments).item(field.group("key"));
    }
    if (!rest.hasNext()) {
      throw ErrorClass.TYPE.error("not enough arguments for format string");
    }
    return rest.next();
  }

  private static String show(Matcher field, Object value) {
    String flags = field.group("flags");
    String size = field.group("width") + Objects.requireNonNullElse(field.group("precision"), "");
    String type = field.group("type");
    String textSpec = (flags.contains("-") ? "<" : ">") + size;
    String numberSpec = numberFlags(flags) + size;
    return switch (type) {
      case "s" -> FormatSpec.format(Values.str(value), textSpec);
      case "r" -> FormatSpec.format(Values.repr(value), textSpec);
      case "d", "i", "u" -> FormatSpec.format(whole(Numbers.unwrap(value)), numberSpec + "d");
      case "x", "X", "o" -> FormatSpec.format(Numbers.toBigInteger(value), numberSpec + type);
      case "e", "E", "f", "F", "g", "G" ->
          FormatSpec.format(Numbers.toDouble(value), numberSpec + type);
      default -> throw ErrorClass.VALUE.error("unsupported format '" + field.group() + "'");
    };
  }

  private static Object whole(Object number) {
    return number instanceof Double real ? Numbers.truncate(real) : Numbers.toBigInteger(number);
  }

  private static String numberFlags(String flags) {
    StringBuilder spec = new StringBuilder(flags.contains("-") ? "<" : "");
    spec.append(flags.contains("+") ? "+" : flags.contains(" ") ? " " : "");
    spec.append(flags.contains("#") ? "#" : "");
    return spec.append(flags.contains("0") && !flags.contains("-") ? "0" : "").toString();
  }
}
