package dev.fuselage.internal.columnar;

/** Data that cannot be read. Whoever knows the file and the column adds them to the message. */
public final class Damage extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public Damage(String problem) {
    super(problem);
  }
}
