package dev.fuselage.script.internal.value;

import dev.fuselage.script.internal.error.ErrorClass;
import java.util.Iterator;
import java.util.stream.LongStream;

/** Python's range, over 64-bit ints. */
public record Range(long start, long stop, long step) implements PyObject {
  public Range {
    if (step == 0) {
      throw ErrorClass.VALUE.error("range() arg 3 must not be zero");
    }
  }

  @Override
  public String typeName() {
    return "range";
  }

  @Override
  public String repr() {
    return "range(" + start + ", " + stop + (step == 1 ? ")" : ", " + step + ")");
  }

  @Override
  public boolean isTrue() {
    return step > 0 ? start < stop : start > stop;
  }

  @Override
  public long length() {
    return isTrue() ? Math.ceilDivExact(Math.subtractExact(stop, start), step) : 0;
  }

  @Override
  public Iterator<Object> iterator() {
    long length = length();
    return Generator.counting(() -> length, this::at);
  }

  @Override
  public boolean contains(Object item) {
    if (!(Dict.keyOf(Numbers.unwrap(item)) instanceof Long value)) {
      return false;
    }
    boolean inside = step > 0 ? start <= value && value < stop : stop < value && value <= start;
    return inside && (value - start) % step == 0;
  }

  @Override
  public Object item(Object key) {
    if (key instanceof Slice slice) {
      Range part = slice.within(length());
      return new Range(at(part.start), at(part.stop), Math.multiplyExact(step, part.step));
    }
    return at(Sequence.position(key, length(), "range"));
  }

  LongStream stream() {
    return LongStream.range(0, length()).map(this::at);
  }

  private long at(long position) {
    return start + position * step;
  }
}
