package dev.fuselage.script.internal.value;

/** {@code None} and {@code ...}. */
public enum Singleton implements PyObject {
  NONE,
  ELLIPSIS;

  @Override
  public String typeName() {
    return this == NONE ? "NoneType" : "ellipsis";
  }

  @Override
  public String repr() {
    return this == NONE ? "None" : "Ellipsis";
  }

  @Override
  public boolean isTrue() {
    return this != NONE;
  }
}
