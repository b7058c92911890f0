package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.PythonError;
import java.util.ArrayList;
import java.util.List;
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
  private final List<String> unsupported = new ArrayList<>();
  private final Body body;

  /**
   * Defines a function. The parameters are in the notation of {@link Signature#parse}; one that
   * ends in {@code !} exists in Python or NumPy, but is refused here as unsupported.
   */
  public Builtin(String name, String parameters, Body body) {
    this.name = name;
    this.signature = Signature.parse(parameters.replace('!', '='));
    this.body = body;
    for (String word : parameters.split(", ", -1)) {
      if (word.endsWith("!")) {
        unsupported.add(word.replace("!", ""));
      }
    }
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
    for (String parameter : unsupported) {
      if (arguments.has(parameter)) {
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
