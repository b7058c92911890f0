package dev.fuselage.script.internal.value;

import java.util.Iterator;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;

/** A single pass over items that are made on demand: a generator, {@code zip} or the like. */
public final class Generator implements PyObject, Iterable<Object> {
  private final String typeName;
  private final Iterator<Object> items;

  public Generator(String typeName, Iterator<Object> source) {
    this.typeName = typeName;
    this.items =
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            Limits.checkInterrupt();
            return source.hasNext();
          }

          @Override
          public Object next() {
            return source.next();
          }
        };
  }

  /** The items at positions 0, 1 and so on, while the position is under the length. */
  public static Iterator<Object> counting(LongSupplier length, LongFunction<Object> item) {
    return new Iterator<>() {
      private long position;

      @Override
      public boolean hasNext() {
        return position < length.getAsLong();
      }

      @Override
      public Object next() {
        return item.apply(position++);
      }
    };
  }

  @Override
  public String typeName() {
    return typeName;
  }

  @Override
  public Iterator<Object> iterator() {
    return items;
  }
}
