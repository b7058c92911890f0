package dev.fuselage.internal.runtime;

/** Something needed the elements of an array that stands for a traced function's argument. */
public final class NoValuesException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  NoValuesException(String message) {
    super(message);
  }
}
