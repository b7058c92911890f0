package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.value.Signature;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code lambda}, or what a {@code def} binds. Its parameters have the first slots.
 *
 * @param defaults by the position of their parameters, in order
 */
public record Definition(
    String name,
    Signature signature,
    Map<Integer, Term> defaults,
    Code body,
    int slotCount,
    Position position)
    implements Term {
  @Override
  public Object compute(Frame frame) {
    @Nullable Object[] values = new Object[signature.size()];
    for (Map.Entry<Integer, Term> fallback : defaults.entrySet()) {
      values[fallback.getKey()] = frame.evaluate(fallback.getValue());
    }
    return new Closure(this, values, frame);
  }
}
