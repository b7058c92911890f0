package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.value.PyObject;
import org.jspecify.annotations.Nullable;

/** A file that a script has imported. Its attributes are its global variables. */
public final class SourceModule implements PyObject {
  private final String name;
  private final Globals globals;

  SourceModule(String name, Globals globals) {
    this.name = name;
    this.globals = globals;
  }

  String name() {
    return name;
  }

  Globals globals() {
    return globals;
  }

  @Override
  public String typeName() {
    return "module";
  }

  @Override
  public String describe() {
    return "module '" + name + "'";
  }

  @Override
  public String repr() {
    return "<" + describe() + ">";
  }

  @Override
  public @Nullable Object attribute(String member) {
    return globals.member(member);
  }

  @Override
  public void setAttribute(String member, Object value) {
    globals.set(member, value);
  }
}
