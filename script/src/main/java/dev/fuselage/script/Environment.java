package dev.fuselage.script;

import dev.fuselage.script.internal.value.Host;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a script is given: its inputs, the place where it prints, and whether it may use files. An
 * environment is immutable; each {@code with} method returns a new one.
 *
 * {@snippet :
 * StringBuilder printed = new StringBuilder();
 * Environment environment = Environment.empty().with("n", 4).withOutput(printed);
 * Script.parse("print(np.arange(n))", "count.py").run(environment);
 * }
 */
public final class Environment {
  private static final Environment EMPTY = new Environment(Map.of(), null, null);

  private final Map<String, Object> variables;
  private final @Nullable Appendable output;
  private final @Nullable Path baseDirectory;

  private Environment(
      Map<String, Object> variables, @Nullable Appendable output, @Nullable Path baseDirectory) {
    this.variables = variables;
    this.output = output;
    this.baseDirectory = baseDirectory;
  }

  /** No inputs and no file access; {@code print} goes to standard output. */
  public static Environment empty() {
    return EMPTY;
  }

  /**
   * Adds a variable. An array is shared with the script, which can write to it; lists and maps are
   * copied for each run.
   *
   * @param value an {@code NdArray}, a boxed primitive, a {@code BigInteger}, a {@code String}, a
   *     {@code List} or {@code Map} of such, a table, an open .npz file or a {@link ScriptValue}
   * @throws IllegalArgumentException if the value is of another type
   */
  public Environment with(String name, Object value) {
    JavaValues.toScript(value);
    Map<String, Object> more = new HashMap<>(variables);
    more.put(name, value);
    return new Environment(Map.copyOf(more), output, baseDirectory);
  }

  /** Sends what the script prints to {@code destination}, in one append for each {@code print}. */
  public Environment withOutput(Appendable destination) {
    return new Environment(variables, Objects.requireNonNull(destination), baseDirectory);
  }

  /**
   * Lets the script read and write every file that this process can, and import those beside it.
   * Relative paths start at {@code directory}, but the script is not confined to it.
   */
  public Environment withFileAccess(Path directory) {
    return new Environment(variables, output, Objects.requireNonNull(directory));
  }

  Map<String, Object> variables() {
    return variables;
  }

  Host newHost() {
    return new Host(output == null ? System.out : output, baseDirectory);
  }
}
