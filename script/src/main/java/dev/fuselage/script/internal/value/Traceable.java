package dev.fuselage.script.internal.value;

import org.jspecify.annotations.Nullable;

/**
 * A value that has no number while it depends on an argument of a function that is being
 * transformed. Python's own functions then leave their work to NumPy's.
 */
public interface Traceable extends PyObject {
  /** The first of these values that is traced, or null. */
  static @Nullable Traceable among(Object... values) {
    for (Object value : values) {
      if (value instanceof Traceable candidate && candidate.isTraced()) {
        return candidate;
      }
    }
    return null;
  }

  boolean isTraced();

  /** The ufunc of this name, on real scalars as float64, of which this is one. */
  Object onFloats(String ufunc, Object... scalars);

  /** One of two numbers, by the truth of this scalar. */
  Object select(Object ifTrue, Object ifFalse);
}
