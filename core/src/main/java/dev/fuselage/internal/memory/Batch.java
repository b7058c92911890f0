package dev.fuselage.internal.memory;

/** The rows or matrices that a layout's last axes make up, numbered in C order. */
public final class Batch {
  private final Layout starts;

  /** The items of a layout that is not empty, each of {@code itemRank} axes. */
  public Batch(Layout layout, int itemRank) {
    Layout leading = layout;
    for (int axis = layout.rank() - itemRank; axis < layout.rank(); axis++) {
      leading = leading.slice(axis, 0, 1, 1);
    }
    starts = leading.collapsed();
  }

  public long count() {
    return starts.size();
  }

  /** Where an item's first element is, in bytes. */
  public long offsetOf(long item) {
    long offset = starts.offset();
    long rest = item;
    for (int axis = starts.rank() - 1; axis > 0; axis--) {
      offset += rest % starts.extent(axis) * starts.stride(axis);
      rest /= starts.extent(axis);
    }
    return starts.rank() == 0 ? offset : offset + rest * starts.stride(0);
  }
}
