package dev.fuselage.script.internal.compile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where compiled code keeps what the interpreter keeps in a loop's {@link Cursor}.
 *
 * @param length null for a {@code while}, which has no columns either
 */
record Walk(
    int head,
    int end,
    Operand.Register position,
    @Nullable Operand length,
    List<Column> columns,
    boolean givesTuples) {
  /** A source of items. */
  sealed interface Column {}

  /** The ints from {@code start}, a step apart. */
  record Counter(Operand start, Operand step) implements Column {}

  /** The parts of an array along its first axis. */
  record Rows(Operand.Register array) implements Column {}
}
