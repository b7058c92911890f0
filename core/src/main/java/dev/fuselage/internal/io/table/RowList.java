package dev.fuselage.internal.io.table;

import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A column as a list that cannot be changed, whose items are made as they are read. */
public final class RowList<T extends @Nullable Object> extends AbstractList<T>
    implements RandomAccess {
  /** As many as a Java array holds. */
  public static final int MOST_ROWS = Integer.MAX_VALUE - 8;

  private final int size;
  private final IntFunction<T> item;

  public RowList(int size, IntFunction<T> item) {
    this.size = size;
    this.item = item;
  }

  @Override
  public T get(int row) {
    return item.apply(Objects.checkIndex(row, size));
  }

  @Override
  public int size() {
    return size;
  }
}
