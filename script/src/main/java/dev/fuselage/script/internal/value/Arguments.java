package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A built-in function's arguments by name. An optional one that is {@code None} is left out. */
public class Arguments {
  private final String function;
  private final Host host;
  private final Signature signature;

  /** By the position of their parameters. One that was left out is null. */
  private final @Nullable Object[] values;

  Arguments(String function, Host host, Signature signature, @Nullable Object[] values) {
    this.signature = signature;
    this.function = function;
    this.host = host;
    this.values = values;
  }

  /** For a subclass that reads more types of argument. */
  protected Arguments(Arguments other) {
    this(other.function, other.host, other.signature, other.values);
  }

  /** The name that the function was called by. */
  public final String function() {
    return function;
  }

  public final Host host() {
    return host;
  }

  /** Whether the argument was written at all, even as {@code None}. */
  public final boolean isWritten(String name) {
    return written(name) != null;
  }

  public final boolean has(String name) {
    return get(name) != Singleton.NONE;
  }

  public final Object get(String name) {
    Object value = written(name);
    return value == null ? Singleton.NONE : value;
  }

  public final Object get(String name, Object absent) {
    return has(name) ? get(name) : absent;
  }

  public final boolean flag(String name) {
    return Values.isTrue(get(name));
  }

  public final boolean flag(String name, boolean absent) {
    return Values.isTrue(get(name, absent));
  }

  public final long whole(String name) {
    return Numbers.toLong(get(name));
  }

  public final long whole(String name, long absent) {
    return has(name) ? whole(name) : absent;
  }

  public final int integer(String name) {
    return Numbers.toInt(get(name));
  }

  public final int integer(String name, int absent) {
    return has(name) ? integer(name) : absent;
  }

  public final double real(String name) {
    return Numbers.toDouble(get(name));
  }

  public final double real(String name, double absent) {
    return has(name) ? real(name) : absent;
  }

  public final String text(String name) {
    if (get(name) instanceof String text) {
      return text;
    }
    throw ErrorClass.TYPE.error(
        function + "() argument '" + name + "' must be str, not " + Values.typeName(get(name)));
  }

  public final String text(String name, String absent) {
    return has(name) ? text(name) : absent;
  }

  /** The items of an iterable argument, or of {@code *args}. */
  public final List<Object> items(String name) {
    return Values.items(get(name));
  }

  /** Calls a function that the script passed in. */
  public final Object invoke(Object callable, Object... arguments) {
    return Values.object(callable).call(new Call(host, arguments));
  }

  /** Calls one with {@code first}, and then with this call's {@code *args} and {@code **kwargs}. */
  public final Object forward(Object callable, List<?> first) {
    List<Object> positional = new ArrayList<>(first);
    positional.addAll(Values.items(get("args", Tuple.of())));
    return Values.object(callable).call(Call.of(host, positional, (Dict) get("kwargs")));
  }

  /** Few arguments are written, so this compares fewer names than a map would hash. */
  private @Nullable Object written(String name) {
    for (int i = 0; i < values.length; i++) {
      if (values[i] != null && signature.name(i).equals(name)) {
        return values[i];
      }
    }
    return null;
  }
}
