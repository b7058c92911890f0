package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's parameters, and Python's rules for matching a call's arguments to them. */
public final class Signature {
  private final Parameter[] parameters;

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

  public Signature(List<Parameter> parameters) {
    this.parameters = parameters.toArray(new Parameter[0]);
  }

  /** Reads a list in Python's notation with the defaults left out: {@code a, axis=, *, out=}. */
  public static Signature parse(String text) {
    List<Parameter> parameters = new ArrayList<>();
    Kind kind = Kind.POSITIONAL;
    for (String word : text.isEmpty() ? List.<String>of() : List.of(text.split(", "))) {
      String name =
          word.replace("*", "").replace("=", "").intern(); // as the literals that ask for it are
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
    return new Signature(parameters);
  }

  public List<Parameter> parameters() {
    return List.of(parameters);
  }

  public int size() {
    return parameters.length;
  }

  public String name(int position) {
    return parameters[position].name;
  }

  /** A new array of this length, which starts with the argument of each parameter, or null. */
  public @Nullable Object[] bind(String function, Call call, int length) {
    @Nullable Object[] bound = new Object[length];
    bindPositional(function, call.positional(), bound);
    for (int i = 0; i < call.names().length; i++) {
      bindKeyword(function, call.names()[i], call.named()[i], bound);
    }
    for (int i = 0; i < parameters.length; i++) {
      if (bound[i] == null && !parameters[i].optional) {
        throw mismatch(function, "missing required argument '" + name(i) + "'");
      }
    }
    return bound;
  }

  private void bindPositional(String function, Object[] given, @Nullable Object[] bound) {
    int taken = 0;
    for (int i = 0; i < parameters.length; i++) {
      Kind kind = parameters[i].kind;
      if (kind == Kind.POSITIONAL && taken < given.length) {
        bound[i] = given[taken++];
      } else if (kind == Kind.MORE_POSITIONAL) {
        bound[i] = new Tuple(Arrays.asList(Arrays.copyOfRange(given, taken, given.length)));
        taken = given.length;
      } else if (kind == Kind.MORE_KEYWORDS) {
        bound[i] = new Dict();
      }
    }
    if (taken < given.length) {
      throw mismatch(
          function,
          "takes " + taken + " positional argument(s) but " + given.length + " were given");
    }
  }

  private void bindKeyword(String function, String name, Object value, @Nullable Object[] bound) {
    for (int i = 0; i < parameters.length; i++) {
      Parameter parameter = parameters[i];
      if (parameter.isNamed() && parameter.name.equals(name)) {
        if (bound[i] != null) {
          throw mismatch(function, "got multiple values for argument '" + name + "'");
        }
        bound[i] = value;
        return;
      }
      if (parameter.kind == Kind.MORE_KEYWORDS && bound[i] instanceof Dict more) {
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
