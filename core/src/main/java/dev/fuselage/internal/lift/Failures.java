package dev.fuselage.internal.lift;

import dev.fuselage.internal.loader.WeakClass;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.Value;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.List;
import java.util.Objects;

/** The exceptions of lifted code. */
final class Failures {
  private Failures() {}

  /** Java's own. */
  enum Implicit implements Failure {
    DIVISION_BY_ZERO,
    /** The details are the index and the length. */
    ARRAY_INDEX,
    /** The detail is the ordinal. */
    NO_SUCH_ORDINAL,
    /** The detail is a long among results that are doubles. */
    ROUNDED_LONG;

    @Override
    public RuntimeException toException(long[] details) {
      return switch (this) {
        case DIVISION_BY_ZERO -> new ArithmeticException("/ by zero");
        case ARRAY_INDEX ->
            new ArrayIndexOutOfBoundsException(
                "Index " + details[0] + " out of bounds for length " + details[1]);
        case NO_SUCH_ORDINAL ->
            new IllegalArgumentException(details[0] + " is no ordinal of the elements' enum");
        case ROUNDED_LONG ->
            new ArithmeticException(
                "a lambda whose results are doubles gave the long "
                    + details[0]
                    + ", which a double cannot hold; make it return one type");
      };
    }
  }

  /**
   * The details are the bits of the numbers in the message, which has no literals if there is none.
   */
  private record Thrown(WeakClass exception, List<String> literals, List<Class<?>> numbers)
      implements Failure {
    @Override
    public RuntimeException toException(long[] details) {
      StringBuilder message = new StringBuilder();
      for (int i = 0; i < literals.size(); i++) {
        message.append(literals.get(i));
        if (i < numbers.size()) {
          message.append(
              ElementCodec.of(numbers.get(i))
                  .decode(Primitives.typeOf(numbers.get(i)).canonical(details[i])));
        }
      }
      try {
        Class<?> type = exception.get().orElseThrow(ClassNotFoundException::new);
        var constructor =
            literals.isEmpty()
                ? type.getDeclaredConstructor()
                : type.getDeclaredConstructor(
                    type == AssertionError.class ? Object.class : String.class);
        constructor.trySetAccessible();
        Object thrown =
            literals.isEmpty()
                ? constructor.newInstance()
                : constructor.newInstance(message.toString());
        if (thrown instanceof Error error) {
          throw error;
        }
        return (RuntimeException) thrown;
      } catch (ReflectiveOperationException failure) {
        return new IllegalStateException("a lambda threw " + exception + ": " + message, failure);
      }
    }
  }

  /** What a constructor of an exception makes. */
  static Symbol.Raised construct(Calls.Target constructor, List<Symbol> arguments) {
    Class<?> type = constructor.owner();
    ClassDesc message =
        type == AssertionError.class ? ConstantDescs.CD_Object : ConstantDescs.CD_String;
    if (type == MatchException.class) {
      return new Symbol.Raised(
          IllegalStateException.class,
          new Symbol.Text(List.of("no case of a switch matches"), List.of()));
    }
    if (!(arguments.isEmpty() || constructor.type().parameterList().equals(List.of(message)))
        || !arguments.stream().allMatch(Symbol.Text.class::isInstance)
        || !(RuntimeException.class.isAssignableFrom(type) || Error.class.isAssignableFrom(type))) {
      throw new Unliftable(
          "makes a " + type.getName() + " that is checked, or from more than a message");
    }
    return new Symbol.Raised(type, arguments.isEmpty() ? null : (Symbol.Text) arguments.getFirst());
  }

  static void raise(Symbol exception, Value guard) {
    if (!(exception instanceof Symbol.Raised raised)) {
      throw new Unliftable("throws an exception that it did not make");
    }
    Symbol.Text message =
        Objects.requireNonNullElse(raised.message(), new Symbol.Text(List.of(), List.of()));
    guard
        .builder()
        .failIf(
            guard,
            new Thrown(
                WeakClass.of(raised.type()),
                message.literals(),
                message.numbers().stream().<Class<?>>map(Symbol.Box::type).toList()),
            message.numbers().stream()
                .map(number -> Primitives.number(number).bits())
                .toArray(Value[]::new));
  }
}
