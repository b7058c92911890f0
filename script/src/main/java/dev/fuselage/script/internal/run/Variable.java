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
 * @param holder for a global of another file, which only compiled loops read in this way: the
 *     variable that holds that file's module or one of its functions
 */
public record Variable(
    String name, int distance, int slot, Position position, @Nullable Variable holder)
    implements Term, Target {
  public static final int GLOBAL = -1;

  private static final int HELD = -2;

  public Variable(String name, int distance, int slot, Position position) {
    this(name, distance, slot, position, null);
  }

  /** A global of the file whose module or function this variable holds. */
  public Variable member(String member) {
    return new Variable(member, HELD, 0, position, this);
  }

  /** Whether both are one variable of a frame. */
  public boolean isSame(Variable other) {
    if (holder != null && other.holder != null) {
      return name.equals(other.name) && holder.isSame(other.holder);
    }
    return distance == other.distance && slot == other.slot;
  }

  /** Its value, which may be a built-in, or null if it has none. */
  public @Nullable Object find(Frame frame) {
    if (distance == 0) {
      return frame.slots[slot];
    }
    if (distance == GLOBAL) {
      return frame.globals.find(slot, name);
    }
    return holder == null
        ? frame.enclosing(distance).slots[slot]
        : findIn(holder.find(frame), frame);
  }

  /** The frame's own globals are not found, as compiled code may keep them in its registers. */
  private @Nullable Object findIn(@Nullable Object held, Frame frame) {
    if (held instanceof SourceModule module && module.globals() != frame.globals) {
      return module.attribute(name);
    }
    return held instanceof Closure function && function.outer().globals != frame.globals
        ? function.outer().globals.find(name)
        : null;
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

  private @Nullable Object[] ownSlots(Frame frame) {
    return distance == GLOBAL ? frame.globals.values : frame.enclosing(distance).slots;
  }
}
