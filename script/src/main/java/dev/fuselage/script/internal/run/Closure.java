package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Signature;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function that a script defined, with the frame it was defined in and its default values. */
public final class Closure implements PyObject {
  private final Definition definition;
  private final @Nullable Object[] defaults;
  private final Frame outer;

  Closure(Definition definition, @Nullable Object[] defaults, Frame outer) {
    this.definition = definition;
    this.defaults = defaults;
    this.outer = outer;
  }

  public Definition definition() {
    return definition;
  }

  public Frame outer() {
    return outer;
  }

  /** The default value of the parameter at a position, or null. */
  public @Nullable Object defaultValue(int position) {
    return defaults[position];
  }

  @Override
  public String typeName() {
    return "function";
  }

  @Override
  public String repr() {
    return "<function " + definition.name() + ">";
  }

  @Override
  public @Nullable Object attribute(String name) {
    return name.equals("__name__") ? definition.name() : null;
  }

  @Override
  public List<Signature.Parameter> parameters() {
    return definition.signature().parameters();
  }

  @Override
  public Object call(Call call) {
    @Nullable Object[] slots =
        definition.signature().bind(definition.name(), call, definition.slotCount());
    for (int i = 0; i < defaults.length; i++) {
      if (slots[i] == null) {
        slots[i] = defaults[i];
      }
    }
    call.host().enterCall();
    try {
      return definition.body().run(new Frame(outer, slots, call.host()));
    } finally {
      call.host().leaveCall();
    }
  }
}
