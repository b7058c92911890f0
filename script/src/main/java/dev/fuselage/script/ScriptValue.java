package dev.fuselage.script;

import dev.fuselage.NdArray;
import dev.fuselage.script.internal.numpy.Conversions;
import dev.fuselage.script.internal.value.Values;
import java.util.List;

/**
 * A Python value that a script made. A method that has to compute or convert it reports a failure
 * as a {@link ScriptException}.
 *
 * {@snippet :
 * ScriptValue value = Script.parse("np.arange(3), 'ok'", "pair.py").run().lastValue().orElseThrow();
 * assert value.toString().equals("(array([0, 1, 2]), 'ok')");
 * }
 */
public final class ScriptValue {
  private final Object value;
  private final Origin origin;

  ScriptValue(Object value, Origin origin) {
    this.value = value;
    this.origin = origin;
  }

  /** The value as {@code np.asarray} would give it. An array is shared, and is not evaluated. */
  public NdArray toArray() {
    return origin.guard(() -> Conversions.array(value));
  }

  /** Every array and NumPy scalar in the value, through tuples, lists and dicts, unevaluated. */
  public List<NdArray> arrays() {
    return origin.guard(() -> JavaValues.arraysIn(value));
  }

  /**
   * The nearest Java value: {@code Boolean}, {@code Long} (or {@code BigInteger} if too large),
   * {@code Double}, {@code String}, {@code NdArray} for arrays and NumPy scalars, {@code List} for
   * tuples and lists, {@code Map} for dicts, and {@code Table} for a table. Any other value stays a
   * {@code ScriptValue}.
   */
  public Object toJava() {
    return origin.guard(() -> JavaValues.toJava(value, origin));
  }

  /** Python's {@code repr} of the value. This evaluates its arrays. */
  public String repr() {
    return origin.run(() -> Values.repr(value));
  }

  /** What Python's {@code print} shows for the value. This evaluates its arrays. */
  @Override
  public String toString() {
    return origin.run(() -> Values.str(value));
  }

  Object python() {
    return value;
  }
}
