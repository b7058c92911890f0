package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** Python's slice. A part that was left out is {@code None}. */
public record Slice(Object start, Object stop, Object step) implements PyObject {
  @Override
  public String typeName() {
    return "slice";
  }

  @Override
  public String repr() {
    return "slice" + Tuple.of(start, stop, step).repr();
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "start" -> start;
      case "stop" -> stop;
      case "step" -> step;
      default -> null;
    };
  }

  /** The positions that this slice picks from a sequence of the given length. */
  public Range within(long length) {
    long stride = step == Singleton.NONE ? 1 : Numbers.toClampedLong(step);
    if (stride == 0) {
      throw ErrorClass.VALUE.error("slice step cannot be zero");
    }
    long first = stride > 0 ? 0 : length - 1;
    long end = stride > 0 ? length : -1;
    long low = Math.min(first, end);
    return new Range(
        start == Singleton.NONE ? first : clamp(start, low, length),
        stop == Singleton.NONE ? end : clamp(stop, low, length),
        stride);
  }

  private static long clamp(Object bound, long low, long length) {
    long given = Numbers.toClampedLong(bound);
    return Math.clamp(given < 0 ? given + length : given, low, low + length);
  }
}
