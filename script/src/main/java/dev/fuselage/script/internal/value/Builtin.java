package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.PythonError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A function written in Java. */
public final class Builtin implements PyObject {
  /** What a function does with its arguments. */
  @FunctionalInterface
  public interface Body {
    Object apply(Arguments arguments);
  }

  /** A method is defined anew for each receiver, so its text must not be parsed each time. */
  private static final Map<String, Parameters> PARSED = new ConcurrentHashMap<>();

  private final String name;
  private final Parameters parameters;
  private final Body body;

  /** A signature, and which of its parameters are unsupported. */
  private record Parameters(Signature signature, List<Unsupported> unsupported) {}

  /** A parameter, and the repr of its default. */
  private record Unsupported(int position, String accepted) {}

  /**
   * Defines a function. The parameters are in the notation of {@link Signature#parse}; one with a
   * {@code !} exists in Python or NumPy, but is refused here as unsupported unless it has its
   * default. That is {@code None}, or follows the mark: {@code like!, edge_order!1}.
   */
  public Builtin(String name, String parameters, Body body) {
    this.name = name;
    this.parameters = parsed(parameters);
    this.body = body;
  }

  private static Parameters parsed(String text) {
    Parameters known = PARSED.get(text);
    if (known == null) {
      known = parse(text);
      PARSED.put(text, known);
    }
    return known;
  }

  private static Parameters parse(String text) {
    String[] words = text.split(", ", -1);
    List<Unsupported> unsupported = new ArrayList<>();
    int position = 0;
    for (int i = 0; i < words.length; i++) {
      int mark = words[i].indexOf('!');
      if (mark >= 0) {
        unsupported.add(new Unsupported(position, words[i].substring(mark + 1)));
        words[i] = words[i].substring(0, mark) + "=";
      }
      position += words[i].equals("*") ? 0 : 1;
    }
    return new Parameters(Signature.parse(String.join(", ", words)), unsupported);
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

  public String name() {
    return name;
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
    Signature signature = parameters.signature();
    @Nullable Object[] values = signature.bind(name, call, signature.size());
    for (int i = 0; i < parameters.unsupported().size(); i++) {
      Unsupported parameter = parameters.unsupported().get(i);
      Object value = values[parameter.position()];
      if (value != null
          && value != Singleton.NONE
          && !Values.repr(value).equals(parameter.accepted())) {
        throw PythonError.unsupported(
            "the argument '" + signature.name(parameter.position()) + "' of " + name + "()");
      }
    }
    return body.apply(new Arguments(name, call.host(), signature, values));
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
