package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.io.Table;
import dev.fuselage.io.TextColumn;
import dev.fuselage.io.TimeColumn;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table's text and times for scripts, whose arrays hold only numbers. */
final class TableMethods {
  private static final List<String> UNIT_NAMES = List.of("D", "s", "ms", "us", "ns");
  private static final List<ChronoUnit> UNITS =
      List.of(
          ChronoUnit.DAYS,
          ChronoUnit.SECONDS,
          ChronoUnit.MILLIS,
          ChronoUnit.MICROS,
          ChronoUnit.NANOS);

  private TableMethods() {}

  static @Nullable Object of(Table table, String method) {
    return switch (method) {
      case "text" -> byName(method, "name", a -> text(table.text(a.text("name"))));
      case "times" -> byName(method, "name, unit=, format=, filler=", a -> times(table, a));
      default -> null;
    };
  }

  /** Codes in place of a column of numbers with one slip in it would be a silent misreading. */
  static NdArray numbers(Table table, String name) {
    try {
      return table.get(name);
    } catch (FileFormatException refusal) {
      String call =
          switch (table.kind(name)) {
            case TEXT -> "text(%s) gives codes and labels";
            case TIMES -> "times(%s) gives counts since 1970";
            case NUMBERS, UNSUPPORTED -> throw refusal;
          };
      throw ErrorClass.NOT_NUMBERS.error(
          refusal.getMessage() + " (the table's ." + call.formatted(Values.repr(name)) + ")");
    }
  }

  private static Object byName(String method, String parameters, Function<Args, Object> body) {
    return Args.function(
        method,
        parameters,
        a -> {
          try {
            return body.apply(a);
          } catch (NoSuchElementException missing) {
            throw ErrorClass.KEY.error(String.valueOf(missing.getMessage()));
          }
        });
  }

  private static Object text(TextColumn text) {
    return Args.namedResult("Text", "codes, labels", text.codes(), PyList.copyOf(text.labels()));
  }

  /** The unit never depends on the data, so that two columns can be compared. */
  private static NdArray times(Table table, Args a) {
    String name = a.text("name");
    ChronoUnit unit =
        UNITS.get(UNIT_NAMES.indexOf(a.choice("unit", UNIT_NAMES.toArray(String[]::new))));
    TimeColumn times = a.has("format") ? table.times(name, a.text("format")) : table.times(name);
    NdArray counts;
    try {
      counts = times.counts(unit);
    } catch (IllegalArgumentException inexact) {
      throw ErrorClass.VALUE.error(
          "%s; column %s has unit='%s'"
              .formatted(
                  inexact.getMessage(),
                  Values.repr(name),
                  UNIT_NAMES.get(UNITS.indexOf(times.unit()))));
    }
    NdArray gaps = times.gaps();
    if (!gaps.any().toBoolean()) {
      return counts;
    }
    if (a.has("filler")) {
      return Nd.where(gaps, a.operand("filler"), counts);
    }
    if (!Nd.arrayEqual(counts.astype(DType.FLOAT64).astype(DType.INT64), counts)) {
      throw ErrorClass.VALUE.error(
          "NaN for the gaps in %s would round its times; give a filler, or a coarser unit"
              .formatted(Values.repr(name)));
    }
    return Nd.where(gaps, Double.NaN, counts);
  }
}
