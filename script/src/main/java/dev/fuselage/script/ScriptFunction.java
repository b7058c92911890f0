package dev.fuselage.script;

import dev.fuselage.script.internal.numpy.PrintOptions;
import dev.fuselage.script.internal.run.Closure;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A function that a script defined. Threads may call it at once, unless it changes global
 * variables.
 *
 * {@snippet :
 * Script script = Script.parse("def scale(x, by=2): return x * by", "scale.py");
 * ScriptFunction scale = script.run().function("scale");
 * NdArray doubled = scale.call(Map.of("x", Nd.arange(3))).toArray();
 * }
 */
public final class ScriptFunction {
  private final Closure closure;
  private final Environment environment;
  private final Origin origin;

  /** The parameters that the environment has a variable for. */
  private final String[] provided;

  ScriptFunction(Closure closure, Environment environment, PrintOptions printOptions) {
    this.closure = closure;
    this.environment = environment;
    this.origin = new Origin(closure.definition().position(), printOptions);
    List<String> names = new ArrayList<>(parameters());
    names.retainAll(environment.variables().keySet());
    this.provided = names.toArray(new String[0]);
  }

  /** The names that arguments can be given under, in order. */
  public List<String> parameters() {
    List<String> names = new ArrayList<>();
    for (Signature.Parameter parameter : closure.definition().signature().parameters()) {
      if (parameter.isNamed()) {
        names.add(parameter.name());
      }
    }
    return List.copyOf(names);
  }

  /**
   * Calls the function, giving each parameter the variable of the same name in the run's {@link
   * Environment}.
   *
   * @throws ScriptException if a parameter has neither a variable nor a default, or the function
   *     raises an error
   */
  public ScriptValue call() {
    return call(provided, environment.variables());
  }

  /**
   * Calls the function with arguments by name, of the types that {@link Environment#with} takes.
   *
   * @throws ScriptException if the arguments do not fit, or the function raises an error
   */
  public ScriptValue call(Map<String, ?> arguments) {
    return call(arguments.keySet().toArray(new String[0]), arguments);
  }

  private ScriptValue call(String[] names, Map<String, ?> arguments) {
    Object[] values = new Object[names.length];
    for (int i = 0; i < names.length; i++) {
      values[i] = JavaValues.toScript(arguments.get(names[i]));
    }
    Call call = new Call(environment.newHost(), new Object[0], names, values);
    return new ScriptValue(origin.run(() -> closure.call(call)), origin);
  }
}
