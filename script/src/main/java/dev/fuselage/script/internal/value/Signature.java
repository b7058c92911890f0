package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A function's parameters, and Python's rules for matching a call's arguments to them. */
public record Signature(List<Parameter> parameters) {
  /** How a parameter takes its argument. */
  public enum Kind {
    POSITIONAL,
    KEYWORD_ONLY,
    /** {@code *args}. */
    MORE_POSITIONAL,
    /** {@code **kwargs}. */
    MORE_KEYWORDS
  }

  /** One parameter. */
  public record Parameter(String name, Kind kind, boolean optional) {
    /** Whether an argument can be given under this parameter's name. */
    public boolean isNamed() {
      return kind == Kind.POSITIONAL || kind == Kind.KEYWORD_ONLY;
    }
  }

  /** Reads a list in Python's notation with the defaults left out: {@code a, axis=, *, out=}. */
  public static Signature parse(String text) {
    List<Parameter> parameters = new ArrayList<>();
    Kind kind = Kind.POSITIONAL;
    for (String word : text.isEmpty() ? List.<String>of() : List.of(text.split(", "))) {
      String name = word.replace("*", "").replace("=", "");
      if (word.startsWith("**")) {
        parameters.add(new Parameter(name, Kind.MORE_KEYWORDS, true));
      } else if (!word.startsWith("*")) {
        parameters.add(new Parameter(name, kind, word.endsWith("=")));
      } else {
        kind = Kind.KEYWORD_ONLY;
        if (!name.isEmpty()) {
          parameters.add(new Parameter(name, Kind.MORE_POSITIONAL, true));
        }
      }
    }
    return new Signature(List.copyOf(parameters));
  }

  /** The arguments by parameter name, in a new map. Optional ones that were left out are absent. */
  public Map<String, Object> bind(String function, Call call) {
    Map<String, Object> bound = new HashMap<>();
    bindPositional(function, call.positional(), bound);
    for (Map.Entry<String, Object> keyword : call.keywords().entrySet()) {
      bindKeyword(function, keyword.getKey(), keyword.getValue(), bound);
    }
    for (Parameter parameter : parameters) {
      if (!parameter.optional && !bound.containsKey(parameter.name)) {
        throw mismatch(function, "missing required argument '" + parameter.name + "'");
      }
    }
    return bound;
  }

  private void bindPositional(String function, List<Object> given, Map<String, Object> bound) {
    int taken = 0;
    for (Parameter parameter : parameters) {
      if (parameter.kind == Kind.POSITIONAL && taken < given.size()) {
        bound.put(parameter.name, given.get(taken++));
      } else if (parameter.kind == Kind.MORE_POSITIONAL) {
        bound.put(parameter.name, new Tuple(given.subList(taken, given.size())));
        taken = given.size();
      } else if (parameter.kind == Kind.MORE_KEYWORDS) {
        bound.put(parameter.name, new Dict());
      }
    }
    if (taken < given.size()) {
      throw mismatch(
          function,
          "takes " + taken + " positional argument(s) but " + given.size() + " were given");
    }
  }

  private void bindKeyword(String function, String name, Object value, Map<String, Object> bound) {
    for (Parameter parameter : parameters) {
      if (parameter.isNamed() && parameter.name.equals(name)) {
        if (bound.put(name, value) != null) {
          throw mismatch(function, "got multiple values for argument '" + name + "'");
        }
        return;
      }
      if (parameter.kind == Kind.MORE_KEYWORDS && bound.get(parameter.name) instanceof Dict more) {
        more.setItem(name, value);
        return;
      }
    }
    throw mismatch(function, "got an unexpected keyword argument '" + name + "'");
  }

  private static PythonError mismatch(String function, String complaint) {
    return ErrorClass.TYPE.error(function + "() " + complaint);
  }
}
