package dev.fuselage.internal.lift;

import dev.fuselage.internal.record.Codes;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Strings as values. At each call all of a lambda's strings get codes in one set of sorted labels:
 * those of its elements, its literals and those that it captures. So they compare as ints, and any
 * other question about one is a table with an entry for each label.
 */
final class Strings {
  private static final Source NO_SUBJECT = new Source.Fixed("");

  private final Lifting lifting;
  private boolean areUsed;

  Strings(Lifting lifting) {
    this.lifting = lifting;
  }

  /** Whether any code is looked at or returned. */
  boolean areUsed() {
    return areUsed;
  }

  /** Whether it is a string that has a code, as one that the lambda builds has not. */
  static boolean hasCode(Symbol symbol) {
    return symbol instanceof Symbol.Label || sourceOf(symbol) != null;
  }

  Value codeOf(Symbol string) {
    areUsed = true;
    if (string instanceof Symbol.Label(Value code)) {
      return code;
    }
    if (sourceOf(string) instanceof Source source) {
      return scalar(source, TextQuery.Kind.CODE);
    }
    throw new Unliftable(string == Symbol.Null.NULL ? "gives null for a string" : "uses a string");
  }

  /** {@code string.equals(other)}. */
  Value equal(Symbol string, Symbol other) {
    return other.type() == String.class
        ? codeOf(string).eq(codeOf(other))
        : lifting.builder.constant(false);
  }

  /** The code of a string that has another in a captured {@code Vec}. */
  Value recode(Source vec, Value code, State state) {
    return lookUp(
        vec, TextQuery.Kind.RECODING, scalar(vec, TextQuery.Kind.RECODING_COUNT), code, state);
  }

  /** The result of a method of a string that {@link #hasCode}, or null if kernels lack it. */
  @Nullable Symbol call(String name, List<Symbol> arguments, State state) {
    Symbol string = arguments.getFirst();
    Symbol other = arguments.getLast();
    return switch (name + "/" + (arguments.size() - 1)) {
      case "toString/0" -> string;
      case "equals/1" -> new Symbol.Scalar(equal(string, other));
      case "compareTo/1" -> Symbol.Sign.of(List.of(codeOf(string)), List.of(codeOf(other)));
      case "isEmpty/0" ->
          new Symbol.Scalar(ask(TextQuery.Kind.LENGTH, string, NO_SUBJECT, state).eq(0));
      case "length/0" -> new Symbol.Scalar(ask(TextQuery.Kind.LENGTH, string, NO_SUBJECT, state));
      case "hashCode/0" ->
          new Symbol.Scalar(ask(TextQuery.Kind.HASH_CODE, string, NO_SUBJECT, state));
      case "isBlank/0" -> test(TextQuery.Kind.IS_BLANK, string, NO_SUBJECT, state);
      case "startsWith/1" -> test(TextQuery.Kind.STARTS_WITH, string, sourceOf(other), state);
      case "endsWith/1" -> test(TextQuery.Kind.ENDS_WITH, string, sourceOf(other), state);
      case "contains/1" -> test(TextQuery.Kind.CONTAINS, string, sourceOf(other), state);
      case "equalsIgnoreCase/1" ->
          other instanceof Symbol.Label
              ? test(TextQuery.Kind.EQUALS_IGNORE_CASE, other, sourceOf(string), state)
              : test(TextQuery.Kind.EQUALS_IGNORE_CASE, string, sourceOf(other), state);
      default -> null;
    };
  }

  private @Nullable Symbol test(
      TextQuery.Kind kind, Symbol string, @Nullable Source subject, State state) {
    return subject == null ? null : new Symbol.Scalar(ask(kind, string, subject, state).ne(0));
  }

  private Value ask(TextQuery.Kind kind, Symbol string, Source subject, State state) {
    return lookUp(
        subject, kind, scalar(NO_SUBJECT, TextQuery.Kind.LABEL_COUNT), codeOf(string), state);
  }

  private Value lookUp(Source subject, TextQuery.Kind kind, Value count, Value code, State state) {
    int table = lifting.tables.of(new Source.OfText(subject, kind), DType.INT32).number();
    return Codes.lookUp(state.guard.value, table, count.to(ScalarType.I64), code);
  }

  private Value scalar(Source subject, TextQuery.Kind kind) {
    areUsed = true;
    return lifting.surroundings.scalar(new Source.OfText(subject, kind), int.class);
  }

  /** The way to a string that is the same for every element. */
  private static @Nullable Source sourceOf(Symbol symbol) {
    return switch (symbol) {
      case Symbol.Text text when text.numbers().isEmpty() ->
          new Source.Fixed(text.literals().getFirst());
      case Symbol.Captured outside when outside.type() == String.class -> outside.source();
      default -> null;
    };
  }
}
