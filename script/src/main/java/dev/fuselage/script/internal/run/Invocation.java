package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.builtin.Builtins;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Values;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call. */
public final class Invocation implements Term {
  private final Term callee;
  private final Items positional;
  private final List<Keyword> keywords;
  private final Position position;

  /** The keywords' names, or null if only a run can tell them, or that one is repeated. */
  private final String @Nullable [] names;

  /** {@code name=value}, or {@code **value} if there is no name. */
  public record Keyword(@Nullable String name, Term value) {}

  Invocation(Term callee, Items positional, List<Keyword> keywords, Position position) {
    this.callee = callee;
    this.positional = positional;
    this.keywords = keywords;
    this.position = position;
    Set<String> distinct = new LinkedHashSet<>();
    for (Keyword keyword : keywords) {
      if (keyword.name != null) {
        distinct.add(keyword.name);
      }
    }
    this.names = distinct.size() == keywords.size() ? distinct.toArray(new String[0]) : null;
  }

  public Term callee() {
    return callee;
  }

  public List<Term> positional() {
    return positional.terms();
  }

  public List<Keyword> keywords() {
    return keywords;
  }

  @Override
  public Position position() {
    return position;
  }

  @Override
  public Object compute(Frame frame) {
    return Values.object(frame.evaluate(callee)).call(arguments(frame));
  }

  /**
   * As {@link Frame#evaluate}, but a call such as {@code zip(a, b)} gives {@link Columns} if it
   * can.
   */
  Object evaluateForLoop(Frame frame) {
    if (!(callee instanceof Variable variable
        && variable.find(frame) instanceof Builtin function
        && Builtins.nameOf(function) instanceof String name)) {
      return frame.evaluate(this);
    }
    try {
      Call call = arguments(frame);
      Columns columns = keywords.isEmpty() ? Columns.ofCall(name, call.positional()) : null;
      return columns != null ? columns : function.call(call);
    } catch (RuntimeException failure) {
      throw PythonError.from(failure).at(position);
    }
  }

  private Call arguments(Frame frame) {
    Object[] given = positional.values(frame);
    if (names == null) {
      return spreading(frame, given);
    }
    if (names.length == 0) {
      return new Call(frame.host, given);
    }
    Object[] named = new Object[names.length];
    for (int i = 0; i < named.length; i++) {
      named[i] = frame.evaluate(keywords.get(i).value);
    }
    return new Call(frame.host, given, names, named);
  }

  private Call spreading(Frame frame, Object[] given) {
    Map<String, Object> named = new LinkedHashMap<>();
    for (Keyword keyword : keywords) {
      Object value = frame.evaluate(keyword.value);
      if (keyword.name != null) {
        add(named, keyword.name, value);
      } else {
        for (Object key : Values.each(value)) {
          add(named, Values.str(key), Values.object(value).item(key));
        }
      }
    }
    return new Call(
        frame.host, given, named.keySet().toArray(new String[0]), named.values().toArray());
  }

  private static void add(Map<String, Object> named, String name, Object value) {
    if (named.put(name, value) != null) {
      throw ErrorClass.TYPE.error("got multiple values for keyword argument '" + name + "'");
    }
  }
}
