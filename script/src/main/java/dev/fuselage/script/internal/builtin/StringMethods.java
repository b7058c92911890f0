package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.FormatSpec;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Values;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The methods of str that scripts use to label and lay out their output. */
final class StringMethods {
  private StringMethods() {}

  static @Nullable Builtin find(String text, String name) {
    return switch (name) {
      case "format" -> new Builtin(name, "*args, **kwargs", a -> new BraceFormat(a).format(text));
      case "join" -> new Builtin(name, "iterable", a -> join(text, a.get("iterable")));
      case "split" -> new Builtin(name, "sep=, maxsplit!", a -> split(text, a));
      case "strip" -> new Builtin(name, "chars!", _ -> text.strip());
      case "lstrip" -> new Builtin(name, "chars!", _ -> text.stripLeading());
      case "rstrip" -> new Builtin(name, "chars!", _ -> text.stripTrailing());
      case "upper" -> new Builtin(name, "", _ -> text.toUpperCase(Locale.ROOT));
      case "lower" -> new Builtin(name, "", _ -> text.toLowerCase(Locale.ROOT));
      case "startswith" -> new Builtin(name, "prefix", a -> text.startsWith(a.text("prefix")));
      case "endswith" -> new Builtin(name, "suffix", a -> text.endsWith(a.text("suffix")));
      case "replace" ->
          new Builtin(name, "old, new, count!", a -> text.replace(a.text("old"), a.text("new")));
      case "ljust" -> new Builtin(name, "width, fillchar=", a -> justify(text, "<", a));
      case "rjust" -> new Builtin(name, "width, fillchar=", a -> justify(text, ">", a));
      case "center" -> new Builtin(name, "width, fillchar=", a -> center(text, a));
      default -> null;
    };
  }

  private static String join(String separator, Object iterable) {
    StringJoiner joined = new StringJoiner(separator);
    for (Object item : Values.each(iterable)) {
      if (!(item instanceof String part)) {
        throw ErrorClass.TYPE.error("join() expected str items, found " + Values.typeName(item));
      }
      Limits.checkLength(joined.add(part).length());
    }
    return joined.toString();
  }

  private static PyList split(String text, Arguments a) {
    if (!a.has("sep")) {
      return PyList.copyOf(text.isBlank() ? List.of() : List.of(text.strip().split("\\s+")));
    }
    if (a.text("sep").isEmpty()) {
      throw ErrorClass.VALUE.error("empty separator");
    }
    return PyList.copyOf(List.of(text.split(Pattern.quote(a.text("sep")), -1)));
  }

  /** Unlike a format's {@code ^}, this puts an odd space first if the width is odd. */
  private static String center(String text, Arguments a) {
    long room = a.whole("width") - text.codePointCount(0, text.length());
    boolean leads = room > 0 && (room & a.whole("width") & 1) == 1;
    return justify(leads ? a.text("fillchar", " ") + text : text, "^", a);
  }

  private static String justify(String text, String alignment, Arguments a) {
    return FormatSpec.format(
        text, a.text("fillchar", " ") + alignment + Math.max(a.whole("width"), 0));
  }
}
