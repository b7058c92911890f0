package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.Operators;
import org.jspecify.annotations.Nullable;

/**
 * A name, and where its value is kept.
 *
 * @param distance how many scopes out its frame is, or {@link #GLOBAL}
 */
public record Variable(String name, int distance, int slot, Position position)
    implements Term, Target {
  public static final int GLOBAL = -1;

  /** Its value, which may be a built-in, or null if it has none. */
  public @Nullable Object find(Frame frame) {
    if (distance == 0) {
      return frame.slots[slot];
    }
    return distance == GLOBAL
        ? frame.globals.find(slot, name)
        : frame.enclosing(distance).slots[slot];
  }

  @Override
  public Object compute(Frame frame) {
    Object value = find(frame);
    if (value == null) {
      throw distance == GLOBAL
          ? Globals.missing(name)
          : ErrorClass.UNBOUND_LOCAL.error(
              "local variable '" + name + "' is used before it is assigned");
    }
    return value;
  }

  @Override
  public void assign(Frame frame, Object value) {
    ownSlots(frame)[slot] = value;
  }

  @Override
  public void update(Frame frame, Operator operator, Term operand) {
    Object old = frame.evaluate(this);
    assign(frame, Operators.augmented(operator, old, frame.evaluate(operand)));
  }

  @Override
  public void delete(Frame frame) {
    if (ownSlots(frame)[slot] == null) {
      throw Globals.undefined(name);
    }
    ownSlots(frame)[slot] = null;
  }

  /** With no {@code nonlocal}, a variable that is assigned is local or global. */
  private @Nullable Object[] ownSlots(Frame frame) {
    return distance == GLOBAL ? frame.globals.values : frame.slots;
  }
}
