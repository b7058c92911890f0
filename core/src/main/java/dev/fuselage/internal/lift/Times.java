package dev.fuselage.internal.lift;

import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.ValueTypes;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.lang.reflect.Method;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The methods of {@code LocalDate}, {@code LocalDateTime} and {@code Instant} that kernels have.
 * Such a value is frozen, and its parts are the scalars in which an array stores it.
 */
final class Times {
  private static final long SECONDS_PER_DAY = 86_400;

  private Times() {}

  static boolean isTime(Class<?> type) {
    return type != String.class && ValueTypes.dtypeOf(type) != null;
  }

  static Symbol of(Class<?> type, List<Value> scalars) {
    return new Symbol.Frozen(type, scalars.stream().<Symbol>map(Symbol.Scalar::new).toList());
  }

  static List<Value> scalarsOf(Symbol time, State state) {
    return state.partsOf(time).stream().map(Primitives::number).toList();
  }

  /** The call's result, or null if it is not one of these. */
  static @Nullable Symbol call(Calls.Target target, List<Symbol> arguments, State state) {
    if (target.dispatch() == Calls.Dispatch.STATIC) {
      return isTime(target.owner()) ? make(target, arguments, state) : null;
    }
    Symbol receiver = arguments.getFirst();
    if (receiver instanceof Symbol.Member unit) {
      return ofEnum(target.name(), unit, arguments.subList(1, arguments.size()), state);
    }
    if (!isTime(receiver.type()) || arguments.size() > 2) {
      return null;
    }
    List<Value> own = scalarsOf(receiver, state);
    Symbol other = arguments.getLast();
    if (arguments.size() == 1) {
      return receiver.type() == LocalDate.class
          ? ofDate(target.name(), own.getFirst())
          : ofTimestamp(target.name(), receiver.type(), own, state);
    }
    if (target.name().equals("equals")) {
      return new Symbol.Scalar(Equality.of(state, receiver, other));
    }
    if (other.type() == receiver.type()) {
      return compare(target.name(), Symbol.Sign.of(own, scalarsOf(other, state)));
    }
    return receiver.type() == LocalDate.class && other instanceof Symbol.Scalar
        ? move(target.name(), own.getFirst(), Primitives.number(other).to(ScalarType.I64), state)
        : null;
  }

  private static @Nullable Symbol compare(String name, Symbol.Sign sign) {
    return switch (name) {
      case "compareTo" -> sign;
      case "isBefore" -> new Symbol.Scalar(sign.value().lt(0));
      case "isAfter" -> new Symbol.Scalar(sign.value().gt(0));
      case "isEqual" -> new Symbol.Scalar(sign.value().eq(0));
      default -> null;
    };
  }

  private static @Nullable Symbol ofDate(String name, Value day) {
    return switch (name) {
      case "toEpochDay" -> new Symbol.Scalar(day);
      case "getYear" -> new Symbol.Scalar(CivilDate.of(day).year());
      case "getMonthValue" -> new Symbol.Scalar(CivilDate.of(day).month());
      case "getMonth" -> new Symbol.Member(Month.class, CivilDate.of(day).month().sub(1));
      case "getDayOfMonth" -> new Symbol.Scalar(CivilDate.of(day).day());
      case "getDayOfWeek" -> // 1970 began on a Thursday
          new Symbol.Member(DayOfWeek.class, floorMod(day.add(3), 7).to(ScalarType.I32));
      default -> null;
    };
  }

  private static @Nullable Symbol ofTimestamp(
      String name, Class<?> type, List<Value> own, State state) {
    Value seconds = own.getFirst();
    Value inDay = floorMod(seconds, SECONDS_PER_DAY);
    Value day = seconds.sub(inDay).div(SECONDS_PER_DAY);
    return switch (name) {
      case "getEpochSecond" -> new Symbol.Scalar(seconds);
      case "getNano" -> new Symbol.Scalar(own.getLast());
      case "toEpochMilli" -> new Symbol.Scalar(millis(seconds, own.getLast(), state));
      case "toLocalDate" -> of(LocalDate.class, List.of(day));
      case "getHour" -> new Symbol.Scalar(inDay.to(ScalarType.I32).div(3600));
      case "getMinute" -> new Symbol.Scalar(inDay.to(ScalarType.I32).div(60).rem(60));
      case "getSecond" -> new Symbol.Scalar(inDay.to(ScalarType.I32).rem(60));
      default -> type == LocalDateTime.class ? ofDate(name, day) : null;
    };
  }

  /** Where the sum wraps, its sign is not that of the seconds, unless they are far too many. */
  private static Value millis(Value seconds, Value nanos, State state) {
    Value millis = seconds.mul(1000).add(nanos.div(1_000_000).to(ScalarType.I64));
    Value overflows = seconds.abs().gt(Long.MAX_VALUE / 1000 + 1).or(seconds.xor(millis).lt(0));
    fail(ArithmeticException.class, "long overflow", state.guard.value.and(overflows));
    return millis;
  }

  private static @Nullable Symbol move(String name, Value day, Value by, State state) {
    return switch (name) {
      case "plusDays" -> date(day.add(by), state);
      case "minusDays" -> date(day.sub(by), state);
      case "withDayOfMonth" ->
          by.isConstant()
                  && by.constantBits() >= 1
                  && by.constantBits() <= Month.FEBRUARY.minLength()
              ? of(
                  LocalDate.class,
                  List.of(day.add(by).sub(CivilDate.of(day).day().to(ScalarType.I64))))
              : null;
      default -> null;
    };
  }

  @SuppressWarnings("EnumOrdinal") // a kernel holds a constant as its ordinal
  private static @Nullable Symbol ofEnum(
      String name, Symbol.Member member, List<Symbol> arguments, State state) {
    if (name.equals("getValue") && List.of(Month.class, DayOfWeek.class).contains(member.type())) {
      return new Symbol.Scalar(member.ordinal().add(1));
    }
    if (member.type() == ChronoUnit.class
        && member.ordinal().is(ChronoUnit.DAYS.ordinal())
        && name.equals("between")
        && arguments.stream().allMatch(date -> date.type() == LocalDate.class)) {
      Value start = scalarsOf(arguments.getFirst(), state).getFirst();
      return new Symbol.Scalar(scalarsOf(arguments.getLast(), state).getFirst().sub(start));
    }
    return null;
  }

  /** A static factory. One whose arguments are literals is called now. */
  private static @Nullable Symbol make(Calls.Target target, List<Symbol> arguments, State state) {
    if (target.owner() == LocalDate.class && target.name().equals("ofEpochDay")) {
      return date(Primitives.number(arguments.getFirst()), state);
    }
    if (!target.name().startsWith("of") && !target.name().equals("parse")) {
      return null;
    }
    Class<?>[] types =
        target.type().parameterList().stream()
            .map(type -> Classes.resolve(type, target.owner()))
            .toArray(Class<?>[]::new);
    List<Object> literals = new ArrayList<>();
    for (Symbol argument : arguments) {
      if (!(literal(argument, types[literals.size()]) instanceof Object known)) {
        return null;
      }
      literals.add(known);
    }
    try {
      Method factory = target.owner().getMethod(target.name(), types);
      long[] bits = ValueTypes.bitsOf(factory.invoke(null, literals.toArray()));
      FunctionBuilder builder = state.guard.value.builder();
      List<Value> scalars = new ArrayList<>(List.of(builder.constant(ScalarType.I64, bits[0])));
      if (bits.length > 1) {
        scalars.add(builder.constant(ScalarType.I32, bits[1]));
      }
      return of(target.owner(), scalars);
    } catch (ReflectiveOperationException _) {
      return null; // plain Java throws it, if an element gets there
    }
  }

  private static @Nullable Object literal(Symbol symbol, Class<?> type) {
    return switch (symbol) {
      case Symbol.Text text when text.numbers().isEmpty() -> text.literals().getFirst();
      case Symbol.Scalar(Value value) when value.isConstant() ->
          ElementCodec.of(type).decode(value.constantBits());
      case Symbol.Member month when month.ordinal().isConstant() ->
          ElementCodec.of(month.type()).decode(month.ordinal().constantBits());
      default -> null;
    };
  }

  private static Symbol date(Value day, State state) {
    Value isOutside = day.lt(LocalDate.MIN.toEpochDay()).or(day.gt(LocalDate.MAX.toEpochDay()));
    fail(DateTimeException.class, "a date is out of range", state.guard.value.and(isOutside));
    return of(LocalDate.class, List.of(day));
  }

  private static void fail(Class<?> exception, String message, Value where) {
    Failures.raise(
        new Symbol.Raised(exception, new Symbol.Text(List.of(message), List.of())), where);
  }

  private static Value floorMod(Value value, long divisor) {
    Value rest = value.rem(divisor);
    return rest.lt(0).select(rest.add(divisor), rest);
  }
}
