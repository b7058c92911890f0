package dev.fuselage.internal.io.npy;

import dev.fuselage.error.FileFormatException;
import java.util.List;
import java.util.Map;

/** The Python values that an .npy header is made of. */
sealed interface Literal {
  /** A string. */
  record Text(String value) implements Literal {}

  /** An integer. */
  record Whole(long value) implements Literal {}

  /** {@code True} or {@code False}. */
  record Truth(boolean value) implements Literal {}

  /** A tuple or a list. */
  record Sequence(List<Literal> items) implements Literal {}

  /** A dictionary whose keys are strings. */
  record Dictionary(Map<String, Literal> entries) implements Literal {}

  /** The integers of a tuple that is meant as a shape. */
  default long[] asShape(String source) {
    if (!(this instanceof Sequence(List<Literal> items))
        || !items.stream().allMatch(Whole.class::isInstance)) {
      throw new FileFormatException(
          source, "a shape in the .npy header is not a tuple of integers");
    }
    return items.stream().mapToLong(item -> ((Whole) item).value()).toArray();
  }
}
