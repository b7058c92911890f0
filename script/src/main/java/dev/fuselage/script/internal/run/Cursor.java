package dev.fuselage.script.internal.run;

import dev.fuselage.io.Progress;
import dev.fuselage.script.internal.value.Values;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** How far a loop has come. */
public final class Cursor {
  private final @Nullable Cursor outer;
  private final Progress.@Nullable Task task;

  /** A {@code for} has one of these two, and a {@code while} neither. */
  private final @Nullable Columns columns;

  private final @Nullable Iterator<Object> iterator;

  private final long passesBefore;
  private long passesSeen;
  private long position;

  Cursor(
      Frame frame,
      Progress.@Nullable Task task,
      @Nullable Columns columns,
      @Nullable Iterator<Object> iterator) {
    this.outer = frame.cursor;
    this.task = task;
    this.columns = columns;
    this.iterator = iterator;
    this.passesBefore = frame.passes;
    this.passesSeen = frame.passes;
  }

  /** The cursor of a new loop over an iterable, or with none of a {@code while}. */
  static Cursor start(Frame frame, @Nullable Object items, String title) {
    Columns columns = items == null ? null : Columns.of(items);
    Iterator<Object> iterator =
        items == null || columns != null ? null : Values.object(items).iterator();
    long total = columns != null ? columns.length() : Progress.UNKNOWN;
    return new Cursor(frame, Progress.current().start(title, total), columns, iterator);
  }

  /** The items, if they can be had by position. */
  public @Nullable Columns columns() {
    return columns;
  }

  /** The number of passes that have begun. */
  public long position() {
    return position;
  }

  /** Whether it is known that no item is left. */
  public boolean isExhausted() {
    return columns != null && position == columns.length();
  }

  public void moveTo(long newPosition) {
    position = newPosition;
  }

  /** The passes of this loop and of those inside it. */
  public long allPasses(Frame frame) {
    return frame.passes - passesBefore;
  }

  /** Those of {@link #allPasses} that were made since this was last asked. */
  public long newPasses(Frame frame) {
    long count = frame.passes - passesSeen;
    passesSeen = frame.passes;
    return count;
  }

  /** Tells whoever is listening how many passes are done. */
  public void report() {
    if (task != null && position > 0) {
      task.advanceTo(position);
    }
  }

  /** Assigns the next item to the target, if the loop has one, or says that there are no more. */
  boolean advance(Frame frame, @Nullable Target target) {
    if (target != null) {
      if (columns != null && position < columns.length()) {
        target.assign(frame, columns.item(position));
      } else if (iterator != null && iterator.hasNext()) {
        target.assign(frame, iterator.next());
      } else {
        return false;
      }
    }
    position++;
    return true;
  }

  /** Ends the loop, and gives the cursor of the one around it. */
  @Nullable Cursor close() {
    if (task != null) {
      task.close();
    }
    return outer;
  }
}
