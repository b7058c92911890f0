package dev.fuselage;

import dev.fuselage.internal.ops.index.SliceParser;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry between NumPy's square brackets that selects a view: a position, a slice, an ellipsis
 * or a new axis. It is the typed form of the text that {@link NdArray#slice(String)} takes.
 *
 * {@snippet :
 * NdArray a = Nd.arange(12).reshape(3, 4);
 * NdArray typed = a.slice(Index.from(1), Index.all().step(-1));
 * NdArray same = a.slice("1:, ::-1");
 * }
 */
public sealed interface Index {

  /** One position, which drops its axis. A negative one counts from the end. */
  static Position at(long position) {
    return new Position(position);
  }

  /** The slice {@code :}. */
  static Slice all() {
    return new Slice(null, null, 1);
  }

  /** The slice {@code start:}. */
  static Slice from(long start) {
    return new Slice(start, null, 1);
  }

  /** The slice {@code :stop}. */
  static Slice to(long stop) {
    return new Slice(null, stop, 1);
  }

  /** The slice {@code start:stop}. */
  static Slice range(long start, long stop) {
    return new Slice(start, stop, 1);
  }

  /** {@code ...}: all of each axis that no other entry takes. */
  static Index ellipsis() {
    return Marker.ELLIPSIS;
  }

  /** {@code None}: a new axis of extent 1. */
  static Index newAxis() {
    return Marker.NEW_AXIS;
  }

  /**
   * Reads entries as Python writes them, such as {@code "0, 1:-1, ..., None"}.
   *
   * @throws IllegalArgumentException if the text is malformed or a step is zero
   */
  static List<Index> parse(String text) {
    return SliceParser.parse(text);
  }

  /** One position along an axis. */
  record Position(long position) implements Index {
    @Override
    public String toString() {
      return Long.toString(position);
    }
  }

  /**
   * Python's slice. Negative bounds count from the end, and bounds out of range are clamped.
   *
   * @param start the first position, or null for the end that the step leaves from
   * @param stop the position before which it stops, or null to go through the other end
   * @param step not zero, or else indexing with it fails
   */
  record Slice(@Nullable Long start, @Nullable Long stop, long step) implements Index {
    /** The same bounds with another step. */
    public Slice step(long newStep) {
      return new Slice(start, stop, newStep);
    }

    @Override
    public String toString() {
      return (start == null ? "" : start)
          + ":"
          + (stop == null ? "" : stop)
          + (step == 1 ? "" : ":" + step);
    }
  }

  /** The entries that have no numbers. */
  enum Marker implements Index {
    /** See {@link Index#ellipsis}. */
    ELLIPSIS,
    /** See {@link Index#newAxis}. */
    NEW_AXIS;

    @Override
    public String toString() {
      return this == ELLIPSIS ? "..." : "None";
    }
  }
}
