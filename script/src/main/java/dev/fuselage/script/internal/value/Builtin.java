package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.PythonError;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A function written in Java. */
public final class Builtin implements PyObject {
  /** What a function does with its arguments. */
  @FunctionalInterface
  public interface Body {
    Object apply(Arguments arguments);
  }

  private final String name;
  private final Signature signature;

  /** For each parameter that is unsupported, the repr of its default. */
  private final Map<String, String> unsupported = new LinkedHashMap<>();

  private final Body body;

  /**
   * Defines a function. The parameters are in the notation of {@link Signature#parse}; one with a
   * {@code !} exists in Python or NumPy, but is refused here as unsupported unless it has its
   * default. That is {@code None}, or follows the mark: {@code like!, edge_order!1}.
   */
  public Builtin(String name, String parameters, Body body) {
    this.name = name;
    this.signature = Signature.parse(withoutRefusals(parameters));
    this.body = body;
  }

  private String withoutRefusals(String parameters) {
    String[] words = parameters.split(", ", -1);
    for (int i = 0; i < words.length; i++) {
      int mark = words[i].indexOf('!');
      if (mark >= 0) {
        String parameter = words[i].substring(0, mark);
        unsupported.put(parameter, words[i].substring(mark + 1));
        words[i] = parameter + "=";
      }
    }
    return String.join(", ", words);
  }

  /** Defines a function that is called for its effect, and returns {@code None}. */
  public static Builtin procedure(String name, String parameters, Consumer<Arguments> effect) {
    return new Builtin(
        name,
        parameters,
        arguments -> {
          effect.accept(arguments);
          return Singleton.NONE;
        });
  }

  /** This function as a method: {@code receiver} becomes its first argument. */
  public PyObject boundTo(Object receiver) {
    return new Method(this, receiver);
  }

  @Override
  public String typeName() {
    return "builtin_function_or_method";
  }

  @Override
  public String repr() {
    return "<built-in function " + name + ">";
  }

  @Override
  public @Nullable Object attribute(String attribute) {
    return attribute.equals("__name__") ? name : null;
  }

  @Override
  public Object call(Call call) {
    Arguments arguments = new Arguments(name, call.host(), signature.bind(name, call));
    for (Map.Entry<String, String> refused : unsupported.entrySet()) {
      String parameter = refused.getKey();
      if (arguments.has(parameter)
          && !Values.repr(arguments.get(parameter)).equals(refused.getValue())) {
        throw PythonError.unsupported("the argument '" + parameter + "' of " + name + "()");
      }
    }
    return body.apply(arguments);
  }

  private record Method(Builtin function, Object receiver) implements PyObject {
    @Override
    public String typeName() {
      return function.typeName();
    }

    @Override
    public Object call(Call call) {
      return function.call(call.withReceiver(receiver));
    }
  }
}
