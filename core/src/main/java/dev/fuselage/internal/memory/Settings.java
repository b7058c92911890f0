package dev.fuselage.internal.memory;

import java.util.Arrays;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings, each a system property such as {@code fuselage.max.memory} or else a variable. */
public final class Settings {
  private Settings() {}

  /** The value of {@code FUSELAGE_<name>}, or null if it is unset or blank. */
  public static @Nullable String get(String name) {
    String property = "fuselage." + name.toLowerCase(Locale.ROOT);
    String value = System.getProperty(property, System.getProperty(property.replace('_', '.')));
    value = value != null ? value : System.getenv("FUSELAGE_" + name);
    return value == null || value.isBlank() ? null : value.strip();
  }

  /** The constant that the setting names, in any case. */
  public static <E extends Enum<E>> E choice(String name, E fallback) {
    String value = get(name);
    if (value == null) {
      return fallback;
    }
    E[] choices = fallback.getDeclaringClass().getEnumConstants();
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(value)) {
        return choice;
      }
    }
    throw invalid(name, value, "one of " + Arrays.toString(choices).toLowerCase(Locale.ROOT));
  }

  /** A count of at least 1. */
  public static int count(String name, int fallback) {
    String value = get(name);
    if (value != null && !value.matches("0*[1-9][0-9]{0,3}")) {
      throw invalid(name, value, "a whole number from 1 to 9999");
    }
    return value == null ? fallback : Integer.parseInt(value);
  }

  /** A size in bytes, which may end in k, m, g or t. */
  public static OptionalLong bytes(String name) {
    String value = get(name);
    if (value == null) {
      return OptionalLong.empty();
    }
    Matcher size =
        Pattern.compile("([0-9]+(?:\\.[0-9]+)?) ?(?:([kmgt])i?)?b?")
            .matcher(value.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw invalid(name, value, "a size such as 512m or 8g");
    }
    int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
    return OptionalLong.of((long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power));
  }

  private static IllegalArgumentException invalid(String name, String value, String wanted) {
    return new IllegalArgumentException(
        "FUSELAGE_" + name + " is '" + value + "', but must be " + wanted);
  }
}
