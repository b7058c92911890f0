package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.FormatSpec;
import dev.fuselage.script.internal.value.Values;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's {@code "{:.2f} and {name}".format(...)}. */
public final class BraceFormat {
  private static final Pattern FIELD =
      Pattern.compile(
          "\\{\\{|}}|\\{(?<name>\\w*)(?:!(?<conversion>[rs]))?(?::(?<spec>[^{}]*))?}|[{}]");

  private final Arguments arguments;
  private long next;

  BraceFormat(Arguments arguments) {
    this.arguments = arguments;
  }

  /** Applies a field's {@code !r} or {@code !s}, if it has one. */
  public static Object convert(Object value, String conversion) {
    return switch (conversion) {
      case "r" -> Values.repr(value);
      case "s" -> Values.str(value);
      default -> value;
    };
  }

  String format(String template) {
    Matcher field = FIELD.matcher(template);
    StringBuilder text = new StringBuilder();
    while (field.find()) {
      field.appendReplacement(text, Matcher.quoteReplacement(show(field)));
    }
    return field.appendTail(text).toString();
  }

  private String show(Matcher field) {
    String name = field.group("name");
    if (name != null) {
      Object value = convert(argument(name), Objects.toString(field.group("conversion"), ""));
      return FormatSpec.format(value, Objects.toString(field.group("spec"), ""));
    }
    if (field.group().length() == 1) {
      throw ErrorClass.VALUE.error(
          "unmatched '" + field.group() + "' in a format string, whose fields are {name!r:spec}");
    }
    return field.group().substring(1);
  }

  private Object argument(String name) {
    if (!name.isEmpty() && !Character.isDigit(name.charAt(0))) {
      return Values.object(arguments.get("kwargs")).item(name);
    }
    return Values.object(arguments.get("args"))
        .item(name.isEmpty() ? next++ : Long.parseLong(name));
  }
}
